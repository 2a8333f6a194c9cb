"""Watching someone else's game as it is played."""

from typing import NamedTuple

from textual.app import ComposeResult

from tetris_tui.engine.game import Game, Outcome
from tetris_tui.online import commands
from tetris_tui.online.client import OnlinePlayer
from tetris_tui.online.snapshot import MatchSnapshot
from tetris_tui.online.views import SpectatorView
from tetris_tui.rules.options import from_text
from tetris_tui.rules.setup import Setup
from tetris_tui.ui.drawing.lines import Line, line
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.screens.online.lobby_events import LobbyEvent, listen
from tetris_tui.ui.text import readouts
from tetris_tui.ui.widgets.callouts import Caption
from tetris_tui.ui.widgets.game_view import GameView


class _Panels(NamedTuple):
    """What decides the panels that a game is shown with."""

    mode: str
    opponents: int
    options: str = ""

    def new_game(self) -> Game:
        return Setup.of(self.mode, options=from_text(self.options)).start()


class WatchScreen(BaseScreen):
    """Shows the frames of another player's game, and follows them from one game to the next."""

    BINDINGS = [HELP, BACK]

    topic = "watch"

    def __init__(
        self,
        player: OnlinePlayer,
        watch: commands.Watch | commands.WatchRoom,
        watched: SpectatorView,
    ) -> None:
        super().__init__(player)
        self._client = player.lobby
        self._request = watch
        self._first_frame = watched
        self._build_view(watched)

    def _build_view(self, watched: SpectatorView) -> None:
        self._panels = _panels_for(watched) or _Panels(watched.mode or "marathon", 0)
        mode, opponents, _ = self._panels
        game = self._panels.new_game()
        self.view = GameView(game, mode, Caption(watched.name), opponents=opponents)

    def content(self) -> ComposeResult:
        self._show(self._first_frame)
        yield self.view

    def on_mount(self) -> None:
        self._stop_listening = listen(self, self._client)
        self._client.send(self._request)  # for whatever has happened while this screen opened

    def on_unmount(self) -> None:
        self._stop_listening()
        self._client.send(commands.Watch(None))

    async def on_lobby_event(self, event: LobbyEvent) -> None:
        watched = event.view
        if not isinstance(watched, SpectatorView):
            return
        if _panels_for(watched) in (None, self._panels):
            self._show(watched)
        else:  # another mode, or other rules, can have other panels
            self._first_frame = watched
            self._build_view(watched)
            await self.recompose()
            self.on_resize()

    def _show(self, watched: SpectatorView) -> None:
        view = self.view
        snapshot = watched.snapshot
        view.is_hidden = snapshot is None
        view.board.banner = _banner(watched)
        if snapshot:
            view.game = snapshot.game
            view.opponents = snapshot.opponents
        elif watched.mode and view.game.is_over:  # the next game, which is paused
            view.game = self._panels.new_game()
        view.caption.about = f"WATCHING {(watched.mode or '').upper()}"
        if snapshot and (match := snapshot.match):
            view.caption.title = match.names[0]
            view.caption.mark = f"★{match.wins[0]}/{match.rounds}"


def _panels_for(watched: SpectatorView) -> _Panels | None:
    snapshot = watched.snapshot
    if snapshot is None:
        return None
    opponents = len(snapshot.match.opponents) if snapshot.match else 0
    return _Panels(snapshot.mode, opponents, snapshot.options)


def _banner(watched: SpectatorView) -> tuple[Line, ...]:
    """Return the lines that are written over the well."""
    if watched.snapshot is None:
        return (readouts.PAUSED if watched.mode else line("NOT PLAYING", "accent"),)
    outcome = watched.snapshot.visible.outcome
    if match := watched.snapshot.match:
        return _match_banner(match, outcome)
    if outcome is Outcome.GOAL:
        return (line("GOAL REACHED", "good"),)
    return (readouts.GAME_OVER,) if outcome else ()


def _match_banner(match: MatchSnapshot, outcome: Outcome | None) -> tuple[Line, ...]:
    if not match.winner:
        return () if outcome in (None, Outcome.GOAL) else (line("OUT", "bad"),)
    winner = line(match.winning_side, "strong")
    if not match.is_over:
        return winner, line("WINS THE ROUND", "good")
    score = "-".join(map(str, match.final_wins))
    verdict = "WINS THE MATCH" if match.final_wins[0] >= match.rounds else "WINS BY WALKOVER"
    return winner, line(verdict, "good"), line(score, "strong")
