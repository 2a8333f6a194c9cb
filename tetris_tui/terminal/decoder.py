"""From the bytes that a terminal sends to keys, pastes, the mouse and reports.

Textual's own parser raises on key releases and on bytes that are not UTF-8, takes 100 ms over
Escape, and merges Escape with the next key. This one accepts any bytes, in bounded memory.
"""

import codecs
import re
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from tetris_tui.terminal import keynames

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
_EVENT_TYPES_FLAG = 2


class Phase(IntEnum):
    PRESS = 1
    REPEAT = 2
    RELEASE = 3


class Stroke(NamedTuple):
    name: str
    text: str | None = None
    phase: Phase = Phase.PRESS


class Pasted(NamedTuple):
    text: str


class Gesture(Enum):
    PRESS = auto()
    RELEASE = auto()
    DRAG = auto()
    WHEEL_UP = auto()
    WHEEL_DOWN = auto()


class Mouse(NamedTuple):
    gesture: Gesture
    x: int
    y: int
    """From 0, at the top left."""
    button: int
    """1 to 3 from the left, or 0 if the terminal does not say."""


class Report(Enum):
    FOCUS = auto()
    BLUR = auto()
    RELEASES = auto()
    """The terminal will say when a key is let go."""


Input = Stroke | Pasted | Mouse | Report


def _mouse(code: int, column: int, row: int, *, is_release: bool) -> list[Input]:
    """The code is xterm's: two bits of button, three of modifiers, one of motion, then wheels."""
    button = (code + 1) % 4
    if min(column, row) < 1 or not 0 <= code < 128:
        return []
    if code & 64:
        wheel = {1: Gesture.WHEEL_UP, 2: Gesture.WHEEL_DOWN}.get(button)
        return [Mouse(wheel, column - 1, row - 1, 0)] if wheel and not is_release else []
    clicking = Gesture.RELEASE if is_release or not button else Gesture.PRESS
    return [Mouse(Gesture.DRAG if code & 32 else clicking, column - 1, row - 1, button)]


def _typed(character: str) -> Stroke | None:
    name = keynames.of_character(character)
    return Stroke(name, character if character.isprintable() else None) if name else None


_ASCII_STROKES = {chr(code): _typed(chr(code)) for code in range(128)}


class Decoder:
    def __init__(self) -> None:
        self.reports_releases = False
        self._utf8 = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._pending = ""
        self._paste: str | None = None
        # By key code, because a key can be pressed under one name and let go under another.
        self._held: dict[tuple[str, int], str] = {}

    @property
    def patience(self) -> float | None:
        """The seconds of silence after which `flush` is due, if anything is unfinished."""
        if self._paste is not None or len(self._pending) > 2 or self._pending == "\x1b[":
            return _SEQUENCE_WAIT
        return _ESCAPE_WAIT if self._pending else None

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
        return found

    def flush(self) -> list[Input]:
        """Give up waiting: a lone Escape is the key, and a paste with no end is over."""
        pending, paste = self._pending, self._paste
        self._pending, self._paste = "", None
        if paste is not None:
            return [Pasted(paste)]
        return [stroke for it in pending if (stroke := _typed(it))] if len(pending) <= 2 else []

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
            return [Stroke({**keynames.BY_LETTER, "M": "enter", "R": "f3"}[letter])]
        if report := sequence["old_mouse"]:
            # Past column 95 its bytes are not UTF-8, and the place is lost.
            code, column, row = (ord(it) - 32 for it in report)
            return _mouse(code, column, row, is_release=False) if report.isascii() else []
        match sequence["parameters"], sequence["final"]:
            case "", "I":
                return [Report.FOCUS]
            case "", "O":
                self._held.clear()
                return [Report.BLUR]
            case "", "Z":
                return [Stroke("shift+tab")]
            case "", ("a" | "b" | "c" | "d") as letter:  # rxvt
                return [Stroke(f"shift+{keynames.BY_LETTER[letter.upper()]}")]
            case "200", "~":
                self._paste = ""
            case str(report), ("M" | "m") as final if re.fullmatch(_MOUSE_REPORT, report):
                code, column, row = map(int, report[1:].split(";"))
                return _mouse(code, column, row, is_release=final == "m")
            case str(flags), "u" if re.fullmatch(r"\?[0-9]+", flags):
                return self._learn_releases() if int(flags[1:]) & _EVENT_TYPES_FLAG else []
            case str(parameters), str(final) if not parameters.strip("0123456789:;"):
                return self._read_key(parameters, final)
        return []

    def _read_key(self, parameters: str, final: str) -> list[Input]:
        keys, state, text, *_ = [
            [int(number or 0) for number in f"{group}::".split(":")]
            for group in f"{parameters};;".split(";")
        ]
        modifiers, event = max(0, state[0] - 1), state[1]
        if event > Phase.RELEASE:
            return []
        phase = Phase(event or 1)
        found = self._learn_releases() if event else []

        if final == "u":
            name = keynames.of_code(keys[0], keys[1], keys[2], modifiers)
        elif final == "~":
            name = keynames.BY_NUMBER.get(keys[0])
        else:
            name = keynames.BY_LETTER.get(final)
        if name is None:
            return found
        if final != "u" and modifiers & keynames.SHIFT and not self.reports_releases:
            name = f"shift+{name}"

        key = (final, keys[0] if final in "u~" else 0)
        if phase is Phase.RELEASE:
            name = self._held.pop(key, name)
        elif self.reports_releases and len(self._held) < 64:
            self._held[key] = self._held.get(key, name) if phase is Phase.REPEAT else name
        typed = chr(text[0]) if 0 < text[0] < 0x110000 else name if len(name) == 1 else "\0"
        return [*found, Stroke(name, typed if typed.isprintable() else None, phase)]

    def _learn_releases(self) -> list[Input]:
        is_news, self.reports_releases = not self.reports_releases, True
        return [Report.RELEASES] if is_news else []
