"""The bot's review of a game: its worth over time, and the costliest placements."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import closing
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from tetris_tui.bot.process import BotError
from tetris_tui.engine.board import GREY
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Piece
from tetris_tui.formats.replay import Replay
from tetris_tui.formats.text import clock_text, plural
from tetris_tui.play.terms import Terms
from tetris_tui.rules.setup import Setup
from tetris_tui.training.review import Verdict, costliest, judge
from tetris_tui.ui import launch
from tetris_tui.ui.keymap import Hint
from tetris_tui.ui.lines import Line, centred, line, paragraph, side_by_side
from tetris_tui.ui.picture import mark, padded, well, well_size
from tetris_tui.ui.plot import plot
from tetris_tui.ui.screens.page import ListPage
from tetris_tui.ui.widgets.canvas import Panel
from tetris_tui.ui.widgets.choices import Row


class ReviewScreen(ListPage):
    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._replay = replay
        self._turns: list[tuple[Game, Game]] = []
        self._verdicts: list[Verdict] = []
        self._worst: list[Verdict] | None = None
        self._problem = ""

    def on_mount(self) -> None:
        self.run_worker(self._review())  # closing the screen cancels it

    async def _review(self) -> None:
        self._turns = await asyncio.to_thread(lambda: list(self._replay.turns()))
        try:
            with closing(self.app.player.bot_pool.hire()) as process:
                for before, after in self._turns:
                    verdict = await process.run(judge, before, after, self._replay.setup.mode)
                    self._verdicts.append(verdict)
                    self.redraw()
        except BotError as error:
            self._problem = str(error)
        else:
            self._worst = costliest(self._verdicts)
        self.redraw()

    def content(self) -> ComposeResult:
        with Horizontal(id="review"):
            with Vertical(id="findings"):
                yield Panel(self._draw_worth, "worth")
                yield self.choices
            yield Panel(self._draw_wells, "wells")

    @property
    def _chosen(self) -> Verdict | None:
        row = self.choices.current
        return row.key if row and isinstance(row.key, Verdict) else None

    def rows(self) -> Sequence[Row]:
        if self._worst is None:
            return []
        rows = [Row("Costliest placements" if self._worst else "Nothing to fault.")]
        for it in self._worst:
            words = f"Piece {it.number} at {clock_text(it.at)}, cost {it.cost:.1f}"
            rows += [Row(words, choose=partial(self._practise, it), key=it), Row(f"  {it.reason}")]
        return rows

    def _draw_worth(self, columns: int, rows: int) -> list[Line]:
        marked = {self._chosen.number - 1} if self._chosen else set()
        worths = [verdict.worth for verdict in self._verdicts]
        return [
            line("REVIEW", "accent"),
            line(f"Worth over {plural(len(worths), 'piece')}", "dim"),
            *plot(worths, columns, rows - 3, "{:.0f}".format, marked),
        ]

    def _draw_wells(self, columns: int, rows: int) -> list[Line]:
        if verdict := self._chosen:
            game = self._turns[verdict.number - 1][0]
            width = well_size(game.rules, 1)[0]
            sides = (("PLAYED", "bad", verdict.played), ("BETTER", "good", verdict.better))
            return side_by_side(
                (
                    [centred(line(f"{name}: {piece.kind}", role), width), *self._well(game, piece)],
                    width + 1,
                )
                for name, role, piece in sides
            )
        if self._worst is not None:
            return []
        done, total, length = len(self._verdicts), max(1, len(self._turns)), columns - 4
        bar = (
            ("█" * (length * done // total), "accent"),
            ("·" * (length - length * done // total), "dim"),
        )
        status = paragraph(self._problem, length, "bad") or [
            line(f"Piece {done} of {total}", "dim"),
            bar,
        ]
        return [*[()] * (rows // 2 - 2), *status]

    def _well(self, game: Game, piece: Piece) -> list[Line]:
        rubble = [re.sub("[A-Z]", GREY, row) for row in game.board.rows]
        rows = padded(rubble, game.rules)
        mark(rows, piece.cells, piece.kind)
        return well(self.app.look, game.rules, rows)[1:]

    def hints(self) -> Sequence[Hint]:
        if not self._worst:
            return [("Esc", "cancel" if self._worst is None else "back")]
        return [("↑ ↓", "choose"), ("Enter", "practise from here"), ("Esc", "back")]

    async def _practise(self, verdict: Verdict) -> None:
        game = self._turns[verdict.number - 1][0]
        queue = (game.piece.kind if game.piece else "") + game.queue
        setup = Setup.of("practice", queue=queue, board=game.board.rows[::-1], hold=game.hold or "")
        await launch.play(self.app, Terms.of(setup))
