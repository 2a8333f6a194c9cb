"""Translating a Windows console's input into the bytes that a kitty terminal would send.

A console hands over records: a key went down or up, the mouse did something. Every console has
them, where only the newest have the kitty keyboard protocol, so the protocol is never asked of
one. The numbers are those of KEY_EVENT_RECORD, MOUSE_EVENT_RECORD and the virtual-key codes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.terminal import keynames, modes, questions
from tetris_tui.terminal.mouse import MOTION_BIT, WHEEL_BIT
from tetris_tui.terminal.strokes import Modifier


class KeyRecord(NamedTuple):
    """A key went down or up."""

    is_down: bool
    virtual_key: int
    scan_code: int = 0
    text: str = ""
    state: int = 0
    unshifted: str = ""
    """The character that the layout has on that key."""


class MouseRecord(NamedTuple):
    """The mouse moved, or a button or the wheel did."""

    x: int
    y: int
    buttons: int
    flags: int = 0


class FocusRecord(NamedTuple):
    """The console's window gained or lost the focus."""

    is_gained: bool


ConsoleRecord = KeyRecord | MouseRecord | FocusRecord

# Virtual-key codes
_SHIFT = 0x10
_CONTROL = 0x11
_ALT = 0x12
_KEYPAD_0 = 0x60
_F1 = 0x70
_PACKET = 0xE7

_STATE_BITS = {Modifier.ALT: 0x03, Modifier.CONTROL: 0x0C, Modifier.SHIFT: 0x10}
_ENHANCED_KEY = 0x100
_RIGHT_SHIFT_SCAN_CODE = 0x36

# The kitty protocol's number and final letter for each virtual key that is not a character.
_SPECIAL_KEYS = {
    0x08: "127u",  # Backspace
    0x09: "9u",  # Tab
    0x0C: "1E",  # the keypad's centre
    0x0D: "13u",  # Enter
    _SHIFT: "57441u",
    _CONTROL: "57442u",
    _ALT: "57443u",
    0x1B: "27u",  # Escape
    0x20: "32u",  # Space
    0x21: "5~",  # Page Up
    0x22: "6~",  # Page Down
    0x23: "1F",  # End
    0x24: "1H",  # Home
    0x25: "1D",  # Left
    0x26: "1A",  # Up
    0x27: "1C",  # Right
    0x28: "1B",  # Down
    0x2D: "2~",  # Insert
    0x2E: "3~",  # Delete
    **{_KEYPAD_0 + digit: f"{keynames.KEYPAD_0 + digit}u" for digit in range(10)},
    **{_F1 + index: f"{number}~" for index, number in enumerate(keynames.FUNCTION_KEYS)},
}
_RIGHT_MODIFIERS = {_SHIFT: "57447u", _CONTROL: "57448u", _ALT: "57449u"}

# The rows of a US keyboard, by the scan code of each row's first key.
_US_ROWS = {0x02: "1234567890-=", 0x10: "qwertyuiop[]", 0x1E: "asdfghjkl;'`", 0x2B: "\\zxcvbnm,./"}
_US_KEY_BY_SCAN_CODE = {
    scan_code: key for first, row in _US_ROWS.items() for scan_code, key in enumerate(row, first)
}

_MOUSE_MOVED = 1
_MOUSE_WHEELED = 4
_WHEEL_SIGN_BIT = 1 << 31
_XTERM_BUTTON_BY_BIT = {0b001: 0, 0b100: 1, 0b010: 2}  # left, middle, right
_BUTTON_BITS = 0b111

_MIN_PASTE_LENGTH = 12
_MIN_PASTE_DIFFERENT_CHARACTERS = 5

# What is meant for a terminal's input side, and the answer that it gets here.
_ANSWERS = {
    modes.PUSH_KEYBOARD: "\x1b[?31u",
    modes.KEYS_AS_TEXT: "",
    modes.KEYS_AS_EVENTS: "",
    questions.ASK_MODES: "\x1b[?2026;2$y",  # a console that cannot synchronize ignores the marks
    questions.ASK_NAME: "\x1bP>|Windows console\x1b\\",
    questions.ASK_LAST: "\x1b[?1c",
    modes.POP_KEYBOARD: "",
    modes.MOUSE_ON: "",
    modes.MOUSE_OFF: "",
    questions.ASK_MODEL: "",
}


