"""Watching the bot play alone."""

from textual.app import ComposeResult
from textual.binding import Binding

from tetris_tui.bot.process import BotError
from tetris_tui.engine.game import Game
from tetris_tui.formats.text import per_second
from tetris_tui.play.bot_player import BotPlayer
from tetris_tui.play.player import Player
from tetris_tui.play.terms import Terms
from tetris_tui.rules.setup import Setup
from tetris_tui.ui import readouts
from tetris_tui.ui.lines import Figure, line
from tetris_tui.ui.screens.base import HELP, BaseScreen
from tetris_tui.ui.widgets.game_view import GameView
from tetris_tui.ui.widgets.readout import Readout


class BotScreen(BaseScreen):
    BINDINGS = [Binding("p,space", "pause", "pause"), HELP, Binding("q,escape", "app.quit", "quit")]

    topic = "bot"

    def __init__(self, player: Player, setup: Setup, pieces: int | None = None) -> None:
        super().__init__(player)
        loop, level = player.new_loop(Terms.of(setup)), setup.option("level")
        loop.on_move = self._show
        self._process = player.bot_pool.hire()
        self._bot = BotPlayer(loop, level, self._process)
        self._pieces = pieces
        self._is_done = False
        self._figures = Readout(*_figures(loop.game), id="figures")
        self.view = GameView(loop.game, f"BOT, LEVEL {level}", right=[self._figures])

    def content(self) -> ComposeResult:
        yield self.view

    def on_mount(self) -> None:
        self._set_running(True)
        self._playing = self.run_worker(self._play())

    def on_unmount(self) -> None:
        self._process.close()

    async def _play(self) -> None:
        try:
            await self._bot.play()
            self.view.board.banner = (readouts.GAME_OVER,)
        except BotError as error:
            self.player.tell(str(error))
        finally:
            self._is_done = True
            self.refresh_bindings()

    def _show(self, before: Game, after: Game) -> None:
        self.view.game, self._figures.entries = after, _figures(after)
        if after.tally.pieces == self._pieces:
            self.view.board.banner = (line("DONE", "good"),)
            self._playing.cancel()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "pause" or not self._is_done

    def interrupt(self) -> None:
        self._set_running(False)

    def action_pause(self) -> None:
        self._set_running(not self._bot.loop.clock.is_running)

    def _set_running(self, is_running: bool) -> None:
        if not self._is_done:
            if is_running:
                self._bot.loop.clock.start()  # a bot needs no countdown
            self._bot.set_running(is_running)
            self.view.board.banner = () if is_running else (readouts.PAUSED,)


def _figures(game: Game) -> tuple[Figure, ...]:
    return (
        Figure("PIECES", game.tally.pieces),
        Figure("PPS", f"{per_second(game.tally.pieces, game.now):.2f}"),
        Figure("ATTACK", game.tally.attack),
        Figure("APM", readouts.attack_a_minute(game)),
    )
