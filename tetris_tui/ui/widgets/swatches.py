"""The editor's colours, each above the key that chooses it."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.message import Message
from textual.reactive import var
from textual.widgets import Label

from tetris_tui.engine.board import GREY
from tetris_tui.ui.drawing.marks import KINDS
from tetris_tui.ui.widgets.blocks import Blocks

COLOURS = KINDS + GREY


class Swatches(HorizontalGroup):
    """A row of colours, with a mark at the one that is in use."""

    colour = var(GREY)

    @dataclass
    class Chosen(Message):
        """The player has clicked a colour."""

        colour: str

    def compose(self) -> ComposeResult:
        for colour in COLOURS:
            yield Swatch(colour)

    def watch_colour(self, colour: str) -> None:
        for swatch in self.query(Swatch):
            swatch.mark_chosen(swatch.colour == colour)


class Swatch(VerticalGroup):
    """One block, and the letter of its colour."""

    def __init__(self, colour: str) -> None:
        super().__init__()
        self.colour = colour
        self._letter = Label(colour)

    def compose(self) -> ComposeResult:
        yield Blocks([self.colour])
        yield self._letter

    def mark_chosen(self, is_chosen: bool) -> None:
        self._letter.update(f"{self.colour}<" if is_chosen else self.colour)
        self._letter.set_class(is_chosen, "chosen")

    def on_click(self) -> None:
        self.post_message(Swatches.Chosen(self.colour))
