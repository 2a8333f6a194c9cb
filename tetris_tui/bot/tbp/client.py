"""Somebody else's bot as an opponent: it names the placements, and we press the keys."""

import logging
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
from tetris_tui.bot.timing import TimedKeys, TurnTiming, stall_until_end, time_keys
from tetris_tui.engine.actions import SECOND, Action, whole_ms
from tetris_tui.engine.game import Game
from tetris_tui.search.placements import Placement, legal_placements

log = logging.getLogger(__name__)

_THINKING_SECONDS = 0.03
"""The wait before asking for a move. An external bot thinks until it is asked."""
_HOPELESS_HEIGHT = 15
"""On a stack this high, a bot that has no move has lost the round in the ordinary way."""
_REQUESTS_WHEN_HOPELESS = 10
"""How often such a bot is asked for a move before it resigns."""


class Forfeit(Exception):
    """The bot has lost the match by what it did. The message is for the player."""


class TbpClient:
    """Our end of the conversation with an external bot.

    The methods wait for the other program, so call them off the event loop.
    """

    def __init__(self, command: Sequence[str], *, is_bagged: bool) -> None:
        self.name = "Guest bot"
        """The name that the bot gives once it has started, which may be any text at all."""
        self._command = command
        self._is_bagged = is_bagged
        self._child: ChildProcess | None = None
        self._failure = ""
        """Why the bot can play no more, or empty while it can."""
        self._bots_state: TbpState | None = None
        """The position as the bot knows it, or None while it is not thinking."""
        self._lock = threading.Lock()

    def start(self) -> None:
        """Start the program. If that goes wrong, it forfeits at its first turn."""
        with self._lock:
            try:
                self._ensure_started()
            except ChildError as error:
                self._record_failure(error)

    def plan(self, game: Game, pace: float, not_before: int = 0) -> TimedKeys:
        """Return a new piece's keys, with no drop before `not_before`. Raises `Forfeit`."""
        with self._lock:
            try:
                choice = self._ask_for_placement(self._ensure_started(), game)
            except ChildError as error:
                self._record_failure(error)
                raise Forfeit(f"The opponent forfeits: it {error}.") from None
        start = game.now
        if choice is None:
            return ((start, Action.RESIGN),)
        turn = TurnTiming(start, whole_ms(max(start + round(SECOND / pace), not_before)))
        steps = time_keys(game, choice, turn, heavy=False, at_once=True)
        return stall_until_end(game, steps or ((start, Action.HARD_DROP),), turn)

    def stop_thinking(self) -> None:
        """Send `stop` if the bot has been started. The next plan starts it again."""
        with self._lock:
            if self._child and self._bots_state is not None:
                self._bots_state = None
                with suppress(ChildError):  # a bot that has died forfeits at its next turn
                    self._child.exchange([StopMessage()])

    def close(self) -> None:
        self._failure = "was sent away"
        if self._child:
            self._child.close()

    def _record_failure(self, error: ChildError) -> None:
        """Remember the bot's first failure, and log the end of its standard error."""
        if self._failure:
            return
        self._failure = str(error)
        if self._child and (lines := self._child.last_error_lines()):
            quoted = "\n".join(f"  | {line}" for line in lines)
            log.warning("the opponent %s; its standard error ended with:\n%s", error, quoted)

    def _ensure_started(self) -> ChildProcess:
        """Return the bot's process. The first call starts it and agrees on the rules."""
        if self._failure:
            raise ChildError(self._failure)
        if self._child is None:
            self._child = ChildProcess(self._command)
            info = self._child.exchange([], InfoMessage)
            if isinstance(info, InfoMessage) and info.name is not None:
                self.name = info.name
            rules = RulesMessage("seven_bag") if self._is_bagged else RulesMessage()
            if self._child.exchange([rules], ReadyMessage, ErrorMessage) != ReadyMessage():
                raise ChildError("refused the rules")
        return self._child

    def _ask_for_placement(self, bot: ChildProcess, game: Game) -> Placement | None:
        """Return the bot's best legal move and tell it to play that, or None if it resigns."""
        bot.exchange(self._messages_to_catch_up(game))
        moves: list[Raw] = []
        requests = 0
        deadline = time.monotonic() + child.PATIENCE
        is_hopeless = len(game.board.rows) + game.incoming_rows >= _HOPELESS_HEIGHT
        while not moves:  # an early answer may be empty
            if is_hopeless and requests >= _REQUESTS_WHEN_HOPELESS:
                return None
            if time.monotonic() > deadline:
                raise ChildError(f"had no move for {child.PATIENCE} s")
            time.sleep(_THINKING_SECONDS)
            answer = bot.exchange([SuggestMessage()], SuggestionMessage)
            assert isinstance(answer, SuggestionMessage)
            moves = answer.moves
            requests += 1

        state = TbpState.of(game)
        legal = {
            (placement.kind, placement.cells): placement
            for placement in legal_placements(game)
            if placement.uses_hold == (placement.kind != state.queue[0])
        }
        for move in moves:
            with suppress(ValueError, KeyError):
                piece, _ = messages.read_move(move)
                after = state.after(piece)
                choice = legal[piece.kind, piece.cells]
                self._bots_state = after
                bot.exchange([PlayMessage(move)])
                return choice
        raise ChildError("suggested an impossible move")

    def _messages_to_catch_up(self, game: Game) -> list[TbpMessage]:
        """Return the messages that bring the bot up to date, and take them as sent.

        They name the pieces that have come into sight. Garbage has no message of its own, so it
        needs a new start.
        """
        state = TbpState.of(game)
        bots_state = self._bots_state
        self._bots_state = state
        start = messages.start_message(game, is_bagged=self._is_bagged)
        if bots_state is None:
            return [start]
        known = len(bots_state.queue)
        without_new_pieces = TbpState(state.board, state.hold, state.queue[:known])
        if bots_state == state or bots_state != without_new_pieces:
            return [StopMessage(), start]
        return [NewPieceMessage(messages.as_kind(kind)) for kind in state.queue[known:]]
