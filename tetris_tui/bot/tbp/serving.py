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
    """It thinks when it is asked. No front end need have half turns, so it uses none."""

    def __init__(self, level: Level, rules: str) -> None:
        self._level = level
        self._fresh = new_game("practice", seed=0, rules=rules)
        self._table: TbpState | None = None
        self._streak = self._chain = 0

    def answer(self, line: bytes) -> TbpMessage | None:
        """Answer one message, if it asks for that.

        A message that cannot be followed raises `ValueError`, and ends the game.
        """
        try:
            return self._answer(messages.decode(line))
        except ValueError:
            self._table = None
            raise

    def _answer(self, message: TbpMessage | None) -> TbpMessage | None:
        match message:
            case RulesMessage():
                return ReadyMessage()
            case StartMessage():
                self._table = messages.read_state(message)
                self._streak = max(0, min(message.combo, _LONGEST_COMBO))
                self._chain = 1 if message.back_to_back else 0
            case StopMessage():
                self._table = None
            case SuggestMessage():
                moves = self._moves(self._table) if self._table and self._table.queue else []
                return SuggestionMessage(moves)
            case NewPieceMessage() if self._table:
                self._table = replace(self._table, queue=self._table.queue + message.piece)
            case PlayMessage() if self._table:
                self._play(self._table, message.move)
        return None

    def _play(self, table: TbpState, move: Raw) -> None:
        piece, spin = messages.read_move(move)
        self._table = table.after(piece)
        if rows := len(table.board.with_piece(piece).full_rows):
            clear = Clear(rows, spin, perfect=not self._table.board.rows)
            _, self._chain = self._fresh.rules.scoring.chained(clear, self._streak, self._chain)
        self._streak = self._streak + 1 if rows else 0

    def _moves(self, table: TbpState) -> list[Raw]:
        game = replace(
            self._fresh,
            board=table.board,
            queue=table.queue,
            hold=table.hold,
            hold_used=table.hold is None and len(table.queue) < 2,
            streak=self._streak,
            back_to_back=self._chain > 0,
            back_to_back_count=max(0, self._chain - 1),
        )
        # Dealing fills the queue up with pieces that the front end never named.
        game = replace(dealing.next_piece(game), queue=table.queue[1:])
        options = legal_placements(game, half_turns=False)
        weights = self._level.weights_for(game.rules)
        moves = [line.move for line in analyse(game, weights, self._level.budget, moves=options)]
        return [
            messages.write_move(move.piece, move.spin)
            for move in moves
            if not (move.uses_hold and move.kind == table.queue[0])  # the protocol cannot say that
        ]
