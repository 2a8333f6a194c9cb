"""A fumen link: copied to the clipboard, and shown for terminals that do not let us copy."""

import asyncio
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from tetris_tui.engine.game import Game
from tetris_tui.formats import fumen, fumen_games
from tetris_tui.formats.replay import Replay
from tetris_tui.ui.keymap import fixed
from tetris_tui.ui.lines import Line, line
from tetris_tui.ui.screens.page import BACK, Page
from tetris_tui.ui.widgets.canvas import Panel

if TYPE_CHECKING:
    from tetris_tui.ui.app import TetrisApp


def _link(subject: Game | Replay) -> str:
    if isinstance(subject, Game):
        return fumen.link(fumen_games.pages_of_game(subject))
    return fumen.link(fumen_games.pages_of_replay(subject))


async def share(app: "TetrisApp", subject: Game | Replay) -> None:
    try:
        link = await asyncio.to_thread(_link, subject)
    except ValueError as error:
        app.tell(str(error))
    else:
        app.copy_to_clipboard(link)
        await app.push_screen(LinkScreen(link))


class LinkScreen(Page):
    BINDINGS = [
        fixed("up,pageup", "turn(-1)"),
        fixed("down,pagedown", "turn(1)"),
        fixed("enter", "back"),
        BACK,
    ]

    heading = "FUMEN LINK"

    def __init__(self, link: str) -> None:
        super().__init__()
        self._link = link
        self._sheet = 0

    def content(self) -> ComposeResult:
        yield Panel(self._draw, "link")

    def _draw(self, columns: int, rows: int) -> list[Line]:
        size = max(1, columns * (rows - 2))
        sheets = -(-len(self._link) // size)
        self._sheet %= sheets
        text = self._link[self._sheet * size :][:size]
        part = f" Part {self._sheet + 1} of {sheets}: ↓ for more." if sheets > 1 else ""
        return [
            line(f"Copied to the clipboard, if your terminal allows it.{part}", "dim"),
            (),
            *(line(text[at : at + columns]) for at in range(0, len(text), max(1, columns))),
        ]

    def action_turn(self, step: int) -> None:
        self._sheet += step
        self.redraw()
