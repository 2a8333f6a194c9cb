"""A game in progress, of any mode. It shows a session, and passes the player's wishes on to it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import var

from tetris_tui.engine.game import Game
from tetris_tui.play.player import Player
from tetris_tui.play.session import Session
from tetris_tui.play.solo import Solo
from tetris_tui.play.status import Status
from tetris_tui.rules.modes import Kind
from tetris_tui.rules.setup import new_game
from tetris_tui.ui import sizes
from tetris_tui.ui.keymap import bound
from tetris_tui.ui.messages import Back, Go
from tetris_tui.ui.screens.base import BaseScreen
from tetris_tui.ui.text import readouts
from tetris_tui.ui.text.figure_sets import clock_step, figure_set_of
from tetris_tui.ui.text.wording import goal_text
from tetris_tui.ui.widgets.callouts import Caption
from tetris_tui.ui.widgets.game_view import GameView
from tetris_tui.ui.widgets.readout import Readout

if TYPE_CHECKING:
    from tetris_tui.formats.diagram import Diagram
    from tetris_tui.online.client import OnlinePlayer
    from tetris_tui.ui.screens.online.draft_line import DraftLine

_ASIDE_ROWS = 9
_READING_MS = 1000


class PlayScreen(BaseScreen):
    BINDINGS = [
        bound("pause", "pause", "pause"),
        bound("pause", "resume", "resume"),
        Binding("enter", "resume"),
        bound("restart"),
        bound("restart", "restart_from_pause", "restart"),
        bound("undo", "undo_restart"),
        bound("undo", "undo_sudden_restart", "last run"),
        Binding("s", "settings", "settings"),
        bound("copy_fumen"),
        bound("help", "help", "help"),
        bound("menu", "back", "menu"),
        bound("menu", "back_down", "back"),
        bound("menu", "give_up", "give up"),
    ]

    game: var[Game] = var(new_game, init=False)
    status = var(Status(), init=False)

    def __init__(self, player: Player, session: Session) -> None:
        super().__init__(player)
        self.session = session
        self.set_reactive(PlayScreen.game, session.game)
        self.set_reactive(PlayScreen.status, session.status)
        config = session.run.config
        self.smallest = sizes.WHOLE if session.status.match else sizes.SOLO
        self._mode = config.setup.played_as
        self._step = clock_step(figure_set_of(self._mode.name, session.game))
        self._aside = Readout()
        self._draft_line: DraftLine | None = None
        is_practice, is_drill = (
            config.setup.played_as.kind is Kind.PRACTICE,
            config.setup.played_as.kind is Kind.DRILL,
        )
        if is_practice:
            from tetris_tui.ui.screens.play.practice_tools import PracticeTools

            self._aside = PracticeTools(session)
        elif session.status.lesson:
            from tetris_tui.ui.screens.play.lesson_tools import LessonTools

            self._aside = LessonTools(session)
        title = "DAILY SPRINT" if config.is_daily else self._mode.name.upper()
        match = session.status.match
        self.view = GameView(
            session.game,
            self._mode.name,
            Caption(title, goal_text(self._mode, dict(config.setup.options))),
            opponents=len(match.names) - 1 if match else 0,
            aside=(self._aside, _ASIDE_ROWS) if is_drill or is_practice else None,
            has_score=not is_drill,
        )

    def next_frame(self) -> int:
        session, motion = self.session, self.player.settings.motion
        return readouts.next_frame(session.game, session.status, step=self._step, motion=motion)

    def content(self) -> ComposeResult:
        self._show_status()
        yield self.view

    def on_mount(self) -> None:
        is_in_room = self.player.is_online and not self.session.can_pause
        if is_in_room and (player := cast("OnlinePlayer", self.player)).lobby.draft.is_open:
            from tetris_tui.ui.screens.online.draft_line import DraftLine

            self._draft_line = DraftLine(player)
            self.mount(self._draft_line, after="KeyFooter")

    # Values down

    def watch_game(self, old: Game, new: Game) -> None:
        self.view.game = new
        if old.outcome is not new.outcome:
            self._show_status()
            self.refresh_bindings()

    def watch_status(self, old: Status, new: Status) -> None:
        self._show_status()
        has_undo_changed = old.can_undo_restart != new.can_undo_restart and self._starts_suddenly
        if old.is_paused != new.is_paused or old.page != new.page or has_undo_changed:
            self.refresh_bindings()
        if new.ending:
            self.navigate(Go("game-over", {"ending": new.ending}, is_unasked=True))
        elif new.aborted:
            self.navigate(Go("menu" if self.session.can_pause else "room", notice=new.aborted))

    def on_screen_resume(self) -> None:
        self._show_status()  # the player's keys may have changed

    def _show_status(self) -> None:
        game, status, view = self.game, self.status, self.view
        settings, can_hold = self.player.settings, self.app.reports_releases
        is_between_tries = status.lesson is not None and status.lesson.is_banner
        view.is_hidden = status.is_hidden or (is_between_tries and not game.last_lock)
        view.board.banner = readouts.banner(game, status, settings)
        view.board.outline = frozenset() if status.is_hidden else status.outline
        view.board.target = status.target
        view.board.count = status.countdown
        view.measures, view.rivals = readouts.measures(game, status), status.rivals
        if match := status.match:
            view.caption.title = match.names[match.seat]
            view.caption.mark = f"★{match.wins[match.seat]}/{match.rounds}"
        elif status.lesson:
            self._aside.entries = readouts.lesson_advice(status, settings, can_hold=can_hold)
        elif status.drill:
            self._aside.entries = readouts.drill_advice(status.drill, settings, can_hold=can_hold)
        else:
            self._aside.entries = readouts.advice(status, settings, can_hold=can_hold)

    # Keys

    def take_as_text(self, key: events.Key, *, is_move: bool) -> bool:
        return self._draft_line is not None and self._draft_line.take(key, is_move=is_move)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        status = self.status
        if status.ending or status.aborted or not self.session.can_pause:
            return action == "give_up" and not (status.ending or status.aborted)
        return {
            "give_up": False,
            "back": not (self._is_on_top or self._drawing),
            "back_down": bool(self._is_on_top or self._drawing),
            "pause": not status.is_paused,
            "restart": not status.is_paused,
            "resume": status.is_paused,
            "restart_from_pause": status.is_paused,
            "settings": status.is_paused,
            "undo_restart": status.can_undo_restart and not self._starts_suddenly,
            "undo_sudden_restart": status.can_undo_restart and self._starts_suddenly,
            "copy_fumen": not status.drill,
        }.get(action, True)

    @property
    def _starts_suddenly(self) -> bool:
        """Whether the countdown is too short to read how to undo a restart. The footer says it."""
        return self.player.settings.countdown_ms < _READING_MS

    @property
    def _is_on_top(self) -> bool:
        """Of a review or a replay. Textual's default screen is at the bottom."""
        return self in self.app.screen_stack[2:]

    @property
    def _drawing(self) -> "Diagram | None":
        """The editor's position, if this is practice that was begun from it."""
        if self.session.run.config.setup.played_as.kind is not Kind.PRACTICE:
            return None
        from tetris_tui.play.practice import Practice

        practice = self.session.part(Practice)
        return practice.drawing if practice else None

    @property
    def steered(self) -> Session | None:
        status = self.session.status
        is_stuck = self.session.game.is_over and status.match is None
        return None if status.is_paused or is_stuck else self.session

    def interrupt(self) -> None:
        self.session.pause()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.view.board and self.status.is_paused:
            self.session.resume()

    def action_pause(self) -> None:
        self.session.pause()

    def action_resume(self) -> None:
        self.session.resume()

    def action_restart(self) -> None:
        if (restarter := self.session.restarter) is None:
            return
        if restarter.warning:
            self._ask("Restart?", restarter.warning, "restart", restarter.restart)
        else:
            restarter.restart()

    action_restart_from_pause = action_restart

    def action_undo_restart(self) -> None:
        if solo := self.session.part(Solo):
            solo.undo_restart()

    action_undo_sudden_restart = action_undo_restart

    def action_settings(self) -> None:
        self.open("settings")

    def action_help(self) -> None:
        from tetris_tui.ui.dialogs.help import HelpDialog

        go_on, settings = self._pause_for_now(), self.player.settings
        options = dict(self.session.run.config.setup.options)
        page = HelpDialog.for_mode(self._mode, options, settings, self.key_support)
        self.app.push_screen(page, lambda _: go_on())

    async def action_copy_fumen(self) -> None:
        from tetris_tui.ui.dialogs.link import share

        self.session.pause()
        await share(self.app, self.player, self.game)

    async def action_back(self) -> None:
        if drawing := self._drawing:
            self.go("editor", diagram=drawing, rules=self.game.rules.name, is_only_copy=True)
            return
        if self._is_on_top:
            self.navigate(Back())
            return
        if self.status.lesson and sizes.holds(self.app.size, sizes.WHOLE):
            self.go("train", drill=self._mode.name, topic=self.session.run.config.topic)
            return
        is_saved = self.session.run.is_begun and not self.status.drill
        leave = partial(self.go, "menu", row="continue" if is_saved else self._mode.name)
        if (drill := self.status.drill) and (drill.hits or drill.misses):
            self._ask("Leave the drill?", "Its tally is not kept.", "leave", leave)
        else:
            leave()

    action_back_down = action_back

    def action_give_up(self) -> None:
        cost = "You lose the match, and leave the room. The game is not paused."
        self._ask("Give up?", cost, "give up", partial(self.go, "lobby"))

    def _ask(self, question: str, cost: str, verb: str, then: Callable[[], None]) -> None:
        from tetris_tui.ui.dialogs.confirm import Confirm

        go_on = self._pause_for_now()
        self.app.push_screen(Confirm(question, cost, verb), lambda yes: then() if yes else go_on())

    def _pause_for_now(self) -> Callable[[], None]:
        """Returns the function that puts things back as they were."""
        was_running = self.session.can_pause and not self.status.is_paused
        self.session.pause()
        return self.session.resume if was_running else lambda: None
