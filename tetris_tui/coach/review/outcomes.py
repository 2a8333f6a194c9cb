"""What comes of a line of play, with the garbage that really came.

The search does not know the garbage that was still to come, and neither did the player. So a line
is found first, and then played out here through the engine, piece by piece.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tetris_tui.coach.review.turns import GarbageQueue, ReviewedTurn
from tetris_tui.engine import dealing, garbage, locking
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.board import GARBAGE, Board
from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.engine.piece import Cell
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.search.analysis import KnownGarbage
from tetris_tui.search.placements import Placement, clearing_placements, legal_placements
from tetris_tui.search.stack import find_holes, find_t_slot, find_well

_TIME_A_PIECE = SECOND // 2
"""The pace of a line that goes on after the real game has ended."""
_ROOM_TO_MOVE = 4
"""With less room than this, garbage may have shut the way to a place that was open without it."""


class LineStep(NamedTuple):
    """One piece of a line, and what it did."""

    board: Board
    """The board that the piece was placed on."""
    placement: Placement
    clear: Clear
    attack: int
    risen: int
    board_after: Board
    waiting: int
    """The rows of garbage that were waiting when it locked."""


class Arrival(NamedTuple):
    """The time at which a piece really locked, and the garbage that had come for it."""

    time: int
    garbage: GarbageQueue = ()


@dataclass(frozen=True)
class PlayedLine:
    """A line of one or more pieces that has been played out, and its totals."""

    rules: RuleSet
    steps: tuple[LineStep, ...]
    outcome: Outcome | None = None
    """How the game ends with the last step, if it does."""

    @classmethod
    def of_turns(cls, turns: Sequence[ReviewedTurn]) -> "PlayedLine":
        """Return the line that was really played in these turns."""
        steps = tuple(
            LineStep(
                turn.game.board,
                turn.played.in_game(turn.game),
                turn.clear,
                turn.attack,
                turn.risen,
                turn.board_after,
                sum(batch.rows for batch in turn.waiting),
            )
            for turn in turns
        )
        return cls(turns[0].game.rules, steps, turns[-1].outcome)

    @property
    def first(self) -> LineStep:
        return self.steps[0]

    @property
    def placements(self) -> tuple[Placement, ...]:
        return tuple(step.placement for step in self.steps)

    @property
    def tops_out(self) -> bool:
        return self.outcome is Outcome.TOPPED_OUT

    @property
    def attack(self) -> int:
        return sum(step.attack for step in self.steps)

    @property
    def strongest_step(self) -> LineStep:
        """The first of the steps that attack most."""
        return max(self.steps, key=lambda step: step.attack)

    @property
    def pieces_before_strongest(self) -> int:
        return self.steps.index(self.strongest_step)

    @property
    def rows_cleared(self) -> int:
        return sum(step.clear.rows for step in self.steps)

    @property
    def rows_dug(self) -> int:
        return sum(step.clear.dug for step in self.steps)

    @property
    def rows_risen(self) -> int:
        return sum(step.risen for step in self.steps)

    @property
    def tetrises(self) -> int:
        return sum(1 for step in self.steps if is_tetris(step.clear))

    @property
    def t_spins(self) -> list[LineStep]:
        return [step for step in self.steps if is_t_spin(step.clear)]

    @property
    def t_spin_rows(self) -> int:
        return sum(step.clear.rows for step in self.t_spins)

    @property
    def breaks_chain(self) -> bool:
        """Whether any of its clears ends a back-to-back chain."""
        return any(step.clear.broken_chain for step in self.steps)

    @property
    def height(self) -> int:
        """The height of the stack at the end."""
        return len(self.steps[-1].board_after.rows)

    @property
    def height_with_waiting(self) -> int:
        """The height at the end, with the garbage that has only been put off."""
        last = self.steps[-1]
        return self.height + max(0, last.waiting - last.attack - last.risen)

    @cached_property
    def holes(self) -> int:
        """How many holes the player's own stack has at the end."""
        return len(find_own_holes(self.rules, self.steps[-1].board_after))

    @cached_property
    def leaves_t_spin_ready(self) -> bool:
        """Whether it ends with a slot for a T-spin double or triple."""
        return count_t_spin_rows(self.rules, self.steps[-1].board_after) >= 2

    @property
    def leaves_tetris_ready(self) -> bool:
        """Whether it ends with four rows that lack only an I in an open well."""
        _, ready_rows = find_well(self.steps[-1].board_after)
        return any(
            top - bottom == 3 for bottom, top in zip(ready_rows, ready_rows[3:], strict=False)
        )

    def spends_for_nothing(self, kind: str) -> bool:
        """Tell whether the line uses a piece of that kind, and has no Tetris or T-spin."""
        is_spent = any(move.kind == kind for move in self.placements)
        return is_spent and not (self.tetrises or self.t_spins)

    def without_garbage(self) -> tuple[Placement, ...]:
        """Return the placements as if no garbage had risen, up to one that goes into it."""
        placements = []
        risen = 0
        for step in self.steps:
            lowered = step.placement.piece.moved(0, -risen)
            if lowered.bottom < 0:
                break
            placements.append(step.placement._replace(piece=lowered))
            risen += step.risen
        return tuple(placements)


