"""With this folder on PYTHONPATH, the sound's process plays on miniaudio's null device.

That device asks for samples at a real one's pace. The game itself never chooses it.
"""

import sys

if sys.orig_argv[-1] == "tetris_tui.sound.worker":
    import miniaudio

    _PlaybackDevice = miniaudio.PlaybackDevice

    def _open_null_device(**options):
        return _PlaybackDevice(**options | {"backends": [miniaudio.Backend.NULL]})

    miniaudio.PlaybackDevice = _open_null_device
