"""The colours to paint with, each under the key that chooses it."""

from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.reactive import var

from tetris_tui.engine.board import GREY
from tetris_tui.ui.drawing.lines import Line
from tetris_tui.ui.drawing.marks import KINDS, OPEN
from tetris_tui.ui.drawing.well import drawing
from tetris_tui.ui.widgets.canvas import Canvas

COLOURS = KINDS + GREY

_WIDTH = 3


class Swatches(Canvas):
    colour = var(GREY, init=False)

    watch_colour = Canvas.show_changes

    @dataclass
    class Chosen(Message):
        colour: str

    def draw(self) -> list[Line]:
        cells = self.look.cells()
        blocks = [it for kind in COLOURS for it in (*drawing(cells, [kind], 2)[0], (OPEN, "text"))]
        names = (
            (f"{it}< ", "accent") if it == self.colour else (it.ljust(_WIDTH), "dim")
            for it in COLOURS
        )
        return [tuple(blocks), tuple(names)]

    def on_click(self, event: events.Click) -> None:
        if event.x // _WIDTH < len(COLOURS):
            self.post_message(self.Chosen(COLOURS[event.x // _WIDTH]))
