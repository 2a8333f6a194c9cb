"""A depth-first search for the queues that fill a gap, all of them at once.

A *state* is one queue with one spare piece, and a set of states is the bits of an int (see
`queues.py`). A *hand* is some pieces in no order, also packed into an int (see `tilings.py`).
"""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, islice
from typing import NamedTuple

from tetris_tui.rules.srs import KINDS
from tetris_tui.search.core.bitboard import CELLS_A_PIECE, BitMove
from tetris_tui.search.core.solver.gap import Gap, GapFiller, RankedMove
from tetris_tui.search.core.solver.queues import Queues
from tetris_tui.search.core.solver.tilings import ONE_OF, Tilings, hand_of, kinds_in

_MOST_PIECES_TILED = 6
"""With this few pieces left, testing whether they can tile the gap is cheaper than searching."""
_MOST_HANDS_TILED = 8
_STEPS_A_PAUSE = 300
_MOST_STATE_BITS_KEPT = 2**29
_LEAST_BITS_AN_ENTRY = 2**12
"""What an entry of a dictionary costs, however few its states are."""
_MOST_MOVE_LISTS_KEPT = 200_000
_MOST_HAND_LISTS_KEPT = 2_000

_Hands = list[tuple[int, int]]
"""Hands, each with the states that can play it."""
_TOO_MANY_HANDS: _Hands = [(-1, -1)]


class _KindTried(NamedTuple):
    """What follows from playing one kind next, wherever it goes."""

    states: int
    required_hand: int | None
    """The pieces that must still be used, or None if any will do."""
    hands: _Hands


