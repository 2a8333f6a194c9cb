"""The shipped path, from bytes through the driver to bytes, with no Pilot."""

import asyncio
import re

from tests.support.display import Display
from tests.support.sessions import eventually, new_player
from tests.support.terminal import LEFT
from tests.support.waiting import paint_due_frames
from tests.ui.driving import playing
from tetris_tui.terminal.capabilities import Capabilities
from tetris_tui.ui.app import TetrisApp
from tetris_tui.ui.widgets.board import BoardWidget


class Loopback(Display):
    """A transport whose far end is pyte."""

    share = None
    size = (80, 24)
    send = Display.take

    def open(self, driver):
        self.driver = driver

    def close(self):
        self.driver = None


async def test_a_move_paints_only_the_rows_of_the_piece_and_its_ghost_and_at_once(monkeypatch):
    terminal = Loopback()
    opening = playing("marathon", "O")
    app = TetrisApp(new_player(), opening, capabilities=Capabilities(), transport=terminal)
    run = asyncio.ensure_future(app.run_async())
    await eventually(lambda: "menu" in terminal.text and not app.screen._layout_required)
    await paint_due_frames(app)

    refreshed = []
    monkeypatch.setattr(BoardWidget, "refresh", lambda *args, **_: refreshed.append(args))
    terminal.output = b""
    terminal.driver.feed(LEFT.encode())
    await eventually(lambda: terminal.ghost_columns == [3, 4])
    assert refreshed == []
    assert terminal.output.decode().count("▁") == 2 * 2  # only the two cells that it enters
    painted_rows = {int(row) - 1 for row in re.findall(rb"\x1b\[(\d+);\d+H", terminal.output)}
    assert painted_rows == {1, 2, 20, 21}
    app.exit()
    await run
