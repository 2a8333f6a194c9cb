"""A game in progress: its pause, its restart, and what becomes of it when it ends or is left."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from textual import events
from textual.reactive import var

from tetris_tui.engine.game import Game
from tetris_tui.formats.text import per_second
from tetris_tui.play.recording import DAILY, Recording
from tetris_tui.storage.records import Entry
from tetris_tui.ui import launch
from tetris_tui.ui.keymap import Hint, bound, fixed, hint
from tetris_tui.ui.lines import Line, figure, line
from tetris_tui.ui.screens.well import WellScreen
from tetris_tui.ui.wording import gap_text


class PlayScreen(WellScreen):
    BINDINGS = [
        bound("pause"),
        bound("restart"),
        bound("help"),
        bound("menu"),
        bound("copy_fumen"),
        fixed("enter", "resume"),
        fixed("s", "settings"),
    ]

    is_paused = var(False, init=False)
    countdown = var(0, init=False)

    def __init__(self, recording: Recording, *, paused: bool = False) -> None:
        terms = recording.terms
        is_daily = terms.category.startswith(DAILY)
        super().__init__(recording.start, "DAILY SPRINT" if is_daily else terms.setup.mode.upper())
        self.recording = recording
        self._starts_paused = paused
        self._goes_on_when_uncovered = False
        self._best_splits: tuple[int, ...] = ()

    def on_mount(self) -> None:
        self.open()
        self.run_worker(self.look_up())

    def open(self) -> None:
        self.begin(self.recording, paused=self._starts_paused)

    def begin(self, recording: Recording, *, paused: bool = False) -> None:
        self.recording = recording
        self.app.begin(recording, paused=paused)
        if self.is_cramped:
            self.interrupt()
        self.show_state()
        if recording.start.is_over:  # a given board that leaves no room for the first piece
            self.finish()

    async def look_up(self) -> None:
        terms, archive = self.recording.terms, self.app.player.archive
        if best := await archive.best((terms.setup.mode, terms.category)):
            self._best_splits = best.splits

    # What the App tells

    def after_move(self, before: Game, after: Game) -> None:
        if after.tally.pieces != before.tally.pieces:
            self.notes.redraw()
        if visitor := self.app.player.visitor:
            visitor.show(after)
        if after.is_over:
            self.finish()

    def watch_is_paused(self) -> None:
        self.show_state()

    def watch_countdown(self) -> None:
        self.show_state()

    def show_state(self) -> None:
        app = self.app
        self.is_hidden = app.is_paused
        self.board.banner = self.banner()
        self.redraw()
        if app.page is self and (visitor := app.player.visitor):
            mode = self.recording.terms.setup.mode
            visitor.announce(mode, allows_watching=app.player.settings.spectators)
            visitor.show(None if app.is_paused else app.game)

    def banner(self) -> tuple[Line, ...]:
        if self.app.is_paused:
            return (line("PAUSED", "accent"),)
        return (line(str(self.app.countdown), "accent"),) if self.app.countdown else ()

    def draw_notes(self, columns: int) -> Sequence[Line]:
        game, recording = self.game, self.recording
        if not game.rules.previews:
            return ()
        pace = per_second(game.tally.pieces, game.last_lock.at if game.last_lock else 0)
        notes = [figure("PPS", f"{pace:.2f}", columns)]
        if recording.finesse:
            notes.append(figure("FAULTS", recording.finesse.faults, columns))
        if 0 < (done := len(recording.splits)) <= len(self._best_splits):
            gap = recording.splits[-1] - self._best_splits[done - 1]
            notes.append(figure("BEST", gap_text(gap), columns, "bad" if gap > 0 else "good"))
        return notes

    def hints(self) -> Sequence[Hint]:
        settings, rules = self.app.player.settings, self.game.rules
        way_out = [hint(settings, "help", "help"), hint(settings, "menu", "menu")]
        if self.app.is_paused:
            resume, restart = (
                hint(settings, "resume", "pause"),
                hint(settings, "restart", "restart"),
            )
            return [resume, restart, ("S", "settings"), *way_out]
        return [
            hint(settings, "move", "left", "right"),
            hint(settings, "down", "soft_drop"),
            hint(settings, "turn", "rotate", "rotate_ccw", "rotate_180", rules=rules),
            hint(settings, "drop", "hard_drop", rules=rules),
            hint(settings, "hold", "hold", rules=rules),
            hint(settings, "pause", "pause"),
            *way_out,
        ]

    # Keys

    def repeats(self, key: str) -> bool:
        return False

    async def takes_key(self, event: events.Key) -> bool:
        """Between the end of a game and its result screen, keys do nothing."""
        return self.app.game.is_over

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.app.is_paused or action not in ("resume", "settings")

    def interrupt(self) -> None:
        self._goes_on_when_uncovered = False
        if self.app.page is self and not self.app.game.is_over:
            self.app.pause()

    def uncovered(self) -> None:
        if self._goes_on_when_uncovered:
            self._goes_on_when_uncovered = False
            self.action_resume()

    def action_pause(self) -> None:
        self.action_resume() if self.app.is_paused else self.interrupt()

    def action_resume(self) -> None:
        if not self.is_cramped:
            self.app.resume()

    async def action_restart(self) -> None:
        self.discard()
        self.begin(launch.new_recording(self.app, self.recording.terms.again()))

    async def action_menu(self) -> None:
        self.app.menu_choice.row = None
        await launch.menu(self.app)

    async def action_help(self) -> None:
        from tetris_tui.ui.screens.help import HelpScreen

        was_running = self.recording.clock.is_running
        self.interrupt()
        self._goes_on_when_uncovered = was_running
        await self.app.push_screen(HelpScreen(self.recording.terms.setup.mode))

    async def action_settings(self) -> None:
        from tetris_tui.ui.screens.settings import SettingsScreen

        await self.app.push_screen(SettingsScreen())

    async def action_copy_fumen(self) -> None:
        from tetris_tui.ui.screens.link import share

        self.interrupt()
        await share(self.app, self.app.game)

    # The end

    def entry(self) -> Entry:
        return self.recording.entry(self.recording.track(self.app.player.name, self.app.game))

    def discard(self) -> None:
        """The game is not kept. The saved game that it went on from becomes a replay."""
        if self.recording.save_id is not None:
            self.app.player.archive.set_aside(self.recording.save_id)

    def finish(self) -> None:
        from tetris_tui.ui.screens.game_over import GameOver

        app, entry = self.app, self.entry()
        self.recording.clock.stop()
        result = GameOver(app.game, self.recording, entry, app.player.archive.keep(entry))
        self.go_on(partial(app.go, result))

    def go_on(self, leave: Callable[[], Awaitable[None]]) -> None:
        """Change screens in the App's own turn, between two keys, unless the player has left."""
        app = self.app

        async def go() -> None:
            if app.page is self:
                await leave()

        app.call_later(go)

    def leave(self) -> None:
        app = self.app
        if app.recording is self.recording:
            app.stop()
            if not app.game.is_over:
                self.save()
        if visitor := app.player.visitor:
            visitor.announce(None, allows_watching=app.player.settings.spectators)

    @property
    def is_touched(self) -> bool:
        """Whether the player has put anything into this game. If not, it displaces no other."""
        return self.recording.has_new_keys

    def save(self) -> None:
        if self.is_touched or self.recording.save_id is not None:
            self.app.player.archive.save(self.entry())
