"""Somebody else's bot as an opponent: it names the placements, and we press the keys."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Raw

from tetris_tui.bot.tbp import child, messages
from tetris_tui.bot.tbp.child import ChildError, ChildProcess
from tetris_tui.bot.tbp.messages import (
    ErrorMessage,
    InfoMessage,
    NewPieceMessage,
    PlayMessage,
    ReadyMessage,
    RulesMessage,
    StopMessage,
    SuggestionMessage,
    SuggestMessage,
    TbpMessage,
    TbpState,
)
from tetris_tui.bot.timing import TimedKeys, TurnTiming, drawn_out, timed
from tetris_tui.engine.actions import SECOND, Action, whole_ms
from tetris_tui.engine.game import Game
from tetris_tui.search.placements import Placement, legal_placements

_THINKING = 0.03
"""Seconds between telling and asking. Such a bot thinks until it is asked."""
_HOPELESS_HEIGHT = 15
"""On a stack so high, a bot that has no move has lost the round in the ordinary way."""
_HOPELESS_ASKINGS = 10


class Forfeit(Exception):
    """The bot has lost the match by what it did. The message is for the player."""


class TbpClient:
    """Its methods wait for the other program, so call them off the event loop."""

    def __init__(self, command: Sequence[str], *, is_bagged: bool) -> None:
        self.name = "Guest bot"
        """Once it has been met, as it gives it: any text at all."""
        self._command, self._is_bagged = command, is_bagged
        self._child: ChildProcess | None = None
        self._misconduct = ""
        self._believed: TbpState | None = None
        self._turn = threading.Lock()

    def meet(self) -> None:
        """Start the program. If that goes wrong, it forfeits at its first turn."""
        with self._turn:
            try:
                self._met()
            except ChildError as misconduct:
                self._misconduct = str(misconduct)

    def plan(self, game: Game, pace: float, not_before: int = 0) -> TimedKeys:
        """For a new piece, which is not dropped before `not_before`. Raises `Forfeit`."""
        with self._turn:
            try:
                choice = self._choice(self._met(), game)
            except ChildError as misconduct:
                self._misconduct = str(misconduct)
                raise Forfeit(f"The opponent forfeits: it {misconduct}.") from None
        start = game.now
        if choice is None:
            return ((start, Action.RESIGN),)
        span = TurnTiming(start, whole_ms(max(start + round(SECOND / pace), not_before)))
        steps = timed(game, choice, span, heavy=False, at_once=True)
        return drawn_out(game, steps or ((start, Action.HARD_DROP),), span)

    def stop_thinking(self) -> None:
        """Send `stop` if the bot has been started. The next plan starts it again."""
        with self._turn:
            if self._child and self._believed is not None:
                self._believed = None
                with suppress(ChildError):  # a bot that has died forfeits at its next turn
                    self._child.exchange([StopMessage()])

    def close(self) -> None:
        self._misconduct = "was sent away"
        if self._child:
            self._child.close()

    def _met(self) -> ChildProcess:
        if self._misconduct:
            raise ChildError(self._misconduct)
        if self._child is None:
            self._child = ChildProcess(self._command)
            info = self._child.exchange([], InfoMessage)
            if isinstance(info, InfoMessage) and info.name is not None:
                self.name = info.name
            rules = RulesMessage("seven_bag") if self._is_bagged else RulesMessage()
            if self._child.exchange([rules], ReadyMessage, ErrorMessage) != ReadyMessage():
                raise ChildError("refused the rules")
        return self._child

    def _choice(self, bot: ChildProcess, game: Game) -> Placement | None:
        bot.exchange(self._news(game))
        moves: list[Raw] = []
        asked = 0
        given_up = time.monotonic() + child.PATIENCE
        is_hopeless = len(game.board.rows) + game.incoming_rows >= _HOPELESS_HEIGHT
        while not moves:  # an early answer may be empty
            if is_hopeless and asked >= _HOPELESS_ASKINGS:
                return None
            if time.monotonic() > given_up:
                raise ChildError(f"had no move for {child.PATIENCE} s")
            time.sleep(_THINKING)
            answer = bot.exchange([SuggestMessage()], SuggestionMessage)
            assert isinstance(answer, SuggestionMessage)
            moves = answer.moves
            asked += 1

        table = TbpState.of(game)
        legal = {
            (placement.kind, placement.cells): placement
            for placement in legal_placements(game)
            if placement.uses_hold == (placement.kind != table.queue[0])
        }
        for move in moves:
            with suppress(ValueError, KeyError):
                piece, _ = messages.read_move(move)
                after = table.after(piece)
                choice = legal[piece.kind, piece.cells]
                self._believed = after
                bot.exchange([PlayMessage(move)])
                return choice
        raise ChildError("suggested an impossible move")

    def _news(self, game: Game) -> list[TbpMessage]:
        """The pieces that have come into sight. Garbage has no message, and needs a new start."""
        table, believed = TbpState.of(game), self._believed
        self._believed = table
        start = messages.start_message(game, is_bagged=self._is_bagged)
        if believed is None:
            return [start]
        known = len(believed.queue)
        if believed == table or believed != TbpState(table.board, table.hold, table.queue[:known]):
            return [StopMessage(), start]
        return [NewPieceMessage(messages.as_kind(kind)) for kind in table.queue[known:]]
