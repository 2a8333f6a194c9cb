"""Watching the bot play alone."""

from textual.app import ComposeResult
from textual.binding import Binding

from tetris_tui.bot.process import BotError
from tetris_tui.engine.game import Game
from tetris_tui.play.bot_player import BotPlayer
from tetris_tui.play.bots import BuiltInBot
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import Player
from tetris_tui.rules.setup import Setup
from tetris_tui.ui.drawing.lines import line
from tetris_tui.ui.screens.base import HELP, BaseScreen
from tetris_tui.ui.text import readouts
from tetris_tui.ui.text.figure_sets import LiveStats
from tetris_tui.ui.widgets.callouts import Caption
from tetris_tui.ui.widgets.game_view import GameView


class BotScreen(BaseScreen):
    """Shows the bot at play, until it tops out or has placed the pieces that were asked for."""

    BINDINGS = [Binding("p,space", "pause", "pause"), HELP, Binding("q,escape", "app.quit", "quit")]

    topic = "bot"

    def __init__(
        self, player: Player, setup: Setup, pieces: int | None = None, nodes: int | None = None
    ) -> None:
        super().__init__(player)
        run = player.new_run(GameConfig.of(setup))
        level = setup.option("level")
        self._bot = BuiltInBot(player.bot_pool.hire(), level, nodes)
        self._bot_player = BotPlayer(run, self._bot, self._show)
        self._pieces = pieces
        self._is_done = False
        caption = Caption(f"BOT {level}", f"The bot at level {level}, alone")
        self.view = GameView(run.game, setup.mode, caption)

    def content(self) -> ComposeResult:
        yield self.view

    def on_mount(self) -> None:
        self._set_running(True)
        self._playing = self.run_worker(self._play())

    def on_unmount(self) -> None:
        self._bot.close()

    async def _play(self) -> None:
        try:
            await self._bot_player.play()
            self.view.board.banner = (readouts.GAME_OVER,)
        except BotError as error:
            self.player.tell(str(error))
        finally:
            self._is_done = True
            self.refresh_bindings()

    def _show(self, before: Game, after: Game) -> None:
        meter = self._bot_player.run.meter
        self.view.game = after
        self.view.stats = LiveStats(meter.counts, tuple(meter.recent))
        if after.tally.pieces == self._pieces:
            self.view.board.banner = (line("DONE", "good"),)
            self._playing.cancel()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "pause" or not self._is_done

    def interrupt(self) -> None:
        self._set_running(False)

    def action_pause(self) -> None:
        self._set_running(not self._bot_player.run.clock.is_running)

    def _set_running(self, is_running: bool) -> None:
        if not self._is_done:
            if is_running:
                self._bot_player.run.clock.start()  # a bot needs no countdown
            self._bot_player.set_running(is_running)
            self.view.board.banner = () if is_running else (readouts.PAUSED,)
