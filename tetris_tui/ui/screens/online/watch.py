"""Watching someone else's game as it is played."""

from textual.app import ComposeResult

from tetris_tui.engine.game import Outcome
from tetris_tui.online import commands
from tetris_tui.online.client import OnlinePlayer
from tetris_tui.online.views import SpectatorView
from tetris_tui.rules.setup import new_game
from tetris_tui.ui.drawing.lines import Line, line
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.screens.online.lobby_events import LobbyEvent, listen
from tetris_tui.ui.text import readouts
from tetris_tui.ui.widgets.callouts import Caption
from tetris_tui.ui.widgets.game_view import GameView


class WatchScreen(BaseScreen):
    BINDINGS = [HELP, BACK]

    topic = "watch"

    def __init__(
        self, player: OnlinePlayer, watch: commands.Watch | commands.WatchRoom, sight: SpectatorView
    ) -> None:
        super().__init__(player)
        self._client = player.lobby
        self._request = watch
        self._first = sight
        self.view = self._view_for(sight)

    def _view_for(self, sight: SpectatorView) -> GameView:
        self._kind = mode, opponents = _kind_of(sight) or (sight.mode or "marathon", 0)
        return GameView(new_game(mode), mode, Caption(sight.name), opponents=opponents)

    def content(self) -> ComposeResult:
        self._show(self._first)
        yield self.view

    def on_mount(self) -> None:
        self._stop_listening = listen(self, self._client)
        self._client.send(self._request)  # for whatever has happened while this screen opened

    def on_unmount(self) -> None:
        self._stop_listening()
        self._client.send(commands.Watch(None))

    async def on_lobby_event(self, event: LobbyEvent) -> None:
        if not isinstance(sight := event.view, SpectatorView):
            return
        if _kind_of(sight) in (None, self._kind):
            self._show(sight)
        else:  # another mode has other panels
            self._first, self.view = sight, self._view_for(sight)
            await self.recompose()
            self.on_resize()

    def _show(self, sight: SpectatorView) -> None:
        view, snapshot = self.view, sight.snapshot
        view.is_hidden, view.board.banner = snapshot is None, _banner(sight)
        if snapshot:
            view.game, view.opponents = snapshot.game, snapshot.rivals
        elif sight.mode and view.game.is_over:  # the next game, which is paused
            view.game = new_game(self._kind[0])
        view.caption.about = f"WATCHING {(sight.mode or '').upper()}"
        if contest := snapshot and snapshot.contest:
            view.caption.title = contest.names[0]
            view.caption.mark = f"★{contest.wins[0]}/{contest.rounds}"


def _kind_of(sight: SpectatorView) -> tuple[str, int] | None:
    """The mode, and how many opponents there are."""
    if (snapshot := sight.snapshot) is None:
        return None
    return snapshot.mode, len(snapshot.contest.rivals) if snapshot.contest else 0


def _banner(sight: SpectatorView) -> tuple[Line, ...]:
    if sight.snapshot is None:
        return (readouts.PAUSED if sight.mode else line("NOT PLAYING", "accent"),)
    outcome, contest = sight.snapshot.seen.outcome, sight.snapshot.contest
    if contest and contest.winner:
        score = "-".join(map(str, sorted(contest.wins, reverse=True)))
        what = line(f"WINS THE {'MATCH' if contest.is_over else 'ROUND'}", "good")
        return line(contest.winner, "strong"), what, *[line(score, "strong")] * contest.is_over
    if outcome is Outcome.GOAL:
        return () if contest else (line("GOAL REACHED", "good"),)
    return (line("OUT", "bad") if contest else readouts.GAME_OVER,) if outcome else ()