class ConsoleInput:
    """The input side of a kitty terminal, played by a Windows console."""

    def __init__(self) -> None:
        self.wants_mouse = False
        self._wants_releases = False
        self._buttons = 0

    def take_requests(self, output: str) -> tuple[str, str]:
        """Return the output without its requests and questions about input, and their answers."""
        self.wants_mouse = _is_on_after(output, modes.MOUSE_ON, modes.MOUSE_OFF, self.wants_mouse)
        self._wants_releases = _is_on_after(
            output, modes.PUSH_KEYBOARD, modes.POP_KEYBOARD, self._wants_releases
        )
        answers = ""
        for request, answer in _ANSWERS.items():
            if request in output:
                output = output.replace(request, "")
                answers += answer
        return output, answers

    def encode(self, records: Sequence[ConsoleRecord]) -> bytes:
        """Return the bytes that a terminal would send for the records of one read."""
        text = ""
        if is_paste(records):
            text = f"\x1b[200~{_typed_text(records)}\x1b[201~"
            records = [record for record in records if not _is_key_down(record)]
        text += "".join(map(self._encode_record, _drop_alt_gr(records)))
        # A character beyond 16 bits comes as two records.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()

    def _encode_record(self, record: ConsoleRecord) -> str:
        match record:
            case KeyRecord():
                return self._encode_key(record)
            case MouseRecord():
                return self._encode_mouse(record)
            case FocusRecord(is_gained):
                return "\x1b[I" if is_gained else "\x1b[O"

    def _encode_key(self, key: KeyRecord) -> str:
        if key.virtual_key in (0, _PACKET):  # text that no key typed
            return key.text if key.is_down else ""
        is_modifier = key.virtual_key in (_SHIFT, _CONTROL, _ALT)
        if not self._wants_releases and (is_modifier or not key.is_down):
            return ""

        modifiers = sum(modifier for modifier, bits in _STATE_BITS.items() if key.state & bits)
        state = str(modifiers + 1)
        if self._wants_releases:
            state += ":1" if key.is_down else ":3"
        text = key.text if key.text.isprintable() else ""

        if special := _special_key(key):
            number, final = special[:-1], special[-1]
            text_field = f";{ord(text)}" if text else ""
            return f"\x1b[{number};{state}{text_field}{final}"

        has_only_shift = not modifiers & ~Modifier.SHIFT
        if key.is_down and not text and has_only_shift:
            return ""  # a dead key, whose accent comes with the next
        # Windows gives Latin letters for the keys of any alphabet, so a typed letter is preferred.
        is_typed_letter = text.isalpha() and has_only_shift
        label = text if is_typed_letter else key.unshifted or text
        if not label:
            return ""
        us_key = _US_KEY_BY_SCAN_CODE.get(key.scan_code, "")
        return f"\x1b[{ord(label.lower()[0])}::{_code_point(us_key)};{state};{_code_point(text)}u"

    def _encode_mouse(self, mouse: MouseRecord) -> str:
        position = f"{mouse.x + 1};{mouse.y + 1}"
        if mouse.flags & _MOUSE_WHEELED:
            code = WHEEL_BIT + 1 if mouse.buttons & _WHEEL_SIGN_BIT else WHEEL_BIT
            return f"\x1b[<{code};{position}M"
        before, self._buttons = self._buttons, mouse.buttons & _BUTTON_BITS
        reports = ""
        for bit, button in _XTERM_BUTTON_BY_BIT.items():
            was_down, is_down = before & bit, self._buttons & bit
            if is_down != was_down:
                reports += f"\x1b[<{button};{position}{'M' if is_down else 'm'}"
            elif is_down and mouse.flags & _MOUSE_MOVED:
                reports += f"\x1b[<{MOTION_BIT + button};{position}M"
        return reports


def is_paste(records: Sequence[ConsoleRecord]) -> bool:
    """Tell whether the records of one read are a paste.

    A console does not mark a paste, but nobody types so many different keys in one instant.
    """
    typed = _typed_text(records)
    return len(typed) >= _MIN_PASTE_LENGTH and len(set(typed)) >= _MIN_PASTE_DIFFERENT_CHARACTERS


def _is_key_down(record: ConsoleRecord) -> bool:
    return isinstance(record, KeyRecord) and record.is_down


def _typed_text(records: Sequence[ConsoleRecord]) -> str:
    characters = []
    for record in records:
        if isinstance(record, KeyRecord):
            # What the layout lacks is pasted as Alt with digits, and comes with Alt's release.
            types_text = not record.is_down if record.virtual_key == _ALT else record.is_down
            if types_text:
                characters.append(record.text)
    return "".join(characters).replace("\x1b", "")


def _drop_alt_gr(records: Sequence[ConsoleRecord]) -> list[ConsoleRecord]:
    """Leave out the presses of AltGr, which comes as the left Control and then the right Alt."""
    kept: list[ConsoleRecord] = []
    for record in records:
        if (
            kept
            and _is_press_of(kept[-1], _SPECIAL_KEYS[_CONTROL])
            and _is_press_of(record, _RIGHT_MODIFIERS[_ALT])
        ):
            kept.pop()
        else:
            kept.append(record)
    return kept


def _is_press_of(record: ConsoleRecord, special: str) -> bool:
    return isinstance(record, KeyRecord) and record.is_down and _special_key(record) == special


def _special_key(key: KeyRecord) -> str | None:
    """Return the protocol's number and final letter for a key that is not a character."""
    is_on_the_right = key.state & _ENHANCED_KEY or key.scan_code == _RIGHT_SHIFT_SCAN_CODE
    if is_on_the_right and key.virtual_key in _RIGHT_MODIFIERS:
        return _RIGHT_MODIFIERS[key.virtual_key]
    return _SPECIAL_KEYS.get(key.virtual_key)


def _code_point(character: str) -> str:
    return str(ord(character)) if character else ""


def _is_on_after(output: str, turn_on: str, turn_off: str, was_on: bool) -> bool:
    """Tell whether a mode is on after this output, by the last sequence in it that sets it."""
    if turn_on not in output and turn_off not in output:
        return was_on
    return output.rfind(turn_on) > output.rfind(turn_off)
