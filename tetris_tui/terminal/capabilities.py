"""What a terminal can show, as far as its environment tells."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from tetris_tui.terminal import locales

DUMB_TERMS = ("dumb", "unknown")
_TRUE_COLOUR_TERMS = ("direct", "truecolor", "kitty", "ghostty", "alacritty", "wezterm", "foot")
_ASCII_TERMS = ("vt", "ansi", "linux", "cons25", "sun", "dumb")


class ColourDepth(StrEnum):
    TRUE = "true"
    XTERM = "256"
    ANSI = "16"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Capabilities:
    depth: ColourDepth = ColourDepth.TRUE
    unicode: bool = True
    is_basic: bool = False
    """An old or console terminal, which is sent no keyboard protocol, and no links."""
    mouse: bool = True
    is_ambiguous_wide: bool = False
    """Whether blocks, lines and arrows take two columns, so that they cannot be drawn with."""
    forces_releases: bool | None = None
    """Whether it reports key releases. None leaves that to its own answer."""

    @property
    def has_blocks(self) -> bool:
        return self.unicode and not self.is_ambiguous_wide

    @classmethod
    def of(cls, environ: Mapping[str, str], *, assume_utf8: bool = False) -> "Capabilities":
        """`assume_utf8` decides where no locale is set at all."""
        term = environ.get("TERM", "").lower()
        is_basic = term.startswith(_ASCII_TERMS) and not term.startswith("vte")
        locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG")
        utf8 = locales.is_utf8(locale) if locale else assume_utf8
        return cls(_depth(environ, term, is_basic), utf8 and not is_basic, is_basic, not is_basic)

    @classmethod
    def here(cls) -> "Capabilities":
        if sys.platform == "win32" or is_in_a_browser():
            return cls(ColourDepth.NONE if os.environ.get("NO_COLOR") else ColourDepth.TRUE)
        environ = dict(os.environ)
        # In the C locale, Python sets LC_CTYPE itself and turns its UTF-8 mode on.
        if sys.flags.utf8_mode and environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8"):
            del environ["LC_CTYPE"]
        elif locales.is_utf8_here():
            environ["LC_ALL"] = "C.UTF-8"
        return cls.of(environ)


def is_in_a_browser() -> bool:
    """textual-serve runs the command on pipes, and names the driver that speaks to it."""
    return "web" in os.environ.get("TEXTUAL_DRIVER", "")


def _depth(environ: Mapping[str, str], term: str, is_basic: bool) -> ColourDepth:
    if environ.get("NO_COLOR") or (is_basic and term.startswith("vt")) or term.endswith("-mono"):
        return ColourDepth.NONE
    if is_basic:
        return ColourDepth.ANSI
    if environ.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return ColourDepth.TRUE
    if any(name in term for name in _TRUE_COLOUR_TERMS):
        return ColourDepth.TRUE
    return ColourDepth.XTERM if "256" in term else ColourDepth.ANSI
