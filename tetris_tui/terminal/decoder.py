"""Decoding the bytes that a terminal sends into keys, pastes, mouse reports and answers.

Textual's own parser raises on key releases and on bytes that are not UTF-8, takes 100 ms over
Escape, and merges Escape with the next key. This one accepts any bytes, in bounded memory.
"""

import codecs
import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from tetris_tui.terminal import keynames
from tetris_tui.terminal.keyboard import REPEAT_WAIT, Keyboard
from tetris_tui.terminal.mouse import Mouse, decode_old_mouse_report, decode_sgr_mouse_report
from tetris_tui.terminal.questions import (
    ALL_KEYS_FLAG,
    DISAMBIGUATE_FLAG,
    RELEASES_FLAG,
    TerminalReport,
)
from tetris_tui.terminal.strokes import Modifier, Phase, Stroke

MAX_PASTE = 2**20 + 1
"""The most characters that are kept of one paste."""

_ESCAPE_WAIT = 0.02
_SEQUENCE_WAIT = 0.5  # a slow link may cut a sequence or a paste in two

_PASTE_END = "\x1b[201~"
_ONE_KEY = re.compile(rb"\x1b\[([0-9:;]{0,32})([ABCDu])")
"""A read that holds just one arrow key, or one key in the kitty protocol."""
_SEQUENCE = re.compile(
    r"""\x1b(?:
        \[\[(?P<console>[A-E])                                  # F1 to F5 of the Linux console
      | \[M(?P<old_mouse>[^\x1b]{3})                            # xterm's first mouse report
      | \[(?!M)(?P<parameters>[ -?]{0,64})(?P<final>[@-Z\\-~])  # any other CSI sequence
      | O[0-9]?(?P<application>[A-FHMP-S])                      # a key in application mode
      | (?:\][0-9]|P[0-9>$+!]|_G)[ -~]{0,512}(?:\x07|\x1b\\)    # an OSC, DCS or APC string
    )""",
    re.VERBOSE,
)
_UNFINISHED_SEQUENCE = re.compile(
    r"\x1b(?:[\]P_]|\[\[|\[M[^\x1b]{0,2}|\[[ -?]{0,64}|O[0-9]?"
    r"|(?:\][0-9]|P[0-9>$+!]|_G)[ -~]{0,512}\x1b?)?\Z"
)
_SGR_MOUSE_REPORT = re.compile(r"<[0-9]{1,3};[0-9]{1,4};[0-9]{1,4}")
_KEYBOARD_FLAGS_ANSWER = re.compile(r"\x1b\[\?([0-9]+)u")
_APPLICATION_KEYS = {**keynames.BY_LETTER, "M": "enter", "R": "f3"}
_PHASES = {1: Phase.PRESS, 2: Phase.REPEAT, 3: Phase.RELEASE}
_MODIFIER_BITS = 0b111111  # the two bits above these are Caps Lock and Num Lock


class Pasted(NamedTuple):
    """The text of a bracketed paste."""

    text: str


class Focus(Enum):
    """A change in whether the terminal's window has the focus."""

    GAINED = auto()
    LOST = auto()


Input = Stroke | Pasted | Mouse | Focus | TerminalReport


