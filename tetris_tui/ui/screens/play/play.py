"""A game in progress, of any mode. It shows a session, and passes the player's wishes on to it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import var

from tetris_tui.play.player import Player
from tetris_tui.play.session import Session
from tetris_tui.play.solo import SoloSession
from tetris_tui.play.status import (
    DrillState,
    FinesseState,
    MatchState,
    Opponent,
    PracticeState,
    SoloState,
    Status,
)
from tetris_tui.rules.modes import Kind
from tetris_tui.storage.drills import LOOP_ITEM
from tetris_tui.ui import sizes
from tetris_tui.ui.destinations import (
    ToEditor,
    ToGameOver,
    ToLobby,
    ToMenu,
    ToRoom,
    ToSettings,
    ToTrain,
)
from tetris_tui.ui.drawing.layout import smallest_window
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
    from tetris_tui.ui.screens.online.chat import DraftLine
    from tetris_tui.ui.screens.play.drill_tools import DrillTools
    from tetris_tui.ui.screens.play.first_game import FirstGameTips

_SIDE_PANEL_ROWS = 9
_READING_MS = 1000


class PlayScreen(BaseScreen):
    """The screen of a running game. The App sets its `status`, and the `game` of its `view`."""

    # A command has two bindings where the footer shows it at some times only, or in other words.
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

    repeats_keys = False

    status = var(Status(), init=False)

    def __init__(self, player: Player, session: Session) -> None:
        super().__init__(player)
        self.session = session
        self.set_reactive(PlayScreen.status, session.status)
        config = session.run.config
        self._mode = config.setup.played_as
        self._clock_step = clock_step(figure_set_of(self._mode.name, session.game))
        self._side_panel = _side_panel_for(session)
        self._draft_line: DraftLine | None = None
        self._tips: FirstGameTips | None = None
        least = sizes.WHOLE if self._opponents else sizes.SOLO
        self.smallest = smallest_window(session.game.rules, least)
        title = "DAILY SPRINT" if config.is_daily else self._mode.title.upper()
        self.view = GameView(
            session.game,
            self._mode.name,
            Caption(title, goal_text(self._mode, dict(config.setup.options))),
            opponents=len(self._opponents),
            aside=(self._side_panel, _SIDE_PANEL_ROWS) if self._side_panel else None,
            has_score=self._mode.kind is not Kind.DRILL,
        )

    def content(self) -> ComposeResult:
        self._show_status()
        yield self.view

    def on_mount(self) -> None:
        if self.player.is_online and not self.session.can_pause:  # a match in a room
            self._show_unsent_chat()
        if self.player.tips_due != set():
            self.call_after_refresh(self._ask_for_tips)  # the well does not wait for the disk

    def _ask_for_tips(self) -> None:
        if self.view.is_attached:  # the player may have quit already
            self._show_tips()

    @work
    async def _show_tips(self) -> None:
        """Show a first-time player the keys, where the names of clears appear."""
        player = self.player
        if player.tips_due is None:
            player.tips_due = await player.storage.notes.tips_due()
        if player.tips_due:
            from tetris_tui.ui.screens.play.first_game import FirstGameTips

            rules = self.session.game.rules
            self._tips = FirstGameTips(player, self.app, rules, has_help=self.session.can_pause)
            self.view.callouts.draw_meanwhile = self._tips.draw
            self.watch(self.app, "terminal_report", self.view.callouts.show_changes, init=False)

    def on_unmount(self) -> None:
        if self._tips:
            self._tips.mark_as_seen()

    def _show_unsent_chat(self) -> None:
        from tetris_tui.online.client import OnlinePlayer
        from tetris_tui.ui.screens.online.chat import DraftLine

        assert isinstance(self.player, OnlinePlayer)
        if self.player.lobby.draft.is_open:
            self._draft_line = DraftLine(self.player)
            self.mount(self._draft_line, after="KeyFooter")

    def next_frame(self) -> int:
        """Return the game time at which the picture next changes, even if the game does not."""
        motion = self.player.settings.motion
        game = self.session.game
        return readouts.next_frame(game, self._opponents, step=self._clock_step, motion=motion)

    @property
    def _opponents(self) -> tuple[Opponent, ...]:
        state = self.session.state
        return state.opponents if isinstance(state, MatchState) else ()

    # Showing the status

    def watch_status(self, old: Status, new: Status) -> None:
        self._show_status()
        if self._footer_facts(old) != self._footer_facts(new):
            self.refresh_bindings()
        if new.result:
            self.navigate(Go(ToGameOver(new.result), is_unasked=True))
        elif isinstance(new.state, MatchState) and (reason := new.state.why_aborted):
            self.navigate(Go(ToMenu() if self.session.can_pause else ToRoom(), notice=reason))

    def _footer_facts(self, status: Status) -> tuple[object, ...]:
        """Return the parts of a status that decide which keys the footer lists."""
        state = status.state
        page = state.page if isinstance(state, PracticeState) else None
        offers_undo = _can_undo_restart(status) and self._starts_suddenly
        return status.is_paused, status.is_over, page, offers_undo

    def on_screen_resume(self) -> None:
        self._show_status()  # the player's keys may have changed
        if self._tips:
            self.view.callouts.show_changes()

    def _show_status(self) -> None:
        game = self.session.game
        status = self.status
        view = self.view
        state = status.state
        settings = self.player.settings
        is_dealing = isinstance(state, DrillState) and state.has_banner and not game.last_lock
        view.is_hidden = status.is_hidden or is_dealing
        view.board.banner = readouts.banner(status, settings)
        if status.is_paused and not self.session.can_pause:  # only a silent link stops a room
            view.board.banner = readouts.LINK_SILENT
        view.board.outline = frozenset() if status.is_hidden else readouts.outline(state)
        view.board.count = status.countdown
        view.stats = readouts.live_stats(game, status)
        if isinstance(state, DrillState):
            view.board.target = state.target
            cast("DrillTools", self._side_panel).comparison = state.comparison
        if isinstance(state, MatchState):
            score = state.score
            view.opponents = state.opponents
            view.caption.title = score.title_of(score.seat)
            view.caption.short_title = score.names[score.seat]
            view.caption.mark = f"★{score.wins[score.seat]}/{score.rounds}"
        if self._side_panel:
            can_hold = self.app.reports_releases
            self._side_panel.entries = readouts.advice(state, settings, can_hold=can_hold)

    # Keys

    @property
    def active_session(self) -> Session | None:
        session = self.session
        # Between the rounds of a match, keys that are held down count for the next round.
        has_ended = session.game.is_over and not isinstance(session.state, MatchState)
        return None if session.is_paused or has_ended else session

    def take_as_text(self, key: events.Key, *, is_move: bool) -> bool:
        return self._draft_line is not None and self._draft_line.take(key, is_move=is_move)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        status = self.status
        if status.result or (isinstance(status.state, MatchState) and status.state.why_aborted):
            return False
        if not self.session.can_pause:
            return action == "give_up"
        match action:
            case "give_up":
                return False
            case "pause" | "restart":
                return not status.is_paused
            case "resume" | "restart_from_pause" | "settings":
                return status.is_paused
            case "undo_restart":
                return _can_undo_restart(status) and not self._starts_suddenly
            case "undo_sudden_restart":
                return _can_undo_restart(status) and self._starts_suddenly
            case "back":
                return not (self._is_over_another_screen or self._drawing)
            case "back_down":
                return bool(self._is_over_another_screen or self._drawing)
            case "copy_fumen":
                return not isinstance(status.state, FinesseState)
        return True

    @property
    def _starts_suddenly(self) -> bool:
        """Whether the countdown is too short to read how to undo a restart. The footer says it."""
        return self.player.settings.countdown_ms < _READING_MS

    @property
    def _is_over_another_screen(self) -> bool:
        """Whether a review or a replay is under this screen, as well as Textual's default one."""
        return self in self.app.screen_stack[2:]

    @property
    def _drawing(self) -> "Diagram | None":
        """The editor's position, if this is practice that was begun from it."""
        state = self.session.state
        return state.drawing if isinstance(state, PracticeState) else None

    def interrupt(self) -> None:
        self.session.pause()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.view.board and self.session.is_paused:
            self.session.resume()

    def action_pause(self) -> None:
        self.session.pause()

    def action_resume(self) -> None:
        self.session.resume()

    def action_restart(self) -> None:
        if warning := self.session.restart_warning:
            self._confirm("Restart?", warning, "restart", self.session.restart)
        else:
            self.session.restart()

    action_restart_from_pause = action_restart

    def action_undo_restart(self) -> None:
        if isinstance(self.session, SoloSession):
            self.session.undo_restart()

    action_undo_sudden_restart = action_undo_restart

    def action_settings(self) -> None:
        self.open(ToSettings())

    def action_help(self) -> None:
        from tetris_tui.ui.dialogs.help import HelpDialog

        resume = self._pause_for_now()
        options = dict(self.session.run.config.setup.options)
        page = HelpDialog.for_mode(self._mode, options, self.player.settings, self.key_support)
        self.app.push_screen(page, lambda _: resume())

    async def action_copy_fumen(self) -> None:
        from tetris_tui.ui.dialogs.link import share

        self.session.pause()
        await share(self.app, self.player, self.session.game)

    async def action_back(self) -> None:
        if drawing := self._drawing:
            from tetris_tui.play.practice import PracticeSession

            assert isinstance(self.session, PracticeSession)
            self.go(ToEditor(drawing, self.session.editor_rules, is_only_copy=True))
            return
        if self._is_over_another_screen:
            self.navigate(Back())
            return
        if isinstance(self.session.state, DrillState) and sizes.holds(self.app.size, sizes.WHOLE):
            is_loop = self.session.state.subject.item == LOOP_ITEM
            topic = LOOP_ITEM if is_loop else self.session.run.config.topic
            self.go(ToTrain(self._mode.name, topic))
            return
        state = self.session.state
        is_saved = self.session.run.is_begun and not isinstance(state, FinesseState)
        leave = partial(self.go, ToMenu("continue" if is_saved else self._mode.name))
        if isinstance(state, FinesseState) and (state.hits or state.misses):
            self._confirm("Leave the drill?", "Its tally is not kept.", "leave", leave)
        else:
            leave()

    action_back_down = action_back

    def action_give_up(self) -> None:
        cost = "You lose the match, and leave the room. The game is not paused."
        self._confirm("Give up?", cost, "give up", partial(self.go, ToLobby()))

    def _confirm(self, question: str, cost: str, verb: str, then: Callable[[], None]) -> None:
        from tetris_tui.ui.dialogs.confirm import Confirm

        resume = self._pause_for_now()
        self.app.push_screen(Confirm(question, cost, verb), lambda yes: then() if yes else resume())

    def _pause_for_now(self) -> Callable[[], None]:
        """Pause the game, and return the function that puts things back as they were."""
        was_running = self.session.can_pause and not self.session.is_paused
        self.session.pause()
        return self.session.resume if was_running else lambda: None


def _side_panel_for(session: Session) -> Readout | None:
    match session.state:
        case PracticeState():
            from tetris_tui.ui.screens.play.practice_tools import PracticeTools

            return PracticeTools(session)
        case DrillState():
            from tetris_tui.ui.screens.play.drill_tools import DrillTools

            return DrillTools(session)
        case FinesseState():
            return Readout()
    return None


def _can_undo_restart(status: Status) -> bool:
    return isinstance(status.state, SoloState) and status.state.can_undo_restart
