"""What a terminal would show, read with pyte."""

import re

import pyte

# pyte would print the tail of the keyboard protocol's sequences, and a hyperlink's address.
_KEYBOARD = re.compile(rb"\x1b\[[<>?=][0-9]*[uq]|\x1b\]8;[^\x1b]*\x1b\\")
_WELL_ROW = re.compile(r"[▐█|]((?:[ ·.▁▏▕░:\-\[\]]{2}){10})[▌|]")


class Display:
    def __init__(self, columns=80, rows=24):
        self.output = b""
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)

    def take(self, data):
        self.output += data
        self._stream.feed(_KEYBOARD.sub(b"", data))

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def well(self):
        """The 20 rows of the first well at 80x24, top first: # a block, : a ghost, . empty."""
        marks = {"▁": "#", "[": "#", "▏": ":", "░": ":", ":": ":"}
        rows = (_WELL_ROW.search(line) for line in self.screen.display[2:22])
        return ["".join(marks.get(it, ".") for it in row[1][::2]) if row else "" for row in rows]

    @property
    def ghost_columns(self):
        return sorted({x for row in self.well for x, mark in enumerate(row) if mark == ":"})

    def figure(self, label):
        found = re.search(rf"{label} +(\S+)", self.text)
        return found and found[1]

    def clicking(self, words):
        """What a terminal sends for a click on these words."""
        y, line = next((y, line) for y, line in enumerate(self.screen.display) if words in line)
        return "".join(f"\x1b[<0;{line.index(words) + 1};{y + 1}{final}" for final in "Mm")

    @property
    def seconds(self):
        """On the game's clock, which in a match is between the wells."""
        found = re.search(r"(?:TIME +|\A.{30,45}? )(\d+):(\d\d)", self.text)
        return int(found[1]) * 60 + int(found[2]) if found else 0

    def colours(self):
        cells = (cell for row in self.screen.buffer.values() for cell in row.values())
        return {cell.fg if cell.reverse else cell.bg for cell in cells if cell.data == "▁"}

    @property
    def is_restored(self):
        """Whether every mode that was switched is back as a shell wants it."""
        output = self.output
        is_off = [
            output.rfind(b"\x1b[?%dl" % mode) >= output.rfind(b"\x1b[?%dh" % mode)
            for mode in (1049, 1004, 2004, 1000, 1002, 1006)
        ]
        is_on = [
            output.rfind(b"\x1b[?%dh" % mode) >= output.rfind(b"\x1b[?%dl" % mode)
            for mode in (25, 7)
        ]
        return all(is_off + is_on) and output.count(b"\x1b[>31u") == output.count(b"\x1b[<u")
