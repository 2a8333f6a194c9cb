"""A game in progress: its pause, its restart, and what becomes of it when it ends or is left."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.reactive import var

from tetris_tui.engine.game import Game
from tetris_tui.formats import fumen
from tetris_tui.formats.text import printable
from tetris_tui.play.hints import Hints
from tetris_tui.play.practice import Practice
from tetris_tui.play.session import Session
from tetris_tui.play.status import Ending, Status
from tetris_tui.ui import launch, readouts
from tetris_tui.ui.keymap import Hint, bound, fixed, hint, keystrokes
from tetris_tui.ui.lines import Line, figure, line, paragraph
from tetris_tui.ui.screens.game_over import GameOver
from tetris_tui.ui.screens.prompt import Prompt
from tetris_tui.ui.screens.well import WellScreen
from tetris_tui.ui.widgets.canvas import Panel
from tetris_tui.ui.widgets.rivals import RivalsWidget


class PlayScreen(WellScreen):
    BINDINGS = [
        *map(bound, ("pause", "restart", "help", "menu", "copy_fumen")),
        *map(bound, ("undo", "redo", "hint", "queue")),
        bound("previous_page", "turn_page(-1)"),
        bound("next_page", "turn_page(1)"),
        fixed("enter", "resume"),
        fixed("s", "settings"),
    ]

    status = var(Status(), init=False)

    def __init__(self, session: Session) -> None:
        session.open()
        terms = session.loop.terms
        caption = "DAILY SPRINT" if terms.is_daily else terms.setup.mode.upper()
        super().__init__(session.game, caption)
        self.session = session
        self._practice = session.part(Practice)
        self.set_class(bool(self._practice), "practice")
        self.rivals = RivalsWidget(self.game.rules) if session.status.match else None
        self._goes_on_when_uncovered = False

    def left(self) -> ComposeResult:
        if self.session.status.drill:
            yield Panel(self._draw_tally, "tally")
            return
        yield from super().left()
        if self._practice:
            yield Panel(self._draw_aside, "aside")

    def right(self) -> ComposeResult:
        if self.session.status.drill:
            yield Panel(self._draw_advice, "result")
        else:
            yield from super().right()

    def watch_game(self, before: Game, after: Game) -> None:
        if after.tally.pieces != before.tally.pieces or after.is_over != before.is_over:
            self._show_status()
        if visitor := self.app.player.visitor:
            visitor.show(None if self.is_hidden else after)

    def watch_status(self, status: Status) -> None:
        self._show_status()
        if visitor := self.app.player.visitor:
            mode = self.session.loop.terms.setup.mode
            visitor.announce(mode, allows_watching=self.app.player.settings.spectators)
            visitor.show(None if status.is_paused else self.game)
        if status.aborted:
            self.app.tell(status.aborted)
            self.go_on(self.after_abort)
        elif status.ending:
            self.go_on(partial(self.app.go, self.result(status.ending)))

    def result(self, ending: Ending) -> GameOver:
        return GameOver(ending)

    async def after_abort(self) -> None:
        await launch.menu(self.app)

    def _show_status(self) -> None:
        status = self.status
        self.is_hidden = status.is_paused
        self.board.banner = readouts.banner(self.game, status, self.app.player.settings)
        self.board.outline = status.outline
        if isinstance(self.rivals, RivalsWidget):
            self.rivals.show(status.rivals, is_hidden=status.is_paused)
        self.redraw()

    def draw_notes(self, columns: int) -> Sequence[Line]:
        figures = readouts.pace(self.game, self.status)
        return [figure(label, value, columns, role) for label, value, role in figures]

    def _draw_aside(self, columns: int, rows: int) -> list[Line]:
        if (keys := self.status.hint) is None:
            return paragraph(printable(self.status.comment[: columns * rows]), columns, "dim")
        words = keystrokes(self.app.player.settings, keys, can_hold=self.app.reports_releases)
        return [line("HINT", "dim"), *paragraph(words or "Thinking…", columns, "accent")]

    def _draw_tally(self, columns: int, rows: int) -> Sequence[Line]:
        lines = [line(self.caption, "accent")]
        for label, count in zip(
            ("RIGHT", "FAULTS", "STREAK"), self.status.drill or (), strict=False
        ):
            lines += [(), figure(label, count, columns)]
        return lines

    def _draw_advice(self, columns: int, rows: int) -> Sequence[Line]:
        if not (drill := self.status.drill) or not drill.fault:
            return paragraph("Drop the piece on the outline, with the fewest keys.", columns, "dim")
        app = self.app
        keys = keystrokes(app.player.settings, drill.shortest, can_hold=app.reports_releases)
        return [
            line("FAULT", "bad"),
            line(drill.fault),
            (),
            line("The shortest keys:", "dim"),
            *paragraph(keys or "None: just drop it", columns, "accent"),
        ]

    def hints(self) -> Sequence[Hint]:
        settings, rules = self.app.player.settings, self.game.rules
        way_out = [hint(settings, "help", "help"), hint(settings, "menu", "menu")]
        if self.status.is_paused:
            resume, restart = (
                hint(settings, "resume", "pause"),
                hint(settings, "restart", "restart"),
            )
            return [resume, restart, ("S", "settings"), *way_out]
        move, down, turn, drop, *rest = [
            hint(settings, "move", "left", "right"),
            hint(settings, "down", "soft_drop"),
            hint(settings, "turn", "rotate", "rotate_ccw", "rotate_180", rules=rules),
            hint(settings, "drop", "hard_drop", rules=rules),
            hint(settings, "hold", "hold", rules=rules),
            hint(settings, "pause", "pause"),
        ]
        if not self._practice:
            return [move, down, turn, drop, *rest, *way_out]
        own = [hint(settings, command, command) for command in ("undo", "hint", "queue")]
        return [move, turn, drop, *own, *way_out]

    # Keys

    def repeats(self, key: str) -> bool:
        return False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.status.ending:
            return False
        if action in ("undo", "redo", "hint", "queue", "turn_page"):
            return bool(self._practice) and not self.status.is_paused
        return self.status.is_paused or action not in ("resume", "settings")

    def interrupt(self) -> None:
        self._goes_on_when_uncovered = False
        self.session.pause()

    def uncovered(self) -> None:
        if self._goes_on_when_uncovered:
            self._goes_on_when_uncovered = False
            self.action_resume()

    def action_pause(self) -> None:
        self.action_resume() if self.status.is_paused else self.interrupt()

    def action_resume(self) -> None:
        if not self.is_cramped:
            self.session.resume()

    def action_restart(self) -> None:
        if restarter := self.session.restarter:
            restarter.restart()

    def action_undo(self) -> None:
        if self._practice:
            self._practice.undo()

    def action_redo(self) -> None:
        if self._practice:
            self._practice.redo()

    def action_turn_page(self, step: int) -> None:
        if self._practice:
            self._practice.turn_page(step)

    def action_hint(self) -> None:
        if hints := self.session.part(Hints):
            hints.ask()

    async def action_queue(self) -> None:
        about = "The next pieces, starting with the one in play, such as TSZ."
        if self._practice:
            await self.app.push_screen(Prompt("QUEUE", about, self._practice.choose_queue))

    async def paste(self, text: str) -> None:
        try:
            if self._practice:
                self._practice.open_page(await asyncio.to_thread(fumen.decode, text), 0)
        except ValueError as error:
            self.app.tell(str(error))

    async def action_menu(self) -> None:
        self.app.menu_choice.row = None
        await launch.menu(self.app)

    async def action_help(self) -> None:
        from tetris_tui.ui.screens.help import HelpScreen

        was_running = not self.status.is_paused
        self.interrupt()
        self._goes_on_when_uncovered = was_running
        await self.app.push_screen(HelpScreen(self.session.loop.terms.setup.mode))

    async def action_settings(self) -> None:
        from tetris_tui.ui.screens.settings import SettingsScreen

        await self.app.push_screen(SettingsScreen())

    async def action_copy_fumen(self) -> None:
        from tetris_tui.ui.screens.link import share

        self.interrupt()
        await share(self.app, self.app.game)

    def go_on(self, leave: Callable[[], Awaitable[None]]) -> None:
        """Change screens in the App's own turn, between two keys, unless the player has left."""
        app = self.app

        async def go() -> None:
            if app.page is self:
                await leave()

        app.call_later(go)

    def leave(self) -> None:
        if visitor := self.app.player.visitor:
            visitor.announce(None, allows_watching=self.app.player.settings.spectators)
