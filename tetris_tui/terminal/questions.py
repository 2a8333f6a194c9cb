"""The questions that a terminal is asked about itself, and what its answers mean.

The game works even if none of them is answered.
"""

import re
from typing import NamedTuple

ASK_KEYBOARD = "\x1b[?u"
ASK_MODES = "\x1b[?2026$p\x1b[?1007$p"  # synchronized output, and the wheel as arrow keys
ASK_MODEL = "\x1b[>c"
ASK_NAME = "\x1b[>q"
ASK_LAST = "\x1b[c"
"""Every terminal answers this, and in order, so silence on the others is then a no."""

ASK_CURSOR = "\x1b[6n"
_AMBIGUOUS = "█·←"
ASK_WIDTH = f"\r\x1b[8m{_AMBIGUOUS}\x1b[0m{ASK_CURSOR}\r\x1b[K"
"""A question that prints hidden characters, and asks how far they have moved the cursor.

It uses the cursor's row, which must not be the first: that answer could also be the key F3.
"""

# Flags of the kitty keyboard protocol
DISAMBIGUATE_FLAG = 1
RELEASES_FLAG = 2
ALL_KEYS_FLAG = 8

# By the whole answer to ASK_MODEL, or by its first number.
_MODELS = {"0;136;0": "PuTTY", "1;95;0": "Terminal.app", "83": "GNU screen", "84": "tmux"}
# Terminal.app scrolls with the first four, and sends the last two without Shift.
_WITHHELD_BY_TERMINAL_APP = ("home", "end", "pageup", "pagedown", "shift+up", "shift+down")


class TerminalReport(NamedTuple):
    """What a terminal has said about itself so far."""

    reports_releases: bool = False
    synchronizes: bool = False
    """Whether it can show a frame all at once."""
    wheel_sends_arrows: bool = True
    """Whether it did so when the game started. The terminals that do not say mostly do."""
    is_ambiguous_wide: bool = False
    """Whether characters of East Asian ambiguous width, such as blocks, take two columns."""
    name: str = ""
    is_complete: bool = False
    """Whether it has answered the last question."""

    @property
    def loses_shift(self) -> bool:
        """Whether Shift with an arrow arrives as the arrow alone."""
        return self.name == "PuTTY"

    @property
    def withheld_keys(self) -> tuple[str, ...]:
        """The keys that this terminal does not pass on, unless its user has changed that."""
        return _WITHHELD_BY_TERMINAL_APP if self.name == "Terminal.app" else ()

    def gives_releases(self, forced: bool | None) -> bool:
        """Tell whether to expect key releases, given the player's setting that forces them."""
        return self.reports_releases if forced is None else forced

    def with_answer(self, answer: str) -> "TerminalReport":
        """Return the report with one more answer, which is an escape sequence less its Escape."""
        if flags := re.fullmatch(r"\[\?([0-9]+)u", answer):
            return self._replace(reports_releases=bool(int(flags[1]) & RELEASES_FLAG))
        # A mode is 0 if unknown, 1 if set, 2 if reset, 3 if always set, and 4 if never set.
        if mode := re.fullmatch(r"\[\?2026;([0-4])\$y", answer):
            return self._replace(synchronizes=mode[1] in ("1", "2"))
        if mode := re.fullmatch(r"\[\?1007;([0-4])\$y", answer):
            return self._replace(wheel_sends_arrows=mode[1] in ("1", "3"))
        if cursor := re.fullmatch(r"\[(?P<row>[0-9]+);(?P<column>[0-9]+)R", answer):
            if cursor["row"] == "1":
                return self
            return self._replace(is_ambiguous_wide=int(cursor["column"]) > len(_AMBIGUOUS) + 1)
        if model := re.fullmatch(r"\[>(?P<whole>(?P<first>[0-9]++)[0-9;]*)c", answer):
            name = _MODELS.get(model["whole"]) or _MODELS.get(model["first"], "")
            return self._replace(name=self.name or name)
        if version := re.fullmatch(r"P>\|([ -~]{1,40})\x1b\\", answer):
            return self._replace(name=version[1])
        if re.fullmatch(r"\[\?[0-9;]*c", answer):
            return self._replace(is_complete=True)
        return self
