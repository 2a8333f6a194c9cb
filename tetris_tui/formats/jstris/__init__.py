"""Jstris's solo replays, version 3.3."""

from tetris_tui.formats.jstris.file import MAX_PACKED, read

__all__ = ["MAX_PACKED", "read"]