def is_tetris(clear: Clear) -> bool:
    return clear.size == 4


def is_t_spin(clear: Clear) -> bool:
    """Tell whether a clear is a T-spin single, double or triple. A mini does not count."""
    return clear.kind == "T" and clear.spin is Spin.FULL and clear.rows > 0


def is_tetris_or_t_spin(clear: Clear) -> bool:
    return is_tetris(clear) or is_t_spin(clear)


def count_t_spin_rows(rules: RuleSet, board: Board) -> int:
    """Return the most rows that a T could clear with a spin."""
    clears = clearing_placements(rules, board, "T")
    spins = [option.piece for option in clears if option.spin is Spin.FULL]
    return max((len(board.with_piece(piece).full_rows) for piece in spins), default=0)


def find_own_holes(rules: RuleSet, board: Board) -> frozenset[Cell]:
    """Return the covered cells, but for the holes that garbage comes with and for a T-slot."""
    holes = frozenset((x, y) for x, y in find_holes(board) if GARBAGE not in board.rows[y])
    if holes and rules.scoring.has_chains:
        return holes - find_t_slot(rules, board)
    return holes


def list_arrivals(turns: Sequence[ReviewedTurn]) -> tuple[Arrival, ...]:
    """Return what came for each of these turns. The first gets all that was waiting by then."""
    first, *later = turns
    later_arrivals = (Arrival(turn.lock.at, turn.arrived) for turn in later)
    return Arrival(first.lock.at, first.waiting), *later_arrivals


def as_known_garbage(rules: RuleSet, arrivals: Sequence[Arrival]) -> list[KnownGarbage]:
    """Tell the search of each attack, as from the first piece that could have let it in."""
    beats = [rules.tempo.beat_at(arrival.time) for arrival in arrivals]
    known = []
    for index, arrival in enumerate(arrivals):
        for batch in arrival.garbage:
            locks_too_early = sum(1 for beat in beats if beat < batch.ready_at)
            known.append(KnownGarbage(batch.rows, batch.hole, max(index, locks_too_early)))
    return known


def play_out(
    game: Game,
    placements: Sequence[Placement],
    arrivals: Sequence[Arrival],
    *,
    lifts: bool = False,
) -> PlayedLine:
    """Play a line from a game's position, until it ends or a piece cannot be played.

    With `lifts`, the placements are given as if no garbage rose, and go up with the stack.
    """
    risen_at_start = game.tally.risen
    game = replace(game, incoming=())
    steps: list[LineStep] = []
    for index, placement in enumerate(placements):
        arrival = arrivals[index] if index < len(arrivals) else Arrival(game.now + _TIME_A_PIECE)
        game = replace(game, now=arrival.time, incoming=game.incoming + arrival.garbage)
        if steps:
            game = _raise_flood(game)
        if lifts:
            lifted = placement.piece.moved(0, game.tally.risen - risen_at_start)
            placement = placement._replace(piece=lifted)
        placement = placement.in_game(game)
        if steps and not _can_play(game, placement):
            break
        after = _lock(game, placement)
        assert after.last_lock
        step = LineStep(
            game.board,
            placement,
            after.last_lock.clear,
            after.tally.attack - game.tally.attack,
            after.tally.risen - game.tally.risen,
            after.board,
            game.incoming_rows,
        )
        steps.append(step)
        game = after
    return PlayedLine(game.rules, tuple(steps), game.outcome)


def _raise_flood(game: Game) -> Game:
    """Raise the rows of a flood that have fallen due."""
    while not game.is_over and (due := garbage.flood_due(game)) is not None and due <= game.beat:
        game = garbage.flood(game)
    return game


def _can_play(game: Game, placement: Placement) -> bool:
    board = game.board
    if game.is_over or not board.fits(placement.piece) or board.fits(placement.piece, 0, -1):
        return False
    if game.rules.pad or len(board.rows) <= game.rules.visible_height - _ROOM_TO_MOVE:
        return True
    return any(option.cells == placement.cells for option in legal_placements(game))


def _lock(game: Game, placement: Placement) -> Game:
    """Return the game after a placement, with the next piece in play."""
    if placement.uses_hold:
        game = dealing.hold(game)
    game = locking.lock(game, placement.piece, by_itself=False, spin=placement.spin)
    if game.awaits_ruling:
        return game.ended(Outcome.GOAL)
    is_between_pieces = game.piece is None and not game.is_over
    return dealing.next_piece(game) if is_between_pieces else game
