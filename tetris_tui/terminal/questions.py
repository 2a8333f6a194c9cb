"""What a terminal is asked about itself, and what its answers mean. None has to be answered."""

import re
from typing import NamedTuple

ASK_KEYBOARD = "\x1b[?u"
ASK_MODES = "\x1b[?2026$p\x1b[?1007$p"
ASK_MAKE = "\x1b[>c"
ASK_NAME = "\x1b[>q"
ASK_LAST = "\x1b[c"
"""Every terminal answers this, and in order, so silence on the others is then a no."""

ASK_CURSOR = "\x1b[6n"
_AMBIGUOUS = "█·←"
ASK_WIDTH = f"\r\x1b[8m{_AMBIGUOUS}\x1b[0m{ASK_CURSOR}\r\x1b[K"
"""It uses the cursor's row, which must not be the first: that answer could also be the key F3."""

_EVENT_TYPES_FLAG = 2
_MAKES = {"0;136;0": "PuTTY", "1;95;0": "Terminal.app", "83": "GNU screen", "84": "tmux"}
# It scrolls with the first four, and sends the last two without Shift.
_WITHHELD_BY_TERMINAL_APP = ("home", "end", "pageup", "pagedown", "shift+up", "shift+down")


class TerminalReport(NamedTuple):
    reports_releases: bool = False
    synchronizes: bool = False
    """Whether it can show a frame all at once."""
    wheel_sends_arrows: bool = True
    """As it was found. The terminals that do not say mostly do."""
    is_ambiguous_wide: bool = False
    """Whether characters of East Asian ambiguous width, such as blocks, take two columns."""
    name: str = ""
    is_complete: bool = False

    @property
    def loses_shift(self) -> bool:
        """Whether Shift with an arrow arrives as the arrow alone."""
        return self.name == "PuTTY"

    @property
    def withheld_keys(self) -> tuple[str, ...]:
        """The keys that this terminal does not pass on, unless its user has changed that."""
        return _WITHHELD_BY_TERMINAL_APP if self.name == "Terminal.app" else ()

    def gives_releases(self, forced: bool | None) -> bool:
        return self.reports_releases if forced is None else forced

    def with_answer(self, answer: str) -> "TerminalReport":
        """`answer` is an escape sequence, without its Escape."""
        if found := re.fullmatch(r"\[\?([0-9]+)u", answer):
            return self._replace(reports_releases=bool(int(found[1]) & _EVENT_TYPES_FLAG))
        if found := re.fullmatch(r"\[\?2026;([0-4])\$y", answer):
            return self._replace(synchronizes=found[1] in "12")
        if found := re.fullmatch(r"\[\?1007;([0-4])\$y", answer):
            return self._replace(wheel_sends_arrows=found[1] in "13")
        if (found := re.fullmatch(r"\[([0-9]+);([0-9]+)R", answer)) and found[1] != "1":
            return self._replace(is_ambiguous_wide=int(found[2]) > len(_AMBIGUOUS) + 1)
        if found := re.fullmatch(r"\[>(([0-9]++)[0-9;]*)c", answer):
            return self._replace(name=self.name or _MAKES.get(found[1], _MAKES.get(found[2], "")))
        if found := re.fullmatch(r"P>\|([ -~]{1,40})\x1b\\", answer):
            return self._replace(name=found[1])
        return self._replace(is_complete=True) if re.fullmatch(r"\[\?[0-9;]*c", answer) else self
