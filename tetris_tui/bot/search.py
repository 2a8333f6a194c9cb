"""A beam search through the pieces that a player can see, with a budget counted in nodes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from tetris_tui.bot.bitboard import SPINS, Grid, grid_of
from tetris_tui.bot.evaluation import attack_of, board_judge, clear_worth, dangers
from tetris_tui.bot.placements import Placement, placements
from tetris_tui.bot.weights import Weights
from tetris_tui.engine.actions import Action
from tetris_tui.engine.board import GARBAGE
from tetris_tui.engine.clears import Clear
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import reduce

LOST = -100_000
"""The worth of topping out, far below that of any board."""
_STEERING_SHARE = 0.25


@dataclass(frozen=True, slots=True)
class Budget:
    pieces: int
    """How many placements deep to look, if that many pieces are in sight."""
    nodes: int
    """How many boards to judge after the first placement, shared evenly among the rest."""


@dataclass(frozen=True, slots=True)
class Choice:
    """One way to play the present turn."""

    holds: bool
    kind: str
    placement: Placement


def is_heavy(game: Game, turn: int) -> bool:
    """Whether pieces reach the floor too early in a turn this long to be steered in the air."""
    rules = game.rules
    fall = rules.gravity.beats_a_row(game.level, game.beat) * rules.visible_height
    return not rules.gravity.floats and rules.tempo.time_of(fall) < turn * _STEERING_SHARE


def choices(game: Game, *, heavy: bool = False) -> list[Choice]:
    """Every placement of the piece in play, from where it is, and of the one that hold brings."""
    if game.rules.locking.soft_drop_locks:
        raise ValueError(f"the bot plays the modern rules, not the {game.rules.name} ones")
    piece, turn = game.piece, game.fall.turn
    if piece is None:
        return []
    grid = grid_of(game.rules)
    board = grid.bits(game.board)
    own = dict(placements(grid, board, piece.kind, piece, heavy=heavy))
    if turn and game.is_resting:  # the player may have made the spin already
        spin = SPINS.index(game.rules.spins(game.board, piece, turn))
        own[grid.cells(piece)] = max(own[grid.cells(piece)], spin)
    found = [Choice(False, piece.kind, placement) for placement in own.items()]
    if not game.hold_used and Action.HOLD not in game.rules.lacks:
        other = reduce(game, Action.HOLD).piece
        if other and other != piece:
            held = placements(grid, board, other.kind, other, heavy=heavy)
            found += [Choice(True, other.kind, placement) for placement in held]
    return found


def ranked(
    game: Game, options: Sequence[Choice], weights: Weights, budget: Budget, *, heavy: bool = False
) -> list[tuple[Choice, int]]:
    """The options, best first, each with the worth of its best line.

    Lines that were dropped early rank last, and their worths say less than the first one's.
    """
    search = _Search(game, weights, budget, heavy)
    results = search.run(options)
    order = sorted(range(len(options)), key=results.__getitem__, reverse=True)
    return [(options[index], results[index][1]) for index in order]


_Chain = tuple[bool, int, int, int, int, int]
"""Back-to-back; clears in a row; garbage waiting; garbage risen; rows to dig; rows to the goal."""

_Node = tuple[int, int, int, str, _Chain, int]
"""Worth; the part of it earned by moves; board; spare piece; chain; index of the first choice.

The spare piece is the held one or, while hold is empty, the next: either way, each turn plays
the spare or the next piece after it, and keeps the other. Tuples, because speed is depth.
"""

_board_judge = lru_cache(maxsize=16)(board_judge)


@lru_cache(maxsize=4096)
def _cleared(
    grid: Grid, weights: Weights, rows: int, spin: int, streak: int, chained: bool, perfect: bool
) -> tuple[int, int, bool]:
    """A clear's worth, its attack, and whether back-to-back is on after it."""
    is_difficult = Clear(rows, SPINS[spin]).is_difficult
    clear = Clear(rows, SPINS[spin], streak, int(chained and is_difficult), perfect)
    return clear_worth(grid, weights, clear), attack_of(grid, clear), is_difficult


