"""The sounds as samples, rendered to a file and read back."""

import itertools
import time
import wave
from array import array

import miniaudio
import pytest

from tetris_tui.sound import worker
from tetris_tui.sound.cues import HIGHEST_COMBO
from tetris_tui.sound.mixer import Mixer
from tetris_tui.sound.synthesis import FULL_SCALE, SAMPLE_RATE, SOUNDS


@pytest.fixture(scope="module")
def mixer():
    return Mixer()


@pytest.fixture
def record(mixer, tmp_path):
    """Return a function that writes one second of some sounds to a WAV file, and decodes it."""

    def record(*cues, volume=100, block=192):
        path = str(tmp_path / "sound.wav")
        for cue in cues:
            mixer.play(cue, volume)
        with wave.open(path, "wb") as file:
            file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
            for _ in range(SAMPLE_RATE // block):
                file.writeframes(mixer.read(block))
        return miniaudio.wav_read_file_s16(path).samples

    return record


def peak(samples):
    return max(map(abs, samples))


def pitch(samples):
    """Measure a plain tone's pitch in hertz, by how often it crosses zero."""
    ups = [index for index, pair in enumerate(itertools.pairwise(samples)) if pair[0] < 0 < pair[1]]
    gaps = sorted(later - earlier for earlier, later in itertools.pairwise(ups))
    whole = [gap for gap in gaps if gap < 1.5 * gaps[0]]
    return SAMPLE_RATE * len(whole) / sum(whole)


@pytest.mark.parametrize("cue", SOUNDS)
def test_a_sound_is_prompt_audible_short_and_not_clipped(record, cue):
    samples = record(cue)
    assert samples[0] == 0, "it would begin with a click"
    assert peak(samples[: SAMPLE_RATE // 25]) > FULL_SCALE / 20
    assert peak(samples) < FULL_SCALE * 0.6
    assert peak(samples[-SAMPLE_RATE // 10 :]) == 0


def test_no_two_sounds_are_alike(record):
    assert len({record(cue).tobytes() for cue in SOUNDS}) == len(SOUNDS)


def test_the_countdown_beeps_at_concert_pitch(record):
    assert pitch(record("count")) == pytest.approx(440, rel=0.01)


def test_a_combo_rises_with_each_clear(record):
    pitches = [pitch(record(f"combo {combo}")) for combo in range(1, HIGHEST_COMBO + 1)]
    assert all(later > 1.1 * earlier for earlier, later in itertools.pairwise(pitches))


def test_a_larger_clear_has_more_energy(record):
    energies = [sum(sample**2 for sample in record(f"clear {rows}")) for rows in (1, 2, 3, 4)]
    assert energies == sorted(energies)


def test_half_the_volume_is_a_quarter_of_the_level(record):
    assert peak(record("lock", volume=50)) == pytest.approx(peak(record("lock")) / 4, abs=1)


def test_the_size_of_the_blocks_makes_no_difference(record):
    assert record("lock", "spin", block=24) == record("lock", "spin", block=2400)


def test_the_most_that_one_lock_can_play_is_not_clipped(record):
    assert peak(record("lock", "spin", "clear 4", "combo 5", "win")) < FULL_SCALE


def test_a_flood_of_sounds_is_limited(record):
    assert peak(record(*["heavy garbage"] * 500)) == FULL_SCALE


def test_miniaudio_takes_the_samples_in_a_buffer_of_at_most_30_ms(mixer, monkeypatch):
    blocks = []
    read = mixer.read
    monkeypatch.setattr(mixer, "read", lambda count: blocks.append(read(count)) or blocks[-1])
    stream = mixer.stream()
    next(stream)
    mixer.play("lock", 100)
    with worker.open_device([miniaudio.Backend.NULL]) as device:
        device.start(stream)
        deadline = time.monotonic() + 30
        while len(blocks) < 20 and time.monotonic() < deadline:
            time.sleep(0.01)
    assert peak(sum(blocks, array("h"))) > FULL_SCALE / 10
    assert max(map(len, blocks)) * worker.PERIODS <= 0.030 * SAMPLE_RATE