class Decoder:
    """An incremental decoder for the input of one terminal."""

    def __init__(self, keyboard: Keyboard | None = None) -> None:
        self.keyboard = keyboard or Keyboard()
        self.report = TerminalReport()
        self.forces_releases: bool | None = None
        """Whether to expect key releases. None leaves that to the terminal's report."""
        self.has_all_keys_flag = False
        """Whether the terminal has confirmed that it can report all keys as escape sequences."""
        self._sends_text = False
        self._utf8 = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._pending = ""
        self._paste: str | None = None

    @property
    def flush_delay(self) -> float | None:
        """The seconds of silence after which `flush` is due, or None if nothing is unfinished."""
        if self._paste is not None or len(self._pending) > 2 or self._pending == "\x1b[":
            return _SEQUENCE_WAIT
        if self._pending:
            return _ESCAPE_WAIT
        return REPEAT_WAIT if self.keyboard.is_waiting else None

    def feed(self, data: bytes) -> list[Input]:
        """Decode one read. An unfinished sequence at its end is kept for the next."""
        is_between_keys = not self._pending and self._paste is None and not self._utf8.getstate()[0]
        if is_between_keys and (key := _ONE_KEY.fullmatch(data)):  # as most reads in a game are
            return self.keyboard.track(self._read_key(key[1].decode(), key[2].decode()))

        text = self._pending + self._utf8.decode(data)
        self._pending = ""
        inputs: list[Input] = []
        position = 0
        while position < len(text):
            character = text[position]
            if self._paste is not None:
                position = self._read_paste(text, position, inputs)
            elif character != "\x1b":
                if stroke := _ASCII_STROKES.get(character) or _decode_character(character):
                    inputs.append(stroke)
                position += 1
            elif sequence := _SEQUENCE.match(text, position):
                inputs += self._read_sequence(sequence)
                position = sequence.end()
            elif _UNFINISHED_SEQUENCE.match(text, position):
                self._pending = text[position:]
                break
            else:
                inputs.append(Stroke("escape"))
                position += 1
        return self._track_keys(inputs)

    def flush(self) -> list[Input]:
        """Give up waiting: a lone Escape is the key, and a paste with no end is over."""
        inputs: list[Input] = [*self.keyboard.flush()]
        if self._paste is not None:
            inputs.append(Pasted(self._paste))
        elif len(self._pending) <= 2:  # anything longer is a broken sequence, and was not typed
            inputs += _decode_text(self._pending)
        self._pending = ""
        self._paste = None
        return inputs

    def _track_keys(self, inputs: list[Input]) -> list[Input]:
        """Pass the inputs through the keyboard, which forgets its keys where the focus is lost."""
        if Focus.LOST not in inputs:
            return self.keyboard.track(inputs)
        after_last_loss = len(inputs) - inputs[::-1].index(Focus.LOST)
        earlier = self.keyboard.track(inputs[:after_last_loss])
        self.keyboard.forget()
        return earlier + self.keyboard.track(inputs[after_last_loss:])

    def _read_paste(self, text: str, start: int, inputs: list[Input]) -> int:
        """Add to the open paste, and to `inputs` if it ends here. Return where to go on reading."""
        end = text.find(_PASTE_END, start)
        if end >= 0:
            inputs.append(Pasted(self._extend_paste(text[start:end])))
            self._paste = None
            return end + len(_PASTE_END)

        # The read may stop in the middle of the closing mark.
        end = text.rfind("\x1b", start)
        if end < 0 or not _PASTE_END.startswith(text[end:]):
            end = len(text)
        self._extend_paste(text[start:end])
        self._pending = text[end:]
        return len(text)

    def _extend_paste(self, text: str) -> str:
        paste = self._paste or ""
        self._paste = paste + text[: MAX_PASTE - len(paste)]
        return self._paste

    def _read_sequence(self, sequence: re.Match[str]) -> list[Input]:
        if letter := sequence["console"]:
            return [Stroke(f"f{'ABCDE'.index(letter) + 1}")]
        if letter := sequence["application"]:
            if letter in "AB" and self.report.reports_releases:
                return []  # the wheel: such a terminal sends no key this way
            return [Stroke(_APPLICATION_KEYS[letter])]
        if report := sequence["old_mouse"]:
            mouse = decode_old_mouse_report(report)
            return [mouse] if mouse else []
        match sequence["parameters"], sequence["final"]:
            case "", "I":
                return [Focus.GAINED]
            case "", "O":
                return [Focus.LOST]
            case "", "Z":
                return [Stroke("tab", modifiers=Modifier.SHIFT)]
            case "", ("a" | "b" | "c" | "d") as letter:  # rxvt
                return [Stroke(keynames.BY_LETTER[letter.upper()], modifiers=Modifier.SHIFT)]
            case "200", "~":
                self._paste = ""
                return []
            case str(report), ("M" | "m") as final if _SGR_MOUSE_REPORT.fullmatch(report):
                mouse = decode_sgr_mouse_report(report, final)
                return [mouse] if mouse else []
            case str(parameters), str(final) if _is_key(parameters, final):
                return self._read_key(parameters, final)
        return self._read_answer(sequence[0])

    def _read_key(self, parameters: str, final: str) -> list[Input]:
        states_phase, strokes = _decode_key(parameters, final)
        inputs: list[Input] = []
        if states_phase and not self.report.reports_releases:
            inputs += self._update_report(self.report._replace(reports_releases=True))
        if not self._sends_text and self.report.gives_releases(self.forces_releases):
            return [*inputs, *strokes]
        return [*inputs, *_as_taps(strokes)]

    def _read_answer(self, answer: str) -> list[Input]:
        if flags := _KEYBOARD_FLAGS_ANSWER.fullmatch(answer):
            self._note_keyboard_flags(int(flags[1]))
            if self._sends_text:
                return [Focus.LOST]  # as with another window, the keys that are down get no release
        return self._update_report(self.report.with_answer(answer.removeprefix("\x1b")))

    def _note_keyboard_flags(self, flags: int) -> None:
        """Note the terminal's keyboard flags, and whether they are those for a text field.

        Its answer marks the exact place in the input where keys change their form, however slow
        the link is.
        """
        if flags & ALL_KEYS_FLAG:
            self.has_all_keys_flag = True
        has_text_flags = flags & (DISAMBIGUATE_FLAG | RELEASES_FLAG) == DISAMBIGUATE_FLAG
        self._sends_text = self.has_all_keys_flag and has_text_flags

    def _update_report(self, report: TerminalReport) -> list[Input]:
        """Keep the report, and return it as an input if it says anything new."""
        if report == self.report:
            return []
        self.report = report
        return [report]


