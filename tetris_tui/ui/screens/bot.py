"""Watching the bot play alone."""

from collections.abc import Sequence

from tetris_tui.bot.process import BotError
from tetris_tui.engine.game import Game
from tetris_tui.formats.text import per_second
from tetris_tui.online.bot_seat import BotGame
from tetris_tui.play.recording import Recording
from tetris_tui.ui.keymap import Hint, fixed
from tetris_tui.ui.lines import Line, figure, line
from tetris_tui.ui.screens.match import attack_a_minute
from tetris_tui.ui.screens.well import WellScreen


class BotScreen(WellScreen):
    BINDINGS = [fixed("p,space", "pause"), fixed("q,escape", "app.quit")]

    def __init__(self, recording: Recording, pieces: int | None) -> None:
        self._recording = recording
        self._level = recording.terms.setup.option("level")
        self._pieces = pieces
        super().__init__(self._recording.start, f"BOT, LEVEL {self._level}")

    def on_mount(self) -> None:
        self._thinker = self.app.player.bot_pool.hire()
        self._bot = BotGame(self._recording, self._level, self._thinker, self._show)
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
            figure("APM", attack_a_minute(game.tally.attack, game), columns),
        ]

    def hints(self) -> Sequence[Hint]:
        return [("P", "pause"), ("Q", "quit")]

    def interrupt(self) -> None:
        self._set_running(False)

    def action_pause(self) -> None:
        self._set_running(not self._recording.clock.is_running)

    def _set_running(self, is_running: bool) -> None:
        if not self._playing.is_finished:
            self._bot.set_running(is_running)
            self.board.banner = () if is_running else (line("PAUSED", "accent"),)

    def leave(self) -> None:
        self._thinker.close()
