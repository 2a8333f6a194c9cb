"""What a terminal would show, read with pyte."""

import re

import pyte

# pyte would print the tail of the keyboard protocol's sequences, and a hyperlink's address.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>?=][0-9]*[uq]|\x1b\]8;[^\x1b]*\x1b\\")
_WELL_ROW = re.compile(r"[▐█|]((?:[ ·.▁▏▕░:\-\[\]]{2}){10})[▌|]")
_WELL_LINES = slice(2, 22)
_CELL_MARKS = {"▁": "#", "[": "#", "▏": ":", "░": ":", ":": ":"}

_OFF_IN_A_SHELL = (1049, 1004, 2004, 1000, 1002, 1006)
"""The modes for the alternate screen, focus reports, marked pastes and the mouse."""
_ON_IN_A_SHELL = (25, 7)
"""The modes that show the cursor and wrap lines."""


class Display:
    """A terminal's screen, with helpers that read the game from it."""

    def __init__(self, columns=80, rows=24):
        self.output = b""
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)

    def take(self, data):
        """Show these bytes of a program's output."""
        self.output += data
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))

    @property
    def lines(self):
        """The text of each row. pyte's own `display` is too slow for tests that poll it."""
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return ["".join([row[x].data for x in range(self.screen.columns)]) for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def well(self):
        """The 20 rows of the first well at 80x24, top first: # a block, : a ghost, . empty."""
        return [_read_well_row(line) for line in self.lines[_WELL_LINES]]

    @property
    def ghost_columns(self):
        return sorted({x for row in self.well for x, mark in enumerate(row) if mark == ":"})

    def figure(self, label):
        """Return the word that follows a label, such as SCORE, or None if it is not shown."""
        found = re.search(rf"{label} +(\S+)", self.text)
        return found[1] if found else None

    def keys_for_click(self, words):
        """Return what a terminal sends for a click on these words."""
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        place = f"{line.index(words) + 1};{y + 1}"
        return f"\x1b[<0;{place}M\x1b[<0;{place}m"

    @property
    def seconds(self):
        """The time on the game's clock, which in a match stands between the wells."""
        found = re.search(r"(?:TIME +|\A.{30,45}? )(\d+):(\d\d)", self.text)
        return int(found[1]) * 60 + int(found[2]) if found else 0

    def colours(self):
        """Return the colours of all the blocks on the screen."""
        cells = (cell for row in self.screen.buffer.values() for cell in row.values())
        return {cell.fg if cell.reverse else cell.bg for cell in cells if cell.data == "▁"}

    @property
    def is_restored(self):
        """Whether every mode that was switched is back as a shell wants it."""
        if any(self._last_switch(mode) == "on" for mode in _OFF_IN_A_SHELL):
            return False
        if any(self._last_switch(mode) == "off" for mode in _ON_IN_A_SHELL):
            return False
        # The keyboard protocol is a stack, and each push needs its pop.
        return self.output.count(b"\x1b[>31u") == self.output.count(b"\x1b[<u")

    def _last_switch(self, mode):
        """Return "on" or "off" for how a mode was last set, or None if it never was."""
        last_on = self.output.rfind(b"\x1b[?%dh" % mode)
        last_off = self.output.rfind(b"\x1b[?%dl" % mode)
        if last_on == last_off:
            return None
        return "on" if last_on > last_off else "off"


def _read_well_row(line):
    found = _WELL_ROW.search(line)
    if not found:
        return ""
    left_halves = found[1][::2]  # a cell is two characters wide
    return "".join(_CELL_MARKS.get(character, ".") for character in left_halves)
