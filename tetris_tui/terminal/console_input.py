"""The input of a Windows console, as the bytes that a terminal with the kitty protocol would send.

A console hands over records: a key went down or up, the mouse did something. Every console has
them, where only the newest have the protocol, so the protocol is never asked of one. The numbers
are those of KEY_EVENT_RECORD, MOUSE_EVENT_RECORD and the virtual-key codes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.terminal import keynames, modes, questions
from tetris_tui.terminal.strokes import Modifier


class KeyRecord(NamedTuple):
    is_down: bool
    virtual_key: int
    scan_code: int = 0
    text: str = ""
    state: int = 0
    unshifted: str = ""
    """What the layout has on that key."""


class MouseRecord(NamedTuple):
    x: int
    y: int
    buttons: int
    flags: int = 0


class FocusRecord(NamedTuple):
    is_gained: bool


ConsoleRecord = KeyRecord | MouseRecord | FocusRecord

_SHIFT, _CONTROL, _ALT, _PACKET = 0x10, 0x11, 0x12, 0xE7
_STATES = {Modifier.ALT: 0x03, Modifier.CONTROL: 0x0C, Modifier.SHIFT: 0x10}
_ENHANCED = 0x100
_RIGHT_SHIFT_SCAN = 0x36
_MOVED, _WHEELED = 1, 4

_NAMED = {
    **{0x08: "127u", 0x09: "9u", 0x0D: "13u", 0x1B: "27u", 0x20: "32u", 0x0C: "1E"},
    **dict(enumerate(("5~", "6~", "1F", "1H", "1D", "1A", "1C", "1B"), 0x21)),
    **{0x2D: "2~", 0x2E: "3~", _SHIFT: "57441u", _CONTROL: "57442u", _ALT: "57443u"},
    **{0x60 + digit: f"{57399 + digit}u" for digit in range(10)},
    **{0x70 + n: f"{number}~" for n, number in enumerate(keynames.FUNCTION_KEYS)},
}
_ON_THE_RIGHT = {_SHIFT: "57447u", _CONTROL: "57448u", _ALT: "57449u"}
_ROWS = {0x02: "1234567890-=", 0x10: "qwertyuiop[]", 0x1E: "asdfghjkl;'`", 0x2B: "\\zxcvbnm,./"}
_PLACES = {scan: key for start, row in _ROWS.items() for scan, key in enumerate(row, start)}
_BUTTONS = {1: 0, 4: 1, 2: 2}
"""From the console's bits to xterm's numbers."""

_SHORTEST_PASTE = 12
_FEWEST_KINDS = 5

# What is meant for a terminal's input side, and the answer that it gets here.
_ANSWERS = {
    modes.PUSH_KEYBOARD: "\x1b[?31u",
    modes.KEYS_AS_TEXT: "",
    modes.KEYS_AS_EVENTS: "",
    questions.ASK_MODES: "\x1b[?2026;2$y",  # a console that cannot synchronize ignores the marks
    questions.ASK_NAME: "\x1bP>|Windows console\x1b\\",
    questions.ASK_LAST: "\x1b[?1c",
    **dict.fromkeys((modes.POP_KEYBOARD, modes.MOUSE_ON, modes.MOUSE_OFF, questions.ASK_MAKE), ""),
}


class ConsoleInput:
    def __init__(self) -> None:
        self.wants_mouse = False
        self._wants_releases = False
        self._buttons = 0

    def take_requests(self, output: str) -> tuple[str, str]:
        """The output without its requests and questions about input, and the answers to them."""
        self.wants_mouse = _is_on(output, modes.MOUSE_ON, modes.MOUSE_OFF, self.wants_mouse)
        self._wants_releases = _is_on(
            output, modes.PUSH_KEYBOARD, modes.POP_KEYBOARD, self._wants_releases
        )
        answers = ""
        for request, answer in _ANSWERS.items():
            if request in output:
                output, answers = output.replace(request, ""), answers + answer
        return output, answers

    def bytes_for(self, records: Sequence[ConsoleRecord]) -> bytes:
        text = ""
        if is_paste(records):
            text = f"\x1b[200~{_typed(records)}\x1b[201~"
            records = [it for it in records if not (isinstance(it, KeyRecord) and it.is_down)]
        text += "".join(map(self._sequence, _without_alt_gr(records)))
        # A character beyond 16 bits comes as two records.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()

    def _sequence(self, record: ConsoleRecord) -> str:
        match record:
            case KeyRecord():
                return self._key(record)
            case MouseRecord():
                return self._mouse(record)
            case FocusRecord(is_gained):
                return "\x1b[I" if is_gained else "\x1b[O"

    def _key(self, key: KeyRecord) -> str:
        if key.virtual_key in (0, _PACKET):  # text that no key typed
            return key.text * key.is_down
        if not self._wants_releases and (not key.is_down or key.virtual_key in _ON_THE_RIGHT):
            return ""
        modifiers = sum(modifier for modifier, bits in _STATES.items() if key.state & bits)
        state = f"{modifiers + 1}" + (":1" if key.is_down else ":3") * self._wants_releases
        text = key.text if key.text.isprintable() else ""
        if named := _named(key):
            return f"\x1b[{named[:-1]};{state}{f';{ord(text)}' if text else ''}{named[-1]}"
        if key.is_down and not text and not modifiers & ~Modifier.SHIFT:
            return ""  # a dead key, whose accent comes with the next
        is_own_letter = text.isalpha() and not modifiers & ~Modifier.SHIFT
        # Windows gives Latin letters for the keys of any alphabet.
        base = (text if is_own_letter else key.unshifted or text).lower()[:1]
        place = _PLACES.get(key.scan_code, "")
        return f"\x1b[{ord(base)}::{_code(place)};{state};{_code(text)}u" if base else ""

    def _mouse(self, mouse: MouseRecord) -> str:
        place = f"{mouse.x + 1};{mouse.y + 1}"
        if mouse.flags & _WHEELED:
            return f"\x1b[<{64 + (mouse.buttons >> 31)};{place}M"  # the high word has a sign
        before, self._buttons = self._buttons, mouse.buttons & sum(_BUTTONS)
        reports = ""
        for bit, number in _BUTTONS.items():
            if (before ^ self._buttons) & bit:
                reports += f"\x1b[<{number};{place}{'M' if self._buttons & bit else 'm'}"
            elif self._buttons & bit and mouse.flags & _MOVED:
                reports += f"\x1b[<{32 + number};{place}M"
        return reports


def is_paste(records: Sequence[ConsoleRecord]) -> bool:
    """A console does not mark a paste. But nobody types so many different keys in one instant."""
    typed = _typed(records)
    return len(typed) >= _SHORTEST_PASTE and len(set(typed)) >= _FEWEST_KINDS


def _typed(records: Sequence[ConsoleRecord]) -> str:
    keys = (it for it in records if isinstance(it, KeyRecord))
    # What the layout lacks is pasted as Alt with digits, and comes with Alt's release.
    return "".join(it.text for it in keys if it.is_down != (it.virtual_key == _ALT)).replace(
        "\x1b", ""
    )


def _without_alt_gr(records: Sequence[ConsoleRecord]) -> list[ConsoleRecord]:
    """AltGr comes as the left Control and the right Alt, but is neither."""
    kept: list[ConsoleRecord] = []
    for record in records:
        pair = [
            _named(it) for it in (*kept[-1:], record) if isinstance(it, KeyRecord) and it.is_down
        ]
        if pair == [_NAMED[_CONTROL], _ON_THE_RIGHT[_ALT]]:
            kept.pop()
        else:
            kept.append(record)
    return kept


def _named(key: KeyRecord) -> str | None:
    is_right = key.state & _ENHANCED or key.scan_code == _RIGHT_SHIFT_SCAN
    return (is_right and _ON_THE_RIGHT.get(key.virtual_key)) or _NAMED.get(key.virtual_key)


def _code(character: str) -> str:
    return str(ord(character)) if character else ""


def _is_on(output: str, on: str, off: str, before: bool) -> bool:
    last_on, last_off = output.rfind(on), output.rfind(off)
    return before if last_on == last_off else last_on > last_off
