"""Every sound, as a few tones that fade, and their samples. Nothing here is a recording or a tune.

The pitched sounds share one pentatonic scale, so those that are heard together do not clash.
"""

import math
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.sound.cues import HIGHEST_COMBO

SAMPLE_RATE = 24_000
FULL_SCALE = 32_767
"""The largest sample of 16 bits."""

_LOWEST_PITCH = 293.66  # D, in hertz
_SEMITONES = (0, 2, 4, 7, 9)
_ATTACK_SECONDS = 0.002
"""A tone swells for this long, since one that begins at full strength clicks."""


class SineTone(NamedTuple):
    """A sine wave that fades to silence. Times are in seconds, and pitches in hertz."""

    pitch: float
    length: float
    loudness: float
    start: float = 0
    slide: float = 1
    """The pitch at the end, as a multiple of the first."""
    edge: float = 0.15
    """The strength of the third harmonic, which lets a laptop's speaker carry a low tone."""


def pitch_of(step: int) -> float:
    """Return the pitch that is that many steps up the scale."""
    octave, degree = divmod(step, len(_SEMITONES))
    return _LOWEST_PITCH * 2 ** (octave + _SEMITONES[degree] / 12)


def _run(steps: Sequence[int], gap: float, length: float, loudness: float) -> list[SineTone]:
    """Return notes of the scale that begin one after another."""
    return [
        SineTone(pitch_of(step), length, loudness, start=number * gap)
        for number, step in enumerate(steps)
    ]


SOUNDS: dict[str, list[SineTone]] = {
    "turn": [SineTone(1100, 0.035, 0.12, slide=1.3, edge=0)],
    "lock": [SineTone(190, 0.08, 0.3, slide=0.45, edge=0.35)],
    "clear 1": _run([3], 0, 0.16, 0.22),
    "clear 2": _run([3, 5], 0.04, 0.18, 0.2),
    "clear 3": _run([3, 5, 6], 0.04, 0.2, 0.18),
    "clear 4": [*_run([3, 5, 6, 8], 0.04, 0.3, 0.15), SineTone(pitch_of(-2), 0.4, 0.12)],
    "perfect clear": _run([3, 5, 6, 8, 10, 11], 0.05, 0.35, 0.14),
    "spin": [SineTone(350, 0.16, 0.16, slide=4, edge=0.3)],
    **{
        f"combo {combo}": [SineTone(pitch_of(3 + combo), 0.14, 0.16, start=0.03, edge=0)]
        for combo in range(1, HIGHEST_COMBO + 1)
    },
    "garbage": [SineTone(165, 0.13, 0.24, edge=0.7)],
    "heavy garbage": [SineTone(139, 0.11, 0.28, start, edge=0.7) for start in (0, 0.1, 0.2)],
    "rise": [SineTone(70, 0.18, 0.24, slide=1.8, edge=0.8)],
    "count": [SineTone(pitch_of(3), 0.11, 0.28)],
    "go": [SineTone(pitch_of(5), 0.25, 0.18), SineTone(pitch_of(8), 0.25, 0.18)],
    "win": _run([1, 3, 4, 6, 5, 10], 0.08, 0.4, 0.16),
    "lose": [SineTone(330, 0.7, 0.2, slide=0.3, edge=0.4), SineTone(311, 0.7, 0.12, slide=0.3)],
}


def render(tones: Sequence[SineTone]) -> "array[int]":
    """Return the samples of these tones together, at full volume."""
    end = max(tone.start + tone.length for tone in tones)
    levels = [0.0] * (math.ceil(end * SAMPLE_RATE) + 1)
    for tone in tones:
        _add_tone(levels, tone)
    return array("h", [round(level * FULL_SCALE) for level in levels])


def _add_tone(levels: list[float], tone: SineTone) -> None:
    first = round(tone.start * SAMPLE_RATE)
    count = int(tone.length * SAMPLE_RATE)
    attack = _ATTACK_SECONDS * SAMPLE_RATE
    step = math.tau * tone.pitch / SAMPLE_RATE
    glide = tone.slide ** (1 / count)
    phase = 0.0
    for index in range(count):
        left = 1 - index / count
        strength = tone.loudness * left * left
        if index < attack:
            strength *= index / attack
        levels[first + index] += strength * (math.sin(phase) + tone.edge * math.sin(3 * phase))
        phase += step
        step *= glide
