"""TETR.IO's `.ttr` and `.ttrm` replays, versions 15 to 19."""

from tetris_tui.formats.tetrio.file import read

__all__ = ["read"]
