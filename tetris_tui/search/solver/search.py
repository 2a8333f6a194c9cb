"""A depth-first search for the queues that fill a target, all of them at once."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from operator import itemgetter

from tetris_tui.rules.srs import KINDS
from tetris_tui.search.bitboard import Grid
from tetris_tui.search.placements import placements
from tetris_tui.search.progress import Search
from tetris_tui.search.solver.queues import Queues
from tetris_tui.search.solver.target import Placed, Target
from tetris_tui.search.solver.tilings import ONE_OF, Tilings, hand_of, kinds_in

_BATCH = 5040
_TILED = 6
"""So near the end, asking which pieces would cover the rest costs less than trying them."""
_MOST_HANDS = 8
_STEPS_A_PAUSE = 300
_MOST_REMEMBERED = 2**29
"""Bits of states."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Conditions:
    holds: bool = True
    half_turns: bool = False
    pieces: str = ""
    """Those that must be used, in any order, if that is laid down."""
    first: str = ""
    """The kind that must come first, since hold has been used."""
    colours: Mapping[str, int] = field(default_factory=dict)
    """Cells on which each kind is tried first."""
    keeps_colours: bool = False
    """Whether it is tried nowhere else."""
    shuffle: int = 0
    """A seed by which to vary the order of the tries, and so the solution."""
    wants_all: bool = True
    """Whether to go on after one queue is solved."""


@dataclass(slots=True)
class SolverResult:
    solved: int = 0
    """A bit for each queue."""
    solution: tuple[Placed, ...] | None = None
    queue: str = ""
    """One that the solution is for."""
    is_complete: bool = True
    """False if the search gave up, so that any other queue is unknown."""


def search(
    grid: Grid, target: Target, queues: Sequence[str], conditions: Conditions, steps: int
) -> Search[SolverResult]:
    """It gives up after so many `steps`, each of which tries one kind on one board."""
    found, solver = SolverResult(), _Solver(grid, target, conditions)
    for start in range(0, len(queues) * (target.cells.bit_count() % 4 == 0), _BATCH):
        batch = queues[start : start + _BATCH]
        for share in solver.run(batch):
            if solver.steps > steps:
                found.is_complete = False
                break
            yield max((start + share * len(batch)) / len(queues), solver.steps / steps)
        found.solved |= solver.solved << start
        if solver.example and found.solution is None:
            found.solution, found.queue = solver.example[0], batch[solver.example[1]]
        if not found.is_complete or (found.solved and not conditions.wants_all):
            break
    return found


_Hands = list[tuple[int, int]]
"""Each with the states that can play it."""
_ANY_HAND: _Hands = [(-1, -1)]
_Branch = tuple[int, Placed, Target, int, int | None, _Hands]