class _Search:
    def __init__(self, game: Game, weights: Weights, budget: Budget, heavy: bool) -> None:
        self.game, self.weights, self.budget, self.heavy = game, weights, budget, heavy
        self.grid = grid = grid_of(game.rules)
        self.judge = _board_judge(grid, weights)
        self.dangers = dangers(grid, weights)
        self.queue = (game.previews if game.hold else game.previews[1:])[: budget.pieces - 1]
        self.door = 0
        """Rubble here blocks some piece out."""
        for kind, position in grid.spawns.items():
            self.door |= grid.poses[kind][0].cells << position
        self.worths: dict[int, int] = {}
        self.layer: dict[tuple[int, str], _Node] = {}
        self.depth = 0
        self.results: list[tuple[int, int]] = []
        """For each option: the depth that its lines reached, and the best worth there."""

    def run(self, options: Sequence[Choice]) -> list[tuple[int, int]]:
        game = self.game
        self.results = [(-1, LOST)] * len(options)
        board, chain = self.grid.bits(game.board), self._first_chain()
        in_play = game.piece.kind if game.piece else ""
        for index, choice in enumerate(options):
            spare = in_play if choice.holds else game.hold or game.previews[:1]
            self._grow((0, 0, board, "", chain, index), choice.kind, spare, [choice.placement])

        for kind in self.queue:
            beam = self._close_layer()
            spent = 0
            for node in beam:
                spent += self._expand(node, kind, node[3])
                if node[3] != kind:
                    spent += self._expand(node, node[3], kind)
                if spent * len(self.queue) >= self.budget.nodes:
                    break
        self._close_layer()
        return self.results

    def _first_chain(self) -> _Chain:
        game, goal = self.game, self.game.goal
        to_dig = to_go = 0
        if self.weights.spared_piece and goal.garbage is not None:
            to_dig = sum(GARBAGE in row for row in game.board.rows)
            to_go = goal.garbage - game.tally.dug
        elif self.weights.spared_piece and goal.lines is not None:
            to_go = goal.lines - game.lines
        waiting = min(game.incoming_rows, game.rules.height)
        return game.back_to_back, game.streak, waiting, 0, to_dig, to_go

    def _close_layer(self) -> list[_Node]:
        beam = sorted(self.layer.values(), key=itemgetter(0), reverse=True)
        results, depth = self.results, self.depth
        for node in beam:
            if results[node[5]][0] <= depth:
                results[node[5]] = max(results[node[5]], (depth, node[0]))
        self.layer, self.depth = {}, depth + 1
        return beam

    def _expand(self, node: _Node, kind: str, spare: str) -> int:
        """Place a piece in every sensible way; return how many those were."""
        grid, board = self.grid, node[2]
        found = placements(grid, board, kind, half_turns=False, heavy=self.heavy)
        up, left = grid.stride, grid.column
        ends = left << grid.rules.width
        sky = grid.field ^ grid.skyline(board)
        sensible = []
        for placement in found:
            cells = placement[0]
            # A T-slot needs one covered cell. Covering more never pays, unless rows clear.
            under = cells >> up & (sky ^ cells) & sky
            is_tidy = not under or not (under & under - 1 or under >> up & sky)
            if is_tidy or (board | cells) + left & ends:
                sensible.append(placement)
        self._grow(node, kind, spare, sensible or found)
        return len(sensible or found)

    def _grow(self, node: _Node, kind: str, spare: str, moves: Iterable[Placement]) -> None:
        _, earned_before, before, _, chain_before, first = node
        grid, weights, layer, worths = self.grid, self.weights, self.layer, self.worths
        up, left, danger = grid.stride, grid.column, self.dangers
        ends = left << grid.rules.width
        visible = (1 << grid.rules.visible_height * up) - 1
        waste = weights.wasted_t if grid.poses[kind][0].diagonals else 0
        chained, _, waiting, risen, to_dig, to_go = chain_before
        # Where the garbage's holes will be is unknown, so it only counts as height.
        rising = min(waiting, grid.rules.attack.garbage_a_piece)
        quiet_chain = (chained, 0, waiting - rising, risen + rising, to_dig, to_go)

        for cells, spin in moves:
            board = before | cells
            if full := board + left & ends:
                board = grid.collapsed(board)
                gain, chain = self._clear(chain_before, full, spin, not board)
                earned = earned_before + gain + (0 if spin else waste)
                if to_go and chain[5] <= 0:
                    spared = len(self.queue) - self.depth + 1
                    self._end(first, earned + weights.spared_piece * spared)
                    continue
            else:
                earned, chain = earned_before + waste, quiet_chain

            worth = worths.get(board)
            if worth is None:
                worth = worths[board] = self.judge(board)
            worth += earned + danger[(board.bit_length() + up - 1) // up + chain[2] + chain[3]]
            if chain[0]:
                worth += weights.back_to_back
            if board << chain[3] * up & self.door or not cells & visible:
                # The line goes on, so that among lost ones the least lost ranks first.
                worth, earned = worth + LOST, earned + LOST
            rival = layer.get((board, spare))
            if rival is None or worth > rival[0]:
                layer[board, spare] = (worth, earned, board, spare, chain, first)

    def _clear(self, chain: _Chain, full: int, spin: int, perfect: bool) -> tuple[int, _Chain]:
        chained, streak, waiting, risen, to_dig, to_go = chain
        rows = full.bit_count()
        gain, attack, chained = _cleared(
            self.grid, self.weights, rows, spin, streak, chained, perfect and not risen
        )
        dug = (full & (1 << to_dig * self.grid.stride) - 1).bit_count()
        to_go -= rows if self.game.goal.garbage is None else dug
        after = (chained, streak + 1, max(0, waiting - attack), risen, to_dig - dug, max(0, to_go))
        return gain + self.weights.dug_row * dug, after

    def _end(self, first: int, worth: int) -> None:
        """Note a line that reaches the goal. It ranks with those searched to the full depth."""
        self.results[first] = max(self.results[first], (len(self.queue), worth))