class DepthFirstSolver:
    """Solves one gap, for one batch of queues after another."""

    def __init__(
        self, filler: GapFiller, gap: Gap, *, holds: bool, pieces: str, first: str, wants_all: bool
    ) -> None:
        """The keyword arguments are those of the solver's `Conditions`."""
        self.steps = 0
        self._filler = filler
        self._gap = gap
        self._holds = holds
        self._required_hand = hand_of(pieces) if pieces else None
        self._first_kind = first
        self._wants_all = wants_all
        self._piece_count = gap.cells.bit_count() // CELLS_A_PIECE
        grid = filler.grid
        clears_rows = grid.full_rows(gap.board | gap.cells) > 0
        self._tilings = Tilings(grid, grid.height(gap.cells), may_split=clears_rows)
        self._moves: dict[tuple[Gap, int], list[RankedMove]] = {}

    def run(self, queues: Sequence[str]) -> Iterator[float]:
        """Set `solved` and `example` for these queues, yielding the share done now and then."""
        self.solved = 0
        """A bit for each queue."""
        self.example: tuple[tuple[BitMove, ...], int] | None = None
        """A solution, and the index of a queue that it is for."""
        self._queues = Queues(queues, self._piece_count, holds=self._holds)
        self._unsolved = self._queues.states_of((1 << len(queues)) - 1)
        bits_an_entry = max(_LEAST_BITS_AN_ENTRY, self._unsolved.bit_length())
        self._most_tried_kept = _MOST_STATE_BITS_KEPT // bits_an_entry
        self._tried: dict[tuple[Gap, int | None], int] = {}
        """The states that have been tried, for each gap and the hand that it requires."""
        self._states_by_hand: dict[int, int] = {}
        self._hands_by_turn: dict[int, _Hands] = {}
        self._hands_by_states: dict[tuple[int, int], _Hands] = {}
        self._share_done = 0.0
        self._next_pause = self.steps + _STEPS_A_PAUSE
        yield from self._descend(self._gap, self._queues.start, self._required_hand, (), 1)

    def _descend(
        self, gap: Gap, states: int, hand: int | None, path: tuple[BitMove, ...], share: float
    ) -> Iterator[float]:
        """Try every move into the gap. `share` is this branch's part of the whole search."""
        if not gap.cells:
            self._record_solution(states, path)
            return
        if self.steps >= self._next_pause:
            self._next_pause = self.steps + _STEPS_A_PAUSE
            yield self._share_done

        branches = self._list_branches(gap, states, hand, len(path))
        share /= max(1, len(branches))
        done = self._share_done
        for (_, move, gap_left), (next_states, hand_left, hands) in branches:
            tried = self._tried.get((gap_left, hand_left), 0)
            if untried := next_states & self._unsolved & ~tried:
                if len(self._tried) > self._most_tried_kept:
                    self._tried.clear()
                self._tried[gap_left, hand_left] = tried | untried
                if hopeful := self._keep_those_that_tile(gap_left, untried, hands):
                    yield from self._descend(gap_left, hopeful, hand_left, (*path, move), share)
                if not states & self._unsolved:
                    break
            done += share
            self._share_done = done

    def _list_branches(
        self, gap: Gap, states: int, hand: int | None, turn: int
    ) -> list[tuple[RankedMove, _KindTried]]:
        """List the moves that any of the states can make, in the order of their ranks."""
        branches = []
        for kind in range(len(KINDS)) if hand is None else kinds_in(hand):
            if turn == 0 and self._first_kind not in ("", KINDS[kind]):
                continue
            next_states = self._queues.after(states, turn, kind)
            if not next_states:
                continue
            hand_left = None if hand is None else hand - ONE_OF[kind]
            if hands := self._list_hands(next_states, hand_left, turn + 1):
                kind_tried = _KindTried(next_states, hand_left, hands)
                branches += [(move, kind_tried) for move in self._rank_moves(gap, kind)]
        return sorted(branches, key=lambda branch: branch[0].rank)

    def _list_hands(self, states: int, required_hand: int | None, turn: int) -> _Hands:
        """List the hands that the states can play from that turn on, if they are few enough."""
        is_near_end = self._piece_count - turn <= _MOST_PIECES_TILED
        if required_hand is not None:
            able = self._find_states_giving(required_hand, turn)
            if not able & states:
                return []
            return [(required_hand, able)] if is_near_end else _TOO_MANY_HANDS
        if not is_near_end:
            return _TOO_MANY_HANDS

        hands = self._hands_by_states.get((states, turn))
        if hands is None:
            playable = (entry for entry in self._list_all_hands(turn) if entry[1] & states)
            hands = list(islice(playable, _MOST_HANDS_TILED + 1))
            if len(self._hands_by_states) > _MOST_HAND_LISTS_KEPT:
                self._hands_by_states.clear()
            self._hands_by_states[states, turn] = hands
        return hands if len(hands) <= _MOST_HANDS_TILED else _TOO_MANY_HANDS

    def _list_all_hands(self, turn: int) -> _Hands:
        """List the hands that any state can play from that turn on."""
        if turn not in self._hands_by_turn:
            hands = []
            for pieces in combinations_with_replacement(ONE_OF, self._piece_count - turn):
                hand = sum(pieces)
                if able := self._find_states_giving(hand, turn):
                    hands.append((hand, able))
            self._hands_by_turn[turn] = hands
        return self._hands_by_turn[turn]

    def _find_states_giving(self, hand: int, turn: int) -> int:
        """Return the states that can play just those pieces from that turn on, in some order."""
        states = self._states_by_hand.get(hand)
        if states is None:
            states = 0 if hand else self._unsolved
            for kind in kinds_in(hand):
                later = self._find_states_giving(hand - ONE_OF[kind], turn + 1)
                states |= self._queues.before(later, turn, kind)
            self._states_by_hand[hand] = states
        return states

    def _keep_those_that_tile(self, gap: Gap, states: int, hands: _Hands) -> int:
        """Return those of the states that can play a hand that could cover the gap."""
        if hands is _TOO_MANY_HANDS or not gap.cells:
            return states
        kept = 0
        for hand, able in hands:
            more = states & able & ~kept
            if more and self._tilings.can_cover(hand, gap.cells):
                kept |= more
        return kept

    def _rank_moves(self, gap: Gap, kind: int) -> list[RankedMove]:
        self.steps += 1
        moves = self._moves.get((gap, kind))
        if moves is None:
            moves = self._filler.rank_moves(gap, KINDS[kind])
            if len(self._moves) < _MOST_MOVE_LISTS_KEPT:
                self._moves[gap, kind] = moves
        return moves

    def _record_solution(self, states: int, path: tuple[BitMove, ...]) -> None:
        queues = self._queues.queues_of(states)
        self.solved |= queues
        if self._wants_all:
            self._unsolved &= ~self._queues.states_of(queues)
        else:
            self._unsolved = 0
        if self.example is None:
            first_queue = (queues & -queues).bit_length() - 1
            self.example = (path, first_queue)
