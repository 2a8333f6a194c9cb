"""Watching the bot play alone."""

from collections.abc import Sequence

from tetris_tui.bot.process import BotError
from tetris_tui.engine.game import Game
from tetris_tui.formats.text import per_second
from tetris_tui.play.bot_player import BotPlayer
from tetris_tui.play.loop import GameLoop
from tetris_tui.ui.keymap import Hint, fixed
from tetris_tui.ui.lines import Line, figure, line
from tetris_tui.ui.readouts import attack_a_minute
from tetris_tui.ui.screens.well import WellScreen


class BotScreen(WellScreen):
    BINDINGS = [fixed("p,space", "pause"), fixed("q,escape", "app.quit")]

    def __init__(self, loop: GameLoop, pieces: int | None) -> None:
        self._loop = loop
        self._level = loop.terms.setup.option("level")
        self._pieces = pieces
        super().__init__(loop.game, f"BOT, LEVEL {self._level}")

    def on_mount(self) -> None:
        self._thinker = self.app.player.bot_pool.hire()
        self._bot = BotPlayer(self._loop, self._level, self._thinker)
        self._loop.on_move = self._show
        self._bot.set_running(True)
        self._playing = self.run_worker(self._play())

    async def _play(self) -> None:
        try:
            await self._bot.play()
            self.board.banner = (line("GAME OVER", "bad"),)
        except BotError as error:
            self.app.tell(str(error))

    def _show(self, before: Game, after: Game) -> None:
        self.game = after
        self.notes.redraw()
        if after.tally.pieces == self._pieces:
            self.board.banner = (line("DONE", "good"),)
            self._playing.cancel()

    def draw_notes(self, columns: int) -> Sequence[Line]:
        game = self.game
        return [
            figure("PIECES", game.tally.pieces, columns),
            figure("PPS", f"{per_second(game.tally.pieces, game.now):.2f}", columns),
            figure("ATTACK", game.tally.attack, columns),
            figure("APM", attack_a_minute(game), columns),
        ]

    def hints(self) -> Sequence[Hint]:
        return [("P", "pause"), ("Q", "quit")]

    def interrupt(self) -> None:
        self._set_running(False)

    def action_pause(self) -> None:
        self._set_running(not self._loop.clock.is_running)

    def _set_running(self, is_running: bool) -> None:
        if not self._playing.is_finished:
            self._bot.set_running(is_running)
            self.board.banner = () if is_running else (line("PAUSED", "accent"),)

    def leave(self) -> None:
        self._thinker.close()
