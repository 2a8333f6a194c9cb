"""The replay viewer."""

from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import var

from tetris_tui.coach.reviewable import is_reviewable
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.formats.imported import AnyReplay, ImportedRound
from tetris_tui.formats.replay.values import Track
from tetris_tui.formats.text import clock_text
from tetris_tui.play.config import GameConfig
from tetris_tui.play.playback import Playback
from tetris_tui.play.player import Player
from tetris_tui.play.status import Opponent, name_with_team
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.ui.destinations import ToReview
from tetris_tui.ui.drawing.lines import Figure
from tetris_tui.ui.drawing.tall_wells import in_view
from tetris_tui.ui.keymap import pair
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text.figure_sets import LiveStats
from tetris_tui.ui.widgets.callouts import Caption
from tetris_tui.ui.widgets.game_view import GameView
from tetris_tui.ui.widgets.seek_bar import PlaybackControls, SeekBar

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_CONTROL_ROWS = 3
_SEEK_STEP = 5 * SECOND
_FRAME_SECONDS = 1 / 60
_SERVER_FRAME_SECONDS = 1 / 10
"""The slower frames on a server, at which a viewer costs about as much as a player."""
_SIMULATION_DIFFERS = "Our simulation of this round ends with other figures than the file's own."


class ReplayScreen(BaseScreen):
    """Plays a replay, with seeking, a choice of speed, and a way to take the game over."""

    BINDINGS = [
        Binding("space,p", "pause", "pause"),
        *pair("left right", "seek", "seek"),
        *pair("down up", "speed", "speed"),
        Binding("t", "take_over", "take over"),
        Binding("v", "review", "review"),
        Binding("s", "other_side", "other side"),
        *pair("comma full_stop", "step", "step"),
        Binding("f", "copy_fumen(False)", "board as a fumen"),
        Binding("g", "copy_fumen(True)", "game as a fumen"),
        *pair("home end", "jump", "to either end"),
        Binding("minus", "speed(-1)"),
        Binding("plus,equals_sign", "speed(1)"),
        HELP,
        BACK,
    ]

    topic = "replay"

    time = var(0, init=False)
    speed = var(_SPEEDS.index(1), init=False)
    """An index into `_SPEEDS`."""
    is_playing = var(False, init=False)

    def __init__(
        self, player: Player, replay: AnyReplay, moment: tuple[int, bool] = (0, True)
    ) -> None:
        """`moment` is the time to begin at, and whether to play on from it."""
        super().__init__(player)
        self._replay = replay
        self._moment = moment
        self._teams = [track.team if isinstance(track, Track) else "" for track in replay.tracks]
        is_modern = replay.start().rules.name in RULE_SETS
        self._allowed_actions = {"review": is_reviewable(replay), "copy_fumen": is_modern}
        self._controls = PlaybackControls()
        mode = replay.setup.mode
        title = replay.source if isinstance(replay, ImportedRound) else f"{mode} replay"
        self.view = GameView(
            self._in_view(replay.start()),
            mode,
            Caption(title.upper(), replay.tracks[0].name),
            opponents=len(replay.tracks) - 1,
            aside=(self._controls, _CONTROL_ROWS),
        )

    def _in_view(self, game: Game) -> Game:
        """Cut another game's tall well down. Our own are shown whole, as they were played."""
        return in_view(game) if isinstance(self._replay, ImportedRound) else game

    def content(self) -> ComposeResult:
        yield self.view

    async def on_mount(self) -> None:
        try:
            self._playback = await self.player.background.run(partial(Playback, self._replay))
        except ValueError as error:
            await self.action_back()
            self.player.tell(str(error))
            return
        seconds = _SERVER_FRAME_SECONDS if self.player.is_remote else _FRAME_SECONDS
        self._frame_timer = self.set_interval(seconds, self._advance, pause=True)
        self.time, self.is_playing = self._moment
        self.watch_time(self.time)
        replay = self._replay
        if isinstance(replay, ImportedRound) and any(run.differences for run in replay.runs):
            self.player.tell(_SIMULATION_DIFFERS)

    def validate_time(self, time: int) -> int:
        return max(self._playback.begin, min(self._playback.end, time))

    def watch_time(self, time: int) -> None:
        self.view.game, *others = map(self._in_view, self._playback.at(time))
        self.view.opponents = tuple(
            self._opponent(side, game) for side, game in enumerate(others, 1)
        )
        self.view.stats = LiveStats(*self._playback.counts_after(self.view.game.tally.pieces))
        if others:
            own = self._replay.tracks[0]
            self.view.caption.title = name_with_team(own.name, self._teams[0])
            self.view.caption.mark = f"★{own.wins}"
        if time >= self._playback.end:
            self.is_playing = False
        self._move_seek_bar()
        self._show_state()

    def _opponent(self, side: int, game: Game) -> Opponent:
        track = self._replay.tracks[side]
        team = self._teams[side]
        is_ally = bool(team) and team == self._teams[0]
        return Opponent(name_with_team(track.name, team), track.wins, game, team, is_ally)

    def _move_seek_bar(self) -> None:
        """Move the bar. That costs three frames of the well, so a server does it once a second."""
        begin = self._playback.begin
        end = self._playback.end
        done = self.time - begin
        if self.is_playing and self.player.is_remote:
            done -= done % round(_SPEEDS[self.speed] * SECOND)
        self._controls.bar.share = done / (end - begin) if end > begin else 1

    def watch_is_playing(self, is_playing: bool) -> None:
        self._last_frame_at = self.player.time_source()
        if is_playing:
            self._frame_timer.resume()
        else:
            self._frame_timer.pause()
        self._move_seek_bar()
        self._show_state()

    def watch_speed(self) -> None:
        self._show_state()

    def _show_state(self) -> None:
        end = self._playback.end
        if self.is_playing:
            state = "PLAYING"
        elif self.time == end:
            state = "END"
        else:
            state = "PAUSED"
        speed = f"{_SPEEDS[self.speed]:g}×".removeprefix("0")
        self._controls.state.entries = (Figure(state, speed),)
        self._controls.length.entries = (Figure("LENGTH", clock_text(end)),)

    def _advance(self) -> None:
        if self.is_playing:
            now = self.player.time_source()
            seconds = now - self._last_frame_at
            self._last_frame_at = now
            self.time += round(seconds * _SPEEDS[self.speed] * SECOND)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "take_over":
            return not self._teams[0]  # a match against bots has no teams
        if action == "other_side":
            return len(self._replay.tracks) > 1
        return self._allowed_actions.get(action, True)

    def interrupt(self) -> None:
        self.is_playing = False

    def on_screen_suspend(self) -> None:
        self.is_playing = False

    def on_seek_bar_clicked(self, event: SeekBar.Clicked) -> None:
        begin = self._playback.begin
        end = self._playback.end
        self.time = begin + round(event.share * (end - begin))

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.view.board:
            self.action_pause()

    def action_pause(self) -> None:
        if self.time == self._playback.end:
            self.time = 0
        self.is_playing = not self.is_playing and self.time < self._playback.end

    def action_seek(self, direction: int) -> None:
        self.time += direction * _SEEK_STEP

    def action_jump(self, direction: int) -> None:
        self.time = self._playback.end if direction > 0 else self._playback.begin

    def action_step(self, direction: int) -> None:
        self.is_playing = False
        step = self._playback.next_piece if direction > 0 else self._playback.previous_piece
        self.time = step(self.time)

    def action_speed(self, step: int) -> None:
        self.speed = max(0, min(len(_SPEEDS) - 1, self.speed + step))

    def action_take_over(self) -> None:
        if _is_decided(self._playback.at(self.time)):
            self.player.tell("The game is over here. Go back a little to take over.")
            return
        try:
            so_far = self._playback.until(self.time)
        except ValueError as error:
            self.player.tell(f"Not here: {error}.")
        else:
            self.navigate(Play(GameConfig.taking_over(so_far.setup), so_far))

    def action_other_side(self) -> None:
        other = self._replay.seen_by(len(self._replay.tracks) - 1)
        self.app.switch_screen(ReplayScreen(self.player, other, (self.time, self.is_playing)))

    def action_review(self) -> None:
        self.open(ToReview(self._replay))

    async def action_copy_fumen(self, whole: bool) -> None:
        from tetris_tui.ui.dialogs.link import share

        await share(self.app, self.player, self._replay if whole else self.view.game)


def _is_decided(games: Sequence[Game]) -> bool:
    """Tell whether nothing is left to play for the player of the first game."""
    own, *others = games
    if own.is_over or any(game.outcome is Outcome.GOAL or game.awaits_ruling for game in games):
        return True
    return bool(others) and all(game.is_over for game in others)
