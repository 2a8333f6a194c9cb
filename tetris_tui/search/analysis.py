"""The best lines of play from a game's position."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tetris_tui.engine.actions import Action
from tetris_tui.engine.board import GARBAGE
from tetris_tui.engine.game import Game, IncomingGarbage, Outcome
from tetris_tui.engine.locking import lock
from tetris_tui.engine.reducer import reduce
from tetris_tui.search.core import beam
from tetris_tui.search.core.accelerator import search_beam
from tetris_tui.search.core.beam import BeamResult, BeamTask
from tetris_tui.search.core.bitboard import SPINS, BitMove, Grid, grid_of
from tetris_tui.search.placements import Placement, console_placements, legal_placements
from tetris_tui.search.weights import Weights, without_spins

LOST = beam.LOST
"""What topping out adds to a line's worth. It is far below the worth of any board."""

_DEADLY_REACH = 6
"""One piece cannot lose a game whose stack and garbage are this many rows below the top."""


@dataclass(frozen=True, slots=True)
class Budget:
    """How far to search. It is not counted in time, so that every machine finds the same lines."""

    pieces: int
    """How many placements deep to look, if that many pieces are in sight."""
    nodes: int
    """How many boards to weigh after the first placement, shared evenly among the rest."""


class KnownGarbage(NamedTuple):
    """An attack on the player whose hole is known, as it is in a replay."""

    rows: int
    hole: int
    after_pieces: int = 0
    """How many of a line's pieces have locked before it can be cancelled or rise."""


class Line(NamedTuple):
    """A first move, and the best play that was found after it."""

    placements: tuple[Placement, ...]
    """Each lies on the board as it is by then, after any clears and any known garbage."""
    attacks: tuple[int, ...]
    """The rows of attack that each makes, before cancelling and without a round's multiplier."""
    worth: int
    """The worth at the end of the line. 100 is roughly a row of attack."""
    first_worth: int
    """The worth straight after the first move."""

    @property
    def move(self) -> Placement:
        return self.placements[0]

    @property
    def attack(self) -> int:
        return sum(self.attacks)


class SearchCancelled(Exception):
    """The search was stopped before it had an answer."""


def analyse(
    game: Game,
    weights: Weights,
    budget: Budget,
    *,
    moves: Sequence[Placement] | None = None,
    heavy: bool = False,
    kept_well: Iterable[int] = (),
    always_try: Sequence[Placement] = (),
    garbage: Sequence[KnownGarbage] | None = None,
    is_cancelled: Callable[[], bool] | None = None,
) -> list[Line]:
    """Search the pieces that the player can see, and return a line for each move, best first.

    Lines that the search dropped early are shorter, and come last. Only lines of one length can be
    compared by `worth`, so to learn what some move is worth, search it as the only one of `moves`.

    Args:
        moves: The first moves to choose from, if not all that can be played.
        heavy: Whether pieces fall to the floor before every key, as at 20G.
        kept_well: Columns that later moves may fill only with a Tetris or a spin that clears.
        always_try: Placements that are tried after the first of `moves`, however bad they look.
        garbage: Attacks that really rise in the lines, in place of the garbage that is waiting.
            Without it, the holes are unknown, and waiting garbage only counts as height.
        is_cancelled: Asked every few milliseconds. If it says so, `SearchCancelled` is raised.
    """
    if moves is None:
        moves = console_placements(game) if game.rules.pad else legal_placements(game, heavy=heavy)

    if not game.rules.spins.by_corners:
        weights = without_spins(weights)

    def check_in() -> None:
        if is_cancelled and is_cancelled():
            raise SearchCancelled

    grid = grid_of(game.rules)
    queue = _later_pieces(game)[: budget.pieces - 1]
    arrived, holes = _schedule_garbage(game, garbage, len(queue) + 1)
    task = BeamTask(
        grid=grid,
        weights=weights,
        board=grid.pack_board(game.board),
        first_moves=list(zip(_pack(grid, moves), _list_spares(game, moves), strict=True)),
        queue=queue,
        nodes=budget.nodes,
        heavy=heavy,
        console_level=game.level if game.rules.pad else None,
        kept_well=grid.pack_columns(kept_well),
        always_tried=_pack(grid, always_try),
        streak=game.streak,
        chain=game.chain,
        garbage_rows=sum(1 for row in game.board.rows if GARBAGE in row),
        rows_to_goal=_count_rows_to_goal(game) if weights.spared_piece else 0,
        goal_is_garbage=game.goal.garbage is not None,
        garbage_arrived=arrived,
        garbage_holes=holes,
    )
    results = zip(moves, search_beam(task, check_in), strict=True)
    ranked = sorted(results, key=lambda pair: (pair[1].depth, pair[1].worth), reverse=True)
    lines = [_make_line(grid, game, move, result) for move, result in ranked]
    return _put_survivor_first(game, lines, garbage) if weights.refuses_fatal_moves else lines


