"""Our bot, answering a front end."""

from dataclasses import replace

from msgspec import Raw

from tetris_tui import __version__
from tetris_tui.bot.levels import Level
from tetris_tui.bot.tbp import messages
from tetris_tui.bot.tbp.messages import (
    InfoMessage,
    NewPieceMessage,
    PlayMessage,
    ReadyMessage,
    RulesMessage,
    StartMessage,
    StopMessage,
    SuggestionMessage,
    SuggestMessage,
    TbpMessage,
    TbpState,
)
from tetris_tui.engine import dealing
from tetris_tui.engine.clears import Clear
from tetris_tui.rules.setup import new_game
from tetris_tui.search.analysis import analyse
from tetris_tui.search.placements import legal_placements

INFO = InfoMessage("tetris-tui", __version__, "The tetris-tui developers", features=[])
_LONGEST_COMBO = 1000


class ServedBot:
    """Our bot as a front end sees it, which thinks only when it is asked for moves.

    It uses no half turns, because a front end may not have them.
    """

    def __init__(self, level: Level, rules: str) -> None:
        self._level = level
        self._empty_game = new_game("practice", seed=0, rules=rules)
        self._state: TbpState | None = None
        self._streak = 0
        self._chain = 0
        """The number of difficult clears in a row, which gives back-to-back."""

    def answer(self, line: bytes) -> TbpMessage | None:
        """Answer one message, if it asks for that.

        A message that cannot be followed raises `ValueError`, and ends the game.
        """
        try:
            return self._answer(messages.decode(line))
        except ValueError:
            self._state = None
            raise

    def _answer(self, message: TbpMessage | None) -> TbpMessage | None:
        match message:
            case RulesMessage():
                return ReadyMessage()
            case StartMessage():
                self._state = messages.read_state(message)
                self._streak = max(0, min(message.combo, _LONGEST_COMBO))
                self._chain = 1 if message.back_to_back else 0
            case StopMessage():
                self._state = None
            case SuggestMessage():
                if self._state and self._state.queue:
                    return SuggestionMessage(self._suggest_moves(self._state))
                return SuggestionMessage([])
            case NewPieceMessage() if self._state:
                self._state = replace(self._state, queue=self._state.queue + message.piece)
            case PlayMessage() if self._state:
                self._play(self._state, message.move)
        return None

    def _play(self, state: TbpState, move: Raw) -> None:
        """Make the front end's move, and keep count of the combo and of back-to-back."""
        piece, spin = messages.read_move(move)
        self._state = state.after(piece)
        if rows := len(state.board.with_piece(piece).full_rows):
            clear = Clear(rows, spin, perfect=not self._state.board.rows)
            _, self._chain = self._empty_game.rules.scoring.apply_chains(
                clear, self._streak, self._chain
            )
        self._streak = self._streak + 1 if rows else 0

    def _suggest_moves(self, state: TbpState) -> list[Raw]:
        """Return our moves for a position, best first."""
        game = replace(
            self._empty_game,
            board=state.board,
            queue=state.queue,
            hold=state.hold,
            hold_used=state.hold is None and len(state.queue) < 2,
            streak=self._streak,
            back_to_back=self._chain > 0,
            back_to_back_count=max(0, self._chain - 1),
        )
        # Dealing fills the queue up with pieces that the front end never named.
        game = replace(dealing.next_piece(game), queue=state.queue[1:])
        placements = legal_placements(game, half_turns=False)
        weights = self._level.weights_for(game.rules)
        moves = [line.move for line in analyse(game, weights, self._level.budget, moves=placements)]
        return [
            messages.write_move(move.piece, move.spin)
            for move in moves
            if not (move.uses_hold and move.kind == state.queue[0])  # the protocol cannot say that
        ]
