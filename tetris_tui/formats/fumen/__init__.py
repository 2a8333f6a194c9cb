"""Fumen, the text in which players share boards and whole games."""

from tetris_tui.formats.fumen.codec import MAX_PAGES, decode, encode, find, link
from tetris_tui.formats.fumen.page import Page
from tetris_tui.formats.fumen.text import MAX_LENGTH

__all__ = ["MAX_LENGTH", "MAX_PAGES", "Page", "decode", "encode", "find", "link"]
