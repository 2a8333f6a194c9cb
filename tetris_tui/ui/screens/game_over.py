"""The result of a game, beside its final board."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult

from tetris_tui.engine.game import Outcome
from tetris_tui.formats.text import per_second
from tetris_tui.play.controls import TAPS
from tetris_tui.play.status import Ending
from tetris_tui.rules.modes import MODES, Ranking
from tetris_tui.storage.archive import answer
from tetris_tui.storage.records import Standing
from tetris_tui.training.reviewing import is_reviewable
from tetris_tui.ui import launch
from tetris_tui.ui.keymap import Hint, fixed
from tetris_tui.ui.lines import Line, figure, line
from tetris_tui.ui.readouts import attack_a_minute
from tetris_tui.ui.screens.page import BACK
from tetris_tui.ui.screens.well import WellScreen
from tetris_tui.ui.widgets.canvas import Panel
from tetris_tui.ui.wording import gap_text

_DEAF_SECONDS = 0.5


class GameOver(WellScreen):
    BINDINGS = [
        fixed("enter,r", "again"),
        fixed("w", "watch"),
        fixed("v", "review"),
        fixed("t", "records"),
        fixed("f", "copy_fumen"),
        BACK,
    ]

    def __init__(self, ending: Ending) -> None:
        super().__init__(ending.game, ending.terms.setup.mode.upper())
        self.ending = ending
        self.entry = ending.entry
        self._standing: Standing | None = None

    def on_mount(self) -> None:
        self._opened = self._last_hammered = self.app.time_source()
        self.app.menu_choice.row = self.caption.capitalize()
        self.run_worker(self._await_standing())

    async def _await_standing(self) -> None:
        if self.ending.standing:
            self._standing = await answer(self.ending.standing)
            self.redraw()

    def right(self) -> ComposeResult:
        yield Panel(lambda columns, _: self._draw_result(columns), "result")

    def headline(self) -> Line:
        if match := self.ending.match:
            return (
                line("YOU WIN", "good") if match.winner == match.seat else line("GAME OVER", "bad")
            )
        if self.game.outcome is Outcome.TOPPED_OUT:
            return line("GAME OVER", "bad")
        return line("TIME UP: GOAL REACHED" if self.game.goal.time else "GOAL REACHED", "good")

    def figures(self) -> list[tuple[str, object]]:
        tally = self.game.tally
        figures: list[tuple[str, object]] = [
            ("Pieces", tally.pieces),
            ("Pieces/sec", f"{per_second(tally.pieces, self.game.now):.2f}"),
        ]
        if match := self.ending.match:
            scores = sorted(zip(match.names, match.wins, strict=True), key=lambda it: -it[1])
            pace = ("Attack/minute", attack_a_minute(self.game))
            return [*((name, f"★{wins}") for name, wins in scores), pace, *figures]
        if tally.best_combo:
            figures.append(("Best combo", tally.best_combo))
        if self.ending.faults is not None:
            figures.append(("Finesse faults", self.ending.faults))
        return figures

    def _draw_result(self, columns: int) -> list[Line]:
        clears = dict.fromkeys(("SINGLE", "DOUBLE", "TRIPLE", "TETRIS"), 0)
        clears |= sorted(self.game.tally.clears)
        return [
            self.headline(),
            (),
            *[*self._draw_standing(columns), (), ()][:2],
            (),
            *(figure(label, value, columns) for label, value in self.figures()),
            (),
            *(
                figure(name.capitalize().replace("t-s", "T-s"), n, columns)
                for name, n in clears.items()
            ),
        ]

    def _draw_standing(self, columns: int) -> list[Line]:
        standing, merit = self._standing, self.entry.merit
        if merit is None or (standing and standing.place is None):
            return [line("Not ranked", "dim")]
        if standing is None:
            return []
        is_best = standing.place == 1
        lines = [line("★ PERSONAL BEST", "accent") if is_best else line(f"Your #{standing.place}")]
        if standing.best_before and standing.best_before.merit is not None:
            gain = merit - standing.best_before.merit
            is_timed = MODES[standing.best_before.mode].ranking is Ranking.TIME
            gap = f"{gap_text(-gain)} s" if is_timed else f"{gain:+}"
            label = "Ahead" if gain > 0 else "Behind" if gain else "Level"
            lines.append(figure(label, gap, columns, "good" if gain > 0 else "bad"))
        return lines

    def hints(self) -> Sequence[Hint]:
        is_modern = is_reviewable(self.entry.replay)
        return [
            ("Enter", "rematch" if self.ending.match else "play again"),
            ("W", "replay"),
            ("V" if is_modern else "", "review"),
            ("F" if is_modern else "", "fumen"),
            ("T", "records"),
            ("Q", "menu"),
        ]

    async def takes_key(self, event: events.Key) -> bool:
        """Keys that were meant for the game must not dismiss its result."""
        now = self.app.time_source()
        if self.app.command_for(event.key) in TAPS:
            last, self._last_hammered = self._last_hammered, now
            return now - last < _DEAF_SECONDS
        return now - self._opened < _DEAF_SECONDS

    async def action_again(self) -> None:
        await launch.play(self.app, self.ending.terms.again())

    async def action_watch(self) -> None:
        await launch.watch(self.app, self.entry.replay)

    async def action_review(self) -> None:
        await launch.review(self.app, self.entry.replay)

    async def action_records(self) -> None:
        from tetris_tui.ui.screens.records import RecordsScreen

        await self.app.push_screen(RecordsScreen())

    async def action_copy_fumen(self) -> None:
        from tetris_tui.ui.screens.link import share

        await share(self.app, self.entry.replay)