class _Solver:
    def __init__(self, grid: Grid, target: Target, conditions: Conditions) -> None:
        self.steps = 0
        self._grid, self._target, self._conditions = grid, target, conditions
        may_split = grid.full_rows(target.board | target.cells) > 0
        self._tilings = Tilings(grid, grid.height(target.cells), may_split=may_split)
        self._columns = [(grid.column << x + 1) - grid.column for x in range(grid.rules.width - 1)]
        self._moves: dict[tuple[Target, int], list[tuple[int, Placed, Target]]] = {}

    def run(self, queues: Sequence[str]) -> Iterator[float]:
        self.solved = 0
        self.example: tuple[tuple[Placed, ...], int] | None = None
        self._queues = Queues(queues, self._target.pieces, holds=self._conditions.holds)
        self._unsolved = self._queues.states_of((1 << len(queues)) - 1)
        self._most_remembered = _MOST_REMEMBERED // max(2**12, self._unsolved.bit_length())
        self._tried: dict[object, int] = {}
        self._able: dict[int, int] = {}
        self._hands: dict[int, _Hands] = {}
        self._share, self._pause = 0.0, self.steps + _STEPS_A_PAUSE
        hand = hand_of(self._conditions.pieces) if self._conditions.pieces else None
        yield from self._descend(self._target, self._queues.start, hand, (), 1)

    def _descend(
        self, target: Target, states: int, hand: int | None, path: tuple[Placed, ...], share: float
    ) -> Iterator[float]:
        if not target.cells:
            return self._note(states, path)
        if self.steps >= self._pause:
            self._pause = self.steps + _STEPS_A_PAUSE
            yield self._share
        branches = sorted(self._branches(target, states, hand, len(path)), key=itemgetter(0))
        done, share = self._share, share / max(1, len(branches))
        for _, placed, left, after, rest, hands in branches:
            tried = self._tried.get((left, rest), 0)
            if after := after & self._unsolved & ~tried:
                if len(self._tried) > self._most_remembered:
                    self._tried.clear()
                self._tried[left, rest] = tried | after
                if after := self._able_to_cover(left, after, hands):
                    yield from self._descend(left, after, rest, (*path, placed), share)
                if not states & self._unsolved:
                    break
            self._share = done = done + share
        return None

    def _branches(
        self, target: Target, states: int, hand: int | None, turn: int
    ) -> Iterator[_Branch]:
        for kind in range(len(KINDS)) if hand is None else kinds_in(hand):
            if turn or self._conditions.first in ("", KINDS[kind]):
                rest = None if hand is None else hand - ONE_OF[kind]
                if after := self._queues.after(states, turn, kind):
                    hands = self._hands_of(after, rest, turn + 1)
                    for move in self._moves_of(target, kind) if hands else ():
                        yield *move, after, rest, hands

    def _hands_of(self, states: int, hand: int | None, turn: int) -> _Hands:
        """Those that the states can play from that turn on, if they are few enough to list."""
        pieces = self._target.pieces - turn
        if hand is not None:
            found = [(hand, self._able_to_give(hand, turn))]
        elif pieces > _TILED:
            return _ANY_HAND
        elif (known := self._hands.get(turn)) is not None:
            found = known
        else:
            every = map(sum, combinations_with_replacement(ONE_OF, pieces))
            found = [(it, able) for it in every if (able := self._able_to_give(it, turn))]
            self._hands[turn] = found
        found = [it for it in found if it[1] & states]
        return found if len(found) <= _MOST_HANDS and pieces <= _TILED else _ANY_HAND * bool(found)

    def _note(self, states: int, path: tuple[Placed, ...]) -> None:
        queues = self._queues.queues_of(states)
        self.solved |= queues
        self._unsolved &= ~self._queues.states_of(queues) if self._conditions.wants_all else 0
        self.example = self.example or (path, (queues & -queues).bit_length() - 1)

    def _moves_of(self, target: Target, kind: int) -> list[tuple[int, Placed, Target]]:
        """Each with a rank: the wanted colour first, then the tidiest, then the lowest."""
        self.steps += 1
        if (known := self._moves.get((target, kind))) is not None:
            return known
        grid, name, found = self._grid, KINDS[kind], []
        colour = self._conditions.colours.get(name, 0)
        allowed = colour if self._conditions.keeps_colours else target.cells
        for cells, spin in placements(
            grid, target.board, name, half_turns=self._conditions.half_turns
        ):
            if cells & allowed != cells or not (left := target.after(grid, cells, spin)):
                continue
            if self._divides(left):
                covered = (grid.skyline(left.board) & left.cells).bit_count()
                rank = (cells & colour != cells) * 10_000 + covered * 100 + grid.height(cells)
                rank += hash((self._conditions.shuffle, cells)) % 4 * bool(self._conditions.shuffle)
                found.append((rank, Placed(name, cells, spin), left))
        if len(self._moves) < 200_000:
            self._moves[target, kind] = found
        return found

    def _divides(self, target: Target) -> bool:
        """No piece crosses between two columns that are open in no one row."""
        crossings, column = target.cells & target.cells >> 1, self._grid.column
        return not any(
            not crossings & column << x and (target.cells & left).bit_count() % 4
            for x, left in enumerate(self._columns)
        )

    def _able_to_cover(self, target: Target, states: int, hands: _Hands) -> int:
        if hands == _ANY_HAND or not target.cells:
            return states
        found = 0
        for hand, able in hands:
            if (more := states & able & ~found) and self._tilings.covers(hand, target.cells):
                found |= more
        return found

    def _able_to_give(self, hand: int, turn: int) -> int:
        """The states that can play just those pieces from that turn on, in some order."""
        if (states := self._able.get(hand)) is None:
            states = 0 if hand else self._unsolved
            for kind in kinds_in(hand):
                later = self._able_to_give(hand - ONE_OF[kind], turn + 1)
                states |= self._queues.before(later, turn, kind)
            self._able[hand] = states
        return states
