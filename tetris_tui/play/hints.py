"""The part that outlines the bot's placement when asked, and names the keys to it."""

import asyncio

from tetris_tui.bot.hint import hint
from tetris_tui.bot.process import BotError, BotProcess
from tetris_tui.engine.game import Game
from tetris_tui.play.session import Part

_BOT_LINGERS = 20.0


class Hints(Part):
    def __init__(self) -> None:
        self._bot: BotProcess | None = None
        self._asking: asyncio.Task[None] | None = None

    def ask(self) -> None:
        if self.session.game.piece:
            self.session.show(hint=())
            self._ask_again()

    def begun(self) -> None:
        self._forget()

    def moved(self, before: Game, after: Game) -> None:
        if after.tally.pieces > before.tally.pieces:
            self._forget()
        elif self.session.status.hint is not None and after.piece != before.piece:
            self._ask_again()  # its keys are from where the piece was

    def closed(self) -> None:
        if self._bot:
            self._bot.close()

    def _ask_again(self) -> None:
        if self._asking:
            self._asking.cancel()
        self._asking = self.session.spawn(self._answer(self.session.game))

    async def _answer(self, game: Game) -> None:
        session = self.session
        try:
            if self._bot is None or self._bot.has_stopped:
                self._bot = session.player.bot_pool.hire()
            found = await self._bot.run(hint, game)
        except BotError as error:
            session.player.tell(str(error))
            found = None
        if found is None:
            self._forget()
        elif session.status.hint is not None and game.piece == session.game.piece:
            session.show(hint=found.actions, outline=found.piece.cells)
        # A server has only so many bots. The next hint cancels this wait.
        await asyncio.sleep(_BOT_LINGERS)
        self.closed()

    def _forget(self) -> None:
        self.session.show(hint=None, outline=frozenset())
