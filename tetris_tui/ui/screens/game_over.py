"""The result of a game, beside its final board."""

from textual.app import ComposeResult
from textual.binding import Binding

from tetris_tui.play.player import Player
from tetris_tui.play.status import Ending
from tetris_tui.storage.archive import answer
from tetris_tui.training.reviewing import is_reviewable
from tetris_tui.ui import results, sizes
from tetris_tui.ui.keymap import bound
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import BaseScreen
from tetris_tui.ui.widgets.game_view import GameView
from tetris_tui.ui.widgets.readout import Readout

_LATE_PAUSE_SECONDS = 0.5
_LATE_MOVE_SECONDS = 2.0


class GameOver(BaseScreen):
    BINDINGS = [
        bound("result.again", "again", "again"),
        bound("result.replay", "replay", "replay"),
        bound("result.review", "review", "review"),
        bound("copy_fumen", "copy_fumen", "fumen"),
        bound("result.records", "records", "records"),
        bound("help", "help", "help"),
        bound("menu", "back", "leave"),
        Binding("escape", "escape"),
    ]

    topic = "result"
    smallest = sizes.SOLO

    def __init__(self, player: Player, ending: Ending) -> None:
        super().__init__(player)
        self.ending = ending
        self._opened = player.time_source()
        self._summary = Readout(*results.summary(ending, None), id="result")

    def content(self) -> ComposeResult:
        caption = self.ending.terms.setup.mode.upper()
        yield GameView(self.ending.game, caption, right=[self._summary], has_queue=False)

    def on_mount(self) -> None:
        self.run_worker(self._show_standing())

    async def _show_standing(self) -> None:
        if self.ending.standing:
            standing = await answer(self.ending.standing)
            self._summary.entries = results.summary(self.ending, standing, is_lost=not standing)

    @property
    def expects_moves(self) -> bool:
        return self.player.time_source() - self._opened < _LATE_MOVE_SECONDS

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not (self.ending.standing or self.ending.is_in_room):  # no replay leads here
            return action not in ("replay", "review", "copy_fumen")
        return action not in ("review", "copy_fumen") or is_reviewable(self.ending.entry.replay)

    def action_again(self) -> None:
        if self.ending.is_in_room:
            self.go("room", is_ready=True)
        else:
            self.navigate(Play(self.ending.terms.again()))

    def action_replay(self) -> None:
        self.open("replay", replay=self.ending.entry.replay)

    def action_review(self) -> None:
        self.open("review", replay=self.ending.entry.replay)

    def action_records(self) -> None:
        self.open("records")

    async def action_copy_fumen(self) -> None:
        from tetris_tui.ui.dialogs.link import share

        await share(self.app, self.ending.entry.replay)

    async def action_back(self) -> None:
        if self.ending.is_in_room:
            self.go("lobby")
        else:
            self.go("menu", row=self.ending.terms.setup.mode)

    async def action_escape(self) -> None:
        """Escape also pauses. One that comes just too late must not dismiss the result."""
        is_late_pause = self.player.time_source() - self._opened < _LATE_PAUSE_SECONDS
        if not is_late_pause and self.player.settings.command_for("escape") in (None, "pause"):
            await self.action_back()