def _pack(grid: Grid, placements: Sequence[Placement]) -> list[BitMove]:
    return [
        (piece.kind, grid.pack_piece(piece), SPINS.index(spin)) for piece, spin, _ in placements
    ]


def _later_pieces(game: Game) -> str:
    """Return the previews, without the first if it is the spare piece because hold is empty."""
    if Action.HOLD in game.rules.lacks or game.hold:
        return game.previews
    return game.previews[1:]


def _list_spares(game: Game, moves: Sequence[Placement]) -> list[str]:
    """Return the piece that is kept for later after each of these first moves."""
    if Action.HOLD in game.rules.lacks:
        return [""] * len(moves)
    in_play = game.piece.kind if game.piece else ""
    kept = game.hold or game.previews[:1]
    return [in_play if move.uses_hold else kept for move in moves]


def _count_rows_to_goal(game: Game) -> int:
    if game.goal.garbage is not None:
        return max(0, game.goal.garbage - game.tally.dug)
    if game.goal.lines is not None:
        return max(0, game.goal.lines - game.lines)
    return 0


def _schedule_garbage(
    game: Game, garbage: Sequence[KnownGarbage] | None, pieces: int
) -> tuple[list[int], list[int]]:
    """Return how many rows have arrived by each piece of a line, and the holes that are known."""
    if garbage is None:
        return [min(game.incoming_rows, game.rules.height)] * pieces, []
    if not all(attack.rows > 0 and 0 <= attack.hole < game.rules.width for attack in garbage):
        raise ValueError("garbage needs some rows, and a hole inside the well")
    in_order = sorted(garbage, key=lambda attack: attack.after_pieces)
    arrived = [
        sum(attack.rows for attack in in_order if attack.after_pieces <= locked)
        for locked in range(pieces)
    ]
    return arrived, [attack.hole for attack in in_order for _ in range(attack.rows)]


def _make_line(grid: Grid, game: Game, move: Placement, result: BeamResult) -> Line:
    _, worth, first_worth, steps = result
    _, _, _, first_attack = steps[0]
    if len(steps) == 1:
        return Line((move,), (first_attack,), worth, first_worth)
    placements = [move]
    attacks = [first_attack]
    # The first hold of a game takes one more piece from the queue.
    has_held = bool(game.hold) or move.uses_hold
    next_preview = 1 if move.uses_hold and not game.hold else 0
    for kind, cells, spin, attack in steps[1:]:
        uses_hold = kind != game.queue[next_preview]
        next_preview += 2 if uses_hold and not has_held else 1
        has_held = has_held or uses_hold
        placements.append(Placement(grid.unpack_piece(kind, cells), SPINS[spin], uses_hold))
        attacks.append(attack)
    return Line(tuple(placements), tuple(attacks), worth, first_worth)


def _put_survivor_first(
    game: Game, lines: list[Line], garbage: Sequence[KnownGarbage] | None
) -> list[Line]:
    """Move any fatal lines from the front to the back, unless they are all fatal.

    The beam only estimates when a game is lost, so this asks the engine.
    """
    if garbage is None:
        due = [IncomingGarbage(batch.rows, batch.hole, 0) for batch in game.incoming]
    else:
        due = [IncomingGarbage(rows, hole, 0) for rows, hole, after in garbage if after <= 0]
    height = len(game.board.rows) + sum(batch.rows for batch in due)
    if height + _DEADLY_REACH <= game.rules.visible_height:
        return lines
    game = replace(game, incoming=tuple(due))
    for index, line in enumerate(lines):
        playing = reduce(game, Action.HOLD) if line.move.uses_hold else game
        if lock(playing, line.move.piece, by_itself=False).outcome is not Outcome.TOPPED_OUT:
            return lines[index:] + lines[:index]
    return lines
