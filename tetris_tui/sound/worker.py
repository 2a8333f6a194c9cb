"""The process that plays the sounds.

It writes one line to its parent: an empty one when it is ready, or else the reason why it cannot
play. Then it reads lines such as `60 clear 4`, a volume and a cue, until the pipe closes.
"""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tetris_tui.sound.mixer import Mixer
from tetris_tui.sound.synthesis import SAMPLE_RATE

if TYPE_CHECKING:
    import miniaudio

NO_LIBRARY = "Silent: pip install miniaudio"
NO_DEVICE = "Silent: no sound device was found"

# The buffer is 24 ms in all.
PERIOD_MS = 8
PERIODS = 3


def open_device(backends: "Sequence[miniaudio.Backend]") -> "miniaudio.PlaybackDevice":
    """Open the default device of the first of these sound systems that has one."""
    import miniaudio

    return miniaudio.PlaybackDevice(
        nchannels=1,
        sample_rate=SAMPLE_RATE,
        buffersize_msec=PERIOD_MS,
        callback_periods=PERIODS,
        backends=backends,
        app_name="tetris-tui",
    )


def main() -> None:
    try:
        import miniaudio
    except ImportError:
        print(NO_LIBRARY)
        return
    # miniaudio would otherwise end at its null device, which takes any sound and plays none.
    not_real = (miniaudio.Backend.NULL, miniaudio.Backend.CUSTOM)
    try:
        with open_device([name for name in miniaudio.Backend if name not in not_real]) as device:
            _play_until_closed(device)
    except miniaudio.MiniaudioError:
        print(NO_DEVICE)


def _play_until_closed(device: "miniaudio.PlaybackDevice") -> None:
    mixer = Mixer()
    stream = mixer.stream()
    next(stream)
    device.start(stream)
    print(flush=True)
    for line in sys.stdin:
        volume, _, cue = line.strip().partition(" ")
        mixer.play(cue, int(volume))


if __name__ == "__main__":
    main()
