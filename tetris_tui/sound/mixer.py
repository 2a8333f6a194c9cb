"""Adding up the sounds that are playing, a few milliseconds at a time."""

from array import array
from collections import deque
from collections.abc import Generator
from dataclasses import dataclass

from tetris_tui.sound.synthesis import FULL_SCALE, SOUNDS, render

_MOST_AT_ONCE = 8
_FULL_VOLUME = 100


@dataclass
class _Voice:
    """A sound that is playing."""

    samples: "array[int]"
    gain: float
    position: int = 0


class Mixer:
    """The sounds that are playing. One thread may call `play` while another calls `read`."""

    def __init__(self) -> None:
        self._samples = {cue: render(tones) for cue, tones in SOUNDS.items()}
        self._waiting: deque[_Voice] = deque(maxlen=_MOST_AT_ONCE)
        self._playing: list[_Voice] = []

    def play(self, cue: str, volume: int) -> None:
        """Begin a sound with the next samples that are read, at a volume from 0 to 100."""
        gain = (volume / _FULL_VOLUME) ** 2  # to the ear, this makes the steps about even
        self._waiting.append(_Voice(self._samples[cue], gain))

    def read(self, count: int) -> "array[int]":
        """Return the next samples. If too many sounds are playing, the oldest are cut off."""
        while self._waiting:
            self._playing.append(self._waiting.popleft())
        voices = self._playing[-_MOST_AT_ONCE:]
        if not voices:
            return array("h", [0]) * count
        levels = [0.0] * count
        for voice in voices:
            for index, sample in enumerate(voice.samples[voice.position : voice.position + count]):
                levels[index] += sample * voice.gain
            voice.position += count
        self._playing = [voice for voice in voices if voice.position < len(voice.samples)]
        return array("h", [max(-FULL_SCALE, min(FULL_SCALE, round(level))) for level in levels])

    def stream(self) -> "Generator[array[int], int, None]":
        """Answer each count that is sent with that many samples, which is how miniaudio asks."""
        count = 0
        while True:
            count = yield self.read(count)
