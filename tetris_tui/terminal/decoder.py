"""From the bytes that a terminal sends to keys, pastes, the mouse and answers.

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
from tetris_tui.terminal.questions import TerminalReport
from tetris_tui.terminal.strokes import Modifier, Phase, Stroke

MAX_PASTE = 2**20 + 1
"""Characters kept of one paste."""

_ESCAPE_WAIT = 0.02
_SEQUENCE_WAIT = 0.5  # a slow link may cut a sequence or a paste in two

_PASTE_END = "\x1b[201~"
_SEQUENCE = re.compile(
    r"""\x1b(?:
        \[\[(?P<console>[A-E])
      | \[M(?P<old_mouse>[^\x1b]{3})
      | \[(?!M)(?P<parameters>[ -?]{0,64})(?P<final>[@-Z\\-~])
      | O[0-9]?(?P<application>[A-FHMP-S])
      | (?:\][0-9]|P[0-9>$+!]|_G)[ -~]{0,512}(?:\x07|\x1b\\)
    )""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(
    r"\x1b(?:[\]P_]|\[\[|\[M[^\x1b]{0,2}|\[[ -?]{0,64}|O[0-9]?"
    r"|(?:\][0-9]|P[0-9>$+!]|_G)[ -~]{0,512}\x1b?)?\Z"
)
_MOUSE_REPORT = r"<[0-9]{1,3};[0-9]{1,4};[0-9]{1,4}"
_PHASES = {1: Phase.PRESS, 2: Phase.REPEAT, 3: Phase.RELEASE}
_KEYBOARD_FLAGS = re.compile(r"\x1b\[\?([0-9]+)u")
_DISAMBIGUATE_FLAG, _RELEASES_FLAG, _ALL_KEYS_FLAG = 1, 2, 8
_LOCKS = 64
"""The bits for Caps Lock and Num Lock start here."""


class Pasted(NamedTuple):
    text: str


class MouseAction(Enum):
    PRESS = auto()
    RELEASE = auto()
    DRAG = auto()
    WHEEL_UP = auto()
    WHEEL_DOWN = auto()


class Mouse(NamedTuple):
    gesture: MouseAction
    x: int
    y: int
    """From 0, at the top left."""
    button: int
    """1 to 3 from the left, or 0 if the terminal does not say."""


class Focus(Enum):
    GAINED = auto()
    LOST = auto()


Input = Stroke | Pasted | Mouse | Focus | TerminalReport


def _mouse(code: int, column: int, row: int, *, is_release: bool) -> list[Input]:
    """The code is xterm's: two bits of button, three of modifiers, one of motion, then wheels."""
    button = (code + 1) % 4
    if min(column, row) < 1 or not 0 <= code < 128:
        return []
    if code & 64:
        wheel = {1: MouseAction.WHEEL_UP, 2: MouseAction.WHEEL_DOWN}.get(button)
        return [Mouse(wheel, column - 1, row - 1, 0)] if wheel and not is_release else []
    clicking = MouseAction.RELEASE if is_release or not button else MouseAction.PRESS
    return [Mouse(MouseAction.DRAG if code & 32 else clicking, column - 1, row - 1, button)]


def _typed(character: str) -> Stroke | None:
    code = ord(character)
    if name := keynames.of_code(code) if code < 128 or character.isprintable() else "":
        return Stroke(name, keynames.character(code) or None)
    return Stroke(chr(code + 96), modifiers=Modifier.CONTROL) if 1 <= code <= 26 else None


_ASCII_STROKES = {chr(code): _typed(chr(code)) for code in range(128)}


class Decoder:
    def __init__(self, keyboard: Keyboard | None = None) -> None:
        self.keyboard = keyboard or Keyboard()
        self.findings = TerminalReport()
        self.forces_releases: bool | None = None
        """Whether releases are to be expected, where that is not left to the findings."""
        self.has_all_keys_flag = False
        """Whether the terminal has confirmed that it can report all keys as escape sequences."""
        self._sends_text = False
        self._utf8 = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._pending = ""
        self._paste: str | None = None

    @property
    def patience(self) -> float | None:
        """The seconds of silence after which `flush` is due, if anything is unfinished."""
        if self._paste is not None or len(self._pending) > 2 or self._pending == "\x1b[":
            return _SEQUENCE_WAIT
        return _ESCAPE_WAIT if self._pending else REPEAT_WAIT if self.keyboard.is_waiting else None

    def feed(self, data: bytes) -> list[Input]:
        text, self._pending = self._pending + self._utf8.decode(data), ""
        found: list[Input] = []
        at = 0
        while at < len(text):
            if self._paste is not None:
                at = self._read_paste(text, at, found)
            elif text[at] != "\x1b":
                if stroke := _ASCII_STROKES.get(text[at]) or _typed(text[at]):
                    found.append(stroke)
                at += 1
            elif sequence := _SEQUENCE.match(text, at):
                found += self._read_sequence(sequence)
                at = sequence.end()
            elif _UNFINISHED.match(text, at):
                self._pending, at = text[at:], len(text)
            else:
                found.append(Stroke("escape"))
                at += 1
        return self._followed(found)

    def flush(self) -> list[Input]:
        """Give up waiting: a lone Escape is the key, and a paste with no end is over."""
        pending, paste = self._pending, self._paste
        self._pending, self._paste = "", None
        if paste is not None:
            return [*self.keyboard.flush(), Pasted(paste)]
        typed = filter(None, map(_typed, pending if len(pending) <= 2 else ""))
        return [*self.keyboard.flush(), *typed]

    def _followed(self, found: list[Input]) -> list[Input]:
        if Focus.LOST not in found:
            return self.keyboard.follow(found)
        end = len(found) - found[::-1].index(Focus.LOST)
        before = self.keyboard.follow(found[:end])
        self.keyboard.forget()
        return before + self.keyboard.follow(found[end:])

    @property
    def _expects_releases(self) -> bool:
        return not self._sends_text and self.findings.gives_releases(self.forces_releases)

    def _read_paste(self, text: str, at: int, found: list[Input]) -> int:
        end = text.find(_PASTE_END, at)
        is_whole = end >= 0
        if not is_whole:
            end = text.rfind("\x1b", at)
            if end < 0 or not _PASTE_END.startswith(text[end:]):
                end = len(text)
            self._pending = text[end:]
        paste = self._paste or ""
        paste += text[at:end][: MAX_PASTE - len(paste)]
        self._paste = None if is_whole else paste
        if is_whole:
            found.append(Pasted(paste))
        return end + len(_PASTE_END) if is_whole else len(text)

    def _read_sequence(self, sequence: re.Match[str]) -> list[Input]:
        if letter := sequence["console"]:
            return [Stroke(f"f{ord(letter) - 64}")]
        if letter := sequence["application"]:
            if letter in "AB" and self.findings.reports_releases:
                return []  # the wheel: such a terminal sends no key this way
            return [Stroke({**keynames.BY_LETTER, "M": "enter", "R": "f3"}[letter])]
        if report := sequence["old_mouse"]:
            # Past column 95 its bytes are not UTF-8, and the place is lost.
            code, column, row = (ord(it) - 32 for it in report)
            return _mouse(code, column, row, is_release=False) if report.isascii() else []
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
            case str(report), ("M" | "m") as final if re.fullmatch(_MOUSE_REPORT, report):
                code, column, row = map(int, report[1:].split(";"))
                return _mouse(code, column, row, is_release=final == "m")
            case str(parameters), str(final) if final != "R" and not parameters.strip(
                "0123456789:;"
            ):
                return self._read_key(parameters, final)
        if (flags := _KEYBOARD_FLAGS.fullmatch(sequence[0])) and self._follow_flags(int(flags[1])):
            return [Focus.LOST]  # as with another window, the keys that are down get no release
        return self._learn(self.findings.with_answer(sequence[0][1:]))

    def _follow_flags(self, flags: int) -> bool:
        """Note the terminal's keyboard flags, and tell whether they are those for a text field.

        Its answer marks the exact place in the input where keys change their form, however slow
        the link is.
        """
        self.has_all_keys_flag |= bool(flags & _ALL_KEYS_FLAG)
        has_text_flags = flags & (_DISAMBIGUATE_FLAG | _RELEASES_FLAG) == _DISAMBIGUATE_FLAG
        self._sends_text = self.has_all_keys_flag and has_text_flags
        return self._sends_text

    def _read_key(self, parameters: str, final: str) -> list[Input]:
        is_timed, strokes = _strokes(parameters, final)
        found: list[Input] = []
        if is_timed and not self.findings.reports_releases:
            found += self._learn(self.findings._replace(reports_releases=True))
        if self._expects_releases:
            return [*found, *strokes]
        return [*found, *_as_taps(strokes)]

    def _learn(self, findings: TerminalReport) -> list[Input]:
        is_news, self.findings = findings != self.findings, findings
        return [findings] if is_news else []


@lru_cache(maxsize=256)
def _strokes(parameters: str, final: str) -> tuple[bool, tuple[Stroke, ...]]:
    """Whether a key's sequence says which event it is, and what it stands for."""
    (code, shifted, base, *_), (state, event, *_), codes, *_ = [
        [int(number or 0) for number in f"{group}::".split(":")]
        for group in f"{parameters};;".split(";")
    ]
    if (phase := _PHASES.get(event or 1)) is None:
        return False, ()
    text = "".join(map(keynames.character, codes))
    if final == "u" and not code:  # text that belongs to no key, as from an input method
        return bool(event), tuple(filter(None, map(_typed, text * (phase is not Phase.RELEASE))))
    if final == "u":
        key = keynames.of_code(code)
    else:
        key = (
            keynames.BY_NUMBER.get(code, "") if final == "~" else keynames.BY_LETTER.get(final, "")
        )
    stroke = Stroke(
        key,
        text[:1] or None,
        phase,
        Modifier(max(0, state - 1) % _LOCKS),
        shifted=keynames.character(shifted),
        place=keynames.of_code(base) if len(key) == 1 else "",
        code=f"{code}{final}" if final in "u~" else final,
    )
    return bool(event), (stroke,) * bool(key)


@lru_cache(maxsize=64)
def _as_taps(strokes: tuple[Stroke, ...]) -> tuple[Stroke, ...]:
    return tuple(it._replace(phase=Phase.TAP) for it in strokes if it.phase is not Phase.RELEASE)
