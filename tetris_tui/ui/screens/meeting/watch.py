"""Watching someone else's game as it is played."""

from textual.app import ComposeResult

from tetris_tui.engine.game import Outcome
from tetris_tui.online import commands
from tetris_tui.online.client import OnlinePlayer
from tetris_tui.online.views import Sight
from tetris_tui.rules.setup import new_game
from tetris_tui.ui import readouts
from tetris_tui.ui.lines import Line, line
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.screens.meeting.hearing import Heard, listen
from tetris_tui.ui.widgets.callouts import Caption
from tetris_tui.ui.widgets.game_view import GameView


class WatchScreen(BaseScreen):
    BINDINGS = [HELP, BACK]

    topic = "watch"

    def __init__(self, player: OnlinePlayer, watch: commands.Watch, sight: Sight) -> None:
        super().__init__(player)
        self._client = player.lobby
        self._request = watch
        self._first = sight
        self.view = self._view_for(sight)

    def _view_for(self, sight: Sight) -> GameView:
        self._mode = mode = sight.mode or "marathon"
        return GameView(new_game(mode), mode, Caption(sight.name))

    def content(self) -> ComposeResult:
        self._show(self._first)
        yield self.view

    def on_mount(self) -> None:
        self._stop_listening = listen(self, self._client)
        self._client.send(self._request)  # for whatever has happened while this screen opened

    def on_unmount(self) -> None:
        self._stop_listening()
        self._client.send(commands.Watch(None))

    async def on_heard(self, heard: Heard) -> None:
        if not isinstance(sight := heard.view, Sight):
            return
        if sight.mode in (None, self._mode):
            self._show(sight)
        else:  # another mode has other panels
            self._first, self.view = sight, self._view_for(sight)
            await self.recompose()
            self.on_resize()

    def _show(self, sight: Sight) -> None:
        self.view.is_hidden = sight.snapshot is None
        self.view.board.banner = _banner(sight)
        if sight.snapshot:
            self.view.game = sight.snapshot.game
        elif sight.mode and self.view.game.is_over:  # the next game, which is paused
            self.view.game = new_game(sight.mode)
        self.view.caption.about = f"WATCHING {(sight.mode or '').upper()}"


def _banner(sight: Sight) -> tuple[Line, ...]:
    if sight.snapshot is None:
        return (readouts.PAUSED if sight.mode else line("NOT PLAYING", "accent"),)
    if sight.snapshot.seen.outcome is Outcome.GOAL:
        return (line("GOAL REACHED", "good"),)
    return (readouts.GAME_OVER,) if sight.snapshot.seen.outcome else ()
