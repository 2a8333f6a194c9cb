"""The bot's search, for a review: it gives whole lines, and can be shown what a player did."""

from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Game
from tetris_tui.search.beam import Beam, Budget, Candidate, Node, choices, is_heavy
from tetris_tui.search.bitboard import Grid, grid_of
from tetris_tui.search.console_reach import within_reach
from tetris_tui.search.placements import Placement
from tetris_tui.search.solver.target import Placed
from tetris_tui.search.weights import Weights

_HUMAN_TURN = SECOND


class SearchLine(NamedTuple):
    worth: int
    """At its end."""
    at_once: int
    """After its first piece."""
    moves: tuple[Placed, ...]


def options_in(game: Game, well: int = 0) -> list[Candidate]:
    """What a person could have played. None puts a piece in a kept `well` for too little."""
    grid = grid_of(game.rules)
    board = grid.bits(game.board)
    if game.rules.pad and game.piece:
        reach = within_reach(grid, board, game.piece.kind, game.level, game.keys.wait)
        found = [Candidate(False, game.piece.kind, it) for it in reach]
    else:
        found = choices(game, heavy=is_heavy(game, _HUMAN_TURN))
    return [it for it in found if spares(grid, board, it.placement, well)]


def best_line(
    game: Game,
    options: Sequence[Candidate],
    weights: Weights,
    budget: Budget,
    well: int = 0,
    then: Sequence[Placed] = (),
) -> SearchLine:
    """With one option, `then` are the placements that really followed it. They are always tried."""
    search = _Search(game, weights, budget, well, then)
    results = search.run(options)
    first = max(range(len(options)), key=results.__getitem__)
    choice, node = options[first], search.best.get(first)
    moves: list[Placed] = []
    while node and node.parent and node.parent.parent:
        moves.append(Placed(node.kind, node.cells, 0))
        node = node.parent
    worth = results[first][1]
    moves.append(Placed(choice.kind, *choice.placement))
    return SearchLine(worth, node.worth if node else worth, tuple(reversed(moves)))


class _Search(Beam):
    def __init__(
        self, game: Game, weights: Weights, budget: Budget, well: int, then: Sequence[Placed]
    ) -> None:
        super().__init__(game, weights, budget, is_heavy(game, _HUMAN_TURN))
        self._well, self._then = well, then
        self._real: Node | None = None
        self.best: dict[int, Node] = {}
        """For each option, the end of its best line."""

    def _placements(self, board: int, kind: str) -> list[Placement]:
        grid, game = self.grid, self.game
        if game.rules.pad:
            found = within_reach(grid, board, kind, game.level, 0)
        else:
            found = super()._placements(board, kind)
        return [it for it in found if spares(grid, board, it, self._well)] if self._well else found

    def _close_layer(self) -> list[Node]:
        depth = self.depth
        real = self._follow(depth) if depth else next(iter(self.layer.values()), None)
        beam = super()._close_layer()
        for node in beam:
            if self.results[node.first] == (depth, node.worth):
                self.best[node.first] = node
        self._real = real if depth < len(self._then) else None
        return [real, *(it for it in beam if it is not real)] if real and self._then else beam

    def _follow(self, depth: int) -> Node | None:
        """Put the player's own next placement in the layer."""
        if (node := self._real) is None:
            return None
        (kind, cells, spin), dealt = self._then[depth - 1], self.queue[depth - 1]
        if kind not in (dealt, node.spare):
            return None
        spare = node.spare if kind == dealt else dealt
        self._grow(node, kind, spare, [(cells, spin)])
        return self.layer.get((self.grid.collapsed(node.board | cells), spare))


def spares(grid: Grid, board: int, placement: Placement, well: int) -> bool:
    """Whether it keeps out of those columns, or else does what they are kept for."""
    cells, spin = placement
    return not cells & well or grid.full_rows(board | cells).bit_count() >= (1 if spin else 4)
