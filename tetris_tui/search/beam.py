"""A beam search through the pieces that a player can see, with a budget counted in nodes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from tetris_tui.engine.actions import Action
from tetris_tui.engine.board import GARBAGE, Board
from tetris_tui.engine.clears import Clear
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import reduce
from tetris_tui.search.bitboard import SPINS, Grid, grid_of
from tetris_tui.search.evaluation import attack_of, board_judge, chain_worth, clear_worth, dangers
from tetris_tui.search.placements import Placement, placements
from tetris_tui.search.weights import Weights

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
class Candidate:
    """One way to play the present turn."""

    holds: bool
    kind: str
    placement: Placement


def is_heavy(game: Game, turn: int) -> bool:
    """Whether pieces reach the floor too early in a turn this long to be steered in the air."""
    rules = game.rules
    fall = rules.gravity.beats_a_row(game.level, game.beat) * rules.visible_height
    return not rules.gravity.floats and rules.tempo.time_of(fall) < turn * _STEERING_SHARE


def choices(game: Game, *, heavy: bool = False, half_turns: bool = True) -> list[Candidate]:
    """Every placement of the piece in play, from where it is, and of the one that hold brings."""
    if game.rules.locking.soft_drop_locks:
        raise ValueError(f"the bot plays league and modern rules, not {game.rules.name} ones")
    piece, turn = game.piece, game.fall.turn
    if piece is None:
        return []
    grid = grid_of(game.rules)
    board = grid.bits(game.board)
    own = dict(placements(grid, board, piece.kind, piece, heavy=heavy, half_turns=half_turns))
    if turn and game.is_resting:  # the player may have made the spin already
        spin = SPINS.index(game.rules.spins(game.board, piece, turn))
        own[grid.cells(piece)] = max(own[grid.cells(piece)], spin)
    found = [Candidate(False, piece.kind, placement) for placement in own.items()]
    if not game.hold_used and Action.HOLD not in game.rules.lacks:
        other = reduce(game, Action.HOLD).piece
        if other and other != piece:
            held = placements(grid, board, other.kind, other, heavy=heavy, half_turns=half_turns)
            found += [Candidate(True, other.kind, placement) for placement in held]
    return found


def ranked(
    game: Game,
    options: Sequence[Candidate],
    weights: Weights,
    budget: Budget,
    *,
    heavy: bool = False,
) -> list[tuple[Candidate, int]]:
    """The options, best first, each with the worth of its best line.

    Lines that were dropped early rank last, and their worths say less than the first one's.
    """
    search = Beam(game, weights, budget, heavy)
    results = search.run(options)
    order = sorted(range(len(options)), key=results.__getitem__, reverse=True)
    return [(options[index], results[index][1]) for index in order]


class _LineState(NamedTuple):
    """What a line of play carries from one piece to the next."""

    chain: int
    """The length of the back-to-back chain."""
    streak: int
    waiting: int
    """Rows of garbage."""
    risen: int
    to_dig: int
    to_go: int
    """Rows to the goal."""


class Node(NamedTuple):
    worth: int
    earned: int
    """The part of its worth that came from moves, not from the board."""
    board: int
    spare: str
    """The held piece or, while hold is empty, the next. Each turn plays either this or the next
    one after it, and keeps the other."""
    run: _LineState
    first: int
    """The index of the choice that began its line."""
    parent: "Node | None" = None
    kind: str = ""
    cells: int = 0
    """With the kind, the placement that led here."""


_board_judge = lru_cache(maxsize=16)(board_judge)
_chain_worth = lru_cache(maxsize=1024)(chain_worth)


@lru_cache(maxsize=4096)
def _cleared(
    grid: Grid, weights: Weights, rows: int, spin: int, streak: int, chain: int, perfect: bool
) -> tuple[int, int, int]:
    """A clear's worth, its attack, and the chain's length after it."""
    bare = Clear(rows, SPINS[spin], perfect=perfect)
    clear, after = grid.rules.scoring.chained(bare, streak, chain)
    kept = _chain_worth(grid, weights, after) - _chain_worth(grid, weights, chain)
    return clear_worth(grid, weights, clear) + kept, attack_of(grid, clear), after


def _safe_cells(grid: Grid) -> int:
    """A piece that locks on none of these loses the game."""
    rules = grid.rules
    empty = Board(rules.width, rules.height)
    locks_out = rules.tops_out(empty, rules.new_piece(rules.kinds[0]), empty)
    return (1 << rules.visible_height * grid.stride) - 1 if locks_out else grid.field


class Beam:
    def __init__(self, game: Game, weights: Weights, budget: Budget, heavy: bool) -> None:
        self.game, self.weights, self.budget, self.heavy = game, weights, budget, heavy
        self.grid = grid = grid_of(game.rules)
        self.judge = _board_judge(grid, weights)
        self.dangers = dangers(grid, weights)
        self.holds = Action.HOLD not in game.rules.lacks
        self.queue = game.previews[self.holds and not game.hold :][: budget.pieces - 1]
        self.door = 0
        """Rubble here blocks some piece out."""
        for kind, position in grid.spawns.items():
            self.door |= grid.poses[kind][0].cells << position
        self.safe = _safe_cells(grid)
        self.worths: dict[int, int] = {}
        self.layer: dict[tuple[int, str], Node] = {}
        self.depth = 0
        self.results: list[tuple[int, int]] = []
        """For each option: the depth that its lines reached, and the best worth there."""

    def run(self, options: Sequence[Candidate]) -> list[tuple[int, int]]:
        game = self.game
        self.results = [(-1, LOST)] * len(options)
        board, run = self.grid.bits(game.board), self._first_run()
        held = self.weights.back_to_back * game.back_to_back
        in_play = game.piece.kind if game.piece else ""
        for index, choice in enumerate(options):
            spare = in_play if choice.holds else game.hold or game.previews[:1]
            root = Node(held, held, board, "", run, index)
            self._grow(root, choice.kind, spare * self.holds, [choice.placement])

        for kind in self.queue:
            beam = self._close_layer()
            spent = 0
            for node in beam:
                spent += self._expand(node, kind, node.spare)
                if node.spare not in (kind, ""):
                    spent += self._expand(node, node.spare, kind)
                if spent * len(self.queue) >= self.budget.nodes:
                    break
        self._close_layer()
        return self.results

    def _first_run(self) -> _LineState:
        game, goal = self.game, self.game.goal
        to_dig = to_go = 0
        if self.weights.dug_row:
            to_dig = sum(GARBAGE in row for row in game.board.rows)
        if self.weights.spared_piece and goal.garbage is not None:
            to_go = goal.garbage - game.tally.dug
        elif self.weights.spared_piece and goal.lines is not None:
            to_go = goal.lines - game.lines
        waiting = min(game.incoming_rows, game.rules.height)
        return _LineState(game.chain, game.streak, waiting, 0, to_dig, to_go)

    def _close_layer(self) -> list[Node]:
        beam = sorted(self.layer.values(), key=attrgetter("worth"), reverse=True)
        results, depth = self.results, self.depth
        for node in beam:
            results[node.first] = max(results[node.first], (depth, node.worth))
        self.layer, self.depth = {}, depth + 1
        return beam

    def _expand(self, node: Node, kind: str, spare: str) -> int:
        """Place a piece in every sensible way; return how many those were."""
        grid, board = self.grid, node.board
        found = self._placements(board, kind)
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

    def _placements(self, board: int, kind: str) -> list[Placement]:
        return placements(self.grid, board, kind, half_turns=False, heavy=self.heavy)

    def _grow(self, node: Node, kind: str, spare: str, moves: Iterable[Placement]) -> None:
        grid, weights, layer, worths = self.grid, self.weights, self.layer, self.worths
        up, left, danger = grid.stride, grid.column, self.dangers
        ends = left << grid.rules.width
        waste = weights.wasted_t if grid.poses[kind][0].diagonals else 0
        # Where the garbage's holes will be is unknown, so it only counts as height.
        chain, _, waiting, risen, to_dig, to_go = node.run
        rising = min(waiting, grid.rules.attack.garbage_a_piece)
        quiet = _LineState(chain, 0, waiting - rising, risen + rising, to_dig, to_go)

        for cells, spin in moves:
            board, door = node.board | cells, self.door
            if full := board + left & ends:
                board = grid.collapsed(board)
                gain, run = self._clear(node.run, full, spin, not board)
                earned = node.earned + gain + (0 if spin else waste)
                if to_go and run.to_go <= 0:
                    spared = len(self.queue) - self.depth + 1
                    self._end(node.first, earned + weights.spared_piece * spared)
                    continue
                door *= not grid.rules.dealing.clutch
            else:
                earned, run = node.earned + waste, quiet

            worth = worths.get(board)
            if worth is None:
                worth = worths[board] = self.judge(board)
            worth += earned + danger[(board.bit_length() + up - 1) // up + run.waiting + run.risen]
            if board << run.risen * up & door or not cells & self.safe:
                # The line goes on, so that among lost ones the least lost ranks first.
                worth, earned = worth + LOST, earned + LOST
            rival = layer.get((board, spare))
            if rival is None or worth > rival.worth:
                layer[board, spare] = Node(
                    worth, earned, board, spare, run, node.first, node, kind, cells
                )

    def _clear(
        self, run: _LineState, full: int, spin: int, perfect: bool
    ) -> tuple[int, _LineState]:
        rows = full.bit_count()
        gain, attack, chain = _cleared(
            self.grid, self.weights, rows, spin, run.streak, run.chain, perfect and not run.risen
        )
        dug = (full & (1 << run.to_dig * self.grid.stride) - 1).bit_count()
        to_go = max(0, run.to_go - (rows if self.game.goal.garbage is None else dug))
        waiting = max(0, run.waiting - attack)
        after = _LineState(chain, run.streak + 1, waiting, run.risen, run.to_dig - dug, to_go)
        return gain + self.weights.dug_row * dug, after

    def _end(self, first: int, worth: int) -> None:
        """Note a line that reaches the goal. It ranks with those searched to the full depth."""
        self.results[first] = max(self.results[first], (len(self.queue), worth))