def _decode_character(character: str) -> Stroke | None:
    """Return the tap that a plain character stands for, if there is one."""
    code = ord(character)
    if character.isascii() or character.isprintable() or character == keynames.NON_JOINER:
        name = keynames.name_of(code)
        if name:
            return Stroke(name, keynames.printable_character(code) or None)
    if 1 <= code <= 26:  # Ctrl+A to Ctrl+Z
        return Stroke(chr(ord("a") + code - 1), modifiers=Modifier.CONTROL)
    return None


_ASCII_STROKES = {chr(code): _decode_character(chr(code)) for code in range(128)}


def _decode_text(text: str) -> tuple[Stroke, ...]:
    return tuple(stroke for character in text if (stroke := _decode_character(character)))


def _is_key(parameters: str, final: str) -> bool:
    """Tell whether a CSI sequence is a key. One that ends in R is the cursor's position."""
    return final != "R" and not parameters.strip("0123456789:;")


@lru_cache(maxsize=256)
def _decode_key(parameters: str, final: str) -> tuple[bool, tuple[Stroke, ...]]:
    """Return whether a key's sequence states its phase, and the strokes that it stands for.

    The parameters are `code:shifted:base;modifiers:phase;text`, and any may be left out.
    """
    key_field, state_field, text_field, *_ = f"{parameters};;".split(";")
    code, shifted_code, base_code, *_ = _parse_numbers(key_field)
    modifiers_plus_one, phase_number, *_ = _parse_numbers(state_field)
    text = "".join(map(keynames.printable_character, _parse_numbers(text_field)))

    phase = _PHASES.get(phase_number or 1)
    if phase is None:
        return False, ()
    states_phase = phase_number != 0
    if final == "u" and not code:  # text that belongs to no key, as from an input method
        return states_phase, () if phase is Phase.RELEASE else _decode_text(text)

    if final == "u":
        key = keynames.name_of(code)
    elif final == "~":
        key = keynames.BY_NUMBER.get(code, "")
    else:
        key = keynames.BY_LETTER.get(final, "")
    if not key:
        return states_phase, ()
    stroke = Stroke(
        key,
        text[:1] or None,
        phase,
        Modifier(max(0, modifiers_plus_one - 1) & _MODIFIER_BITS),
        shifted=keynames.printable_character(shifted_code),
        us_key=keynames.name_of(base_code) if len(key) == 1 else "",
        code=f"{code}{final}" if final in "u~" else final,
    )
    return states_phase, (stroke,)


def _parse_numbers(field: str) -> list[int]:
    """Split a field at its colons into at least three numbers, with 0 for each missing one."""
    return [int(number or 0) for number in f"{field}::".split(":")]


@lru_cache(maxsize=64)
def _as_taps(strokes: tuple[Stroke, ...]) -> tuple[Stroke, ...]:
    return tuple(
        stroke._replace(phase=Phase.TAP) for stroke in strokes if stroke.phase is not Phase.RELEASE
    )
