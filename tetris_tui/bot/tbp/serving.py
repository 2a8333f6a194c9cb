"""Our bot, answering a front end."""

from dataclasses import replace

from tetris_tui import __version__
from tetris_tui.bot.levels import Level
from tetris_tui.bot.tbp import messages
from tetris_tui.bot.tbp.messages import Message, TbpState
from tetris_tui.engine import dealing
from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.rules.setup import new_game
from tetris_tui.search.beam import choices, ranked
from tetris_tui.search.bitboard import SPINS, grid_of

INFO: Message = {
    "type": "info",
    "name": "tetris-tui",
    "version": __version__,
    "author": "The tetris-tui developers",
    "features": [],
}
_SPINS = {spin.name.lower(): spin for spin in Spin}
_LONGEST_COMBO = 1000


class ServedBot:
    """It thinks when it is asked. No front end need have half turns, so it uses none."""

    def __init__(self, level: Level, rules: str) -> None:
        self._level = level
        self._fresh = new_game("practice", seed=0, rules=rules)
        self._table: TbpState | None = None
        self._streak = self._chain = 0

    def answer(self, message: Message) -> Message | None:
        """A message that cannot be followed raises `ValueError`, and ends the game."""
        try:
            return self._answer(message)
        except ValueError:
            self._table = None
            raise

    def _answer(self, message: Message) -> Message | None:
        match message.get("type"):
            case "rules":
                return {"type": "ready"}
            case "start":
                combo = message.get("combo")
                self._table = messages.table_in(message)
                self._streak = max(0, min(combo, _LONGEST_COMBO)) if isinstance(combo, int) else 0
                self._chain = int(bool(message.get("back_to_back")))
            case "stop":
                self._table = None
            case "suggest":
                moves = self._moves(self._table) if self._table and self._table.queue else []
                return {"type": "suggestion", "moves": moves}
            case "new_piece" if self._table:
                queue = self._table.queue + messages.kind_in(message.get("piece"))
                self._table = replace(self._table, queue=queue)
            case "play" if self._table:
                self._play(self._table, message.get("move", {}))
        return None

    def _play(self, table: TbpState, move: Message) -> None:
        piece = messages.piece_in(move)
        self._table = table.after(piece)
        if rows := len(table.board.with_piece(piece).full_rows):
            spin = _SPINS.get(str(move.get("spin")), Spin.NONE)
            clear = Clear(rows, spin, perfect=not self._table.board.rows)
            _, self._chain = self._fresh.rules.scoring.chained(clear, self._streak, self._chain)
        self._streak = self._streak + 1 if rows else 0

    def _moves(self, table: TbpState) -> list[Message]:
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
        grid, options = grid_of(game.rules), choices(game, half_turns=False)
        return [
            messages.move_of(grid.piece(it.kind, it.placement[0]), SPINS[it.placement[1]])
            for it, _ in ranked(game, options, self._level.weights, self._level.budget)
            if not (it.holds and it.kind == table.queue[0])  # the protocol cannot say that
        ]
