"""A beam search through the pieces that a player can see, with a budget counted in nodes.

The search goes one piece deep at a time. It makes a layer of nodes by placing the next piece on the
best boards of the last layer, until that layer's share of the budget is spent.

A turn plays either the next piece of the queue or the *spare* piece, and keeps the other as the new
spare. The spare is the held piece or, while hold is empty, the piece that comes into play.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from tetris_tui.search.core.bitboard import BitMove, Grid, Landing
from tetris_tui.search.core.clears import MOST_ROWS, weigh_clears
from tetris_tui.search.core.console_reach import find_landings_in_reach
from tetris_tui.search.core.evaluation import Evaluation
from tetris_tui.search.core.flood import find_landings
from tetris_tui.search.weights import Weights

LOST = -100_000
"""The worth of topping out, far below that of any board."""


@dataclass(frozen=True, slots=True, kw_only=True)
class BeamTask:
    """A position and how to search it: all that the search knows."""

    grid: Grid
    weights: Weights
    board: int
    first_moves: Sequence[tuple[BitMove, str]]
    """Each with the spare piece after it, or with "" where there is no hold."""
    queue: str
    """One piece for each later move of a line."""
    nodes: int
    heavy: bool
    console_level: int | None
    """If it is given, a piece gets only as far as a held key takes it at that level."""
    kept_well: int
    """Cells that later moves may fill only with a Tetris or a spin that clears."""
    always_tried: Sequence[BitMove]
    """Moves that follow the first of the first moves, however bad they look."""

    streak: int
    chain: int
    garbage_rows: int
    """How many of the board's lowest rows are garbage."""
    rows_to_goal: int
    """0 if there is no goal to race for."""
    goal_is_garbage: bool
    """Whether only rows of garbage count toward the goal."""
    garbage_arrived: Sequence[int]
    """The total of the rows that have been sent to the player, as of each move of a line."""
    garbage_holes: Sequence[int]
    """The hole of each of those rows. If it is empty, a row that rises only counts as height."""


Step = tuple[str, int, int, int]
"""One move of a line: its kind, cells, spin and attack."""


class BeamResult(NamedTuple):
    """The best line that was found after one first move."""

    depth: int
    """How many later moves it was searched for. A line that reaches the goal has the full depth."""
    worth: int
    first_worth: int
    """The worth straight after the first move."""
    steps: tuple[Step, ...]


class _LineState(NamedTuple):
    """What a line of play carries from one piece to the next, besides its board."""

    streak: int
    chain: int
    garbage_gone: int
    """The rows that have arrived and no longer wait, since they were cancelled or have risen."""
    unseen_rows: int
    """The rows that have risen and are not on the board, since their holes are unknown."""
    garbage_rows: int
    rows_to_goal: int


class _Node(NamedTuple):
    """The end of a line of play."""

    worth: int
    earned: int
    """The part of its worth that came from its moves, not from its board."""
    board: int
    spare: str
    state: _LineState
    first: int
    """The index of the move that began the line."""
    steps: tuple[Step, ...]


evaluation_of = lru_cache(maxsize=16)(Evaluation)
_recall_landings = lru_cache(maxsize=2048)(find_landings)
"""`find_landings` with a memory, since each search meets many boards of the one before."""


def search_beam(task: BeamTask, check_in: Callable[[], object]) -> list[BeamResult]:
    """Return a result for each first move. `check_in` is called often, and may raise to stop it."""
    return _Beam(task).run(check_in)


def spares_well(grid: Grid, board: int, landing: Landing, well: int) -> bool:
    """Tell whether a piece keeps out of the well's cells, or does what they are kept for."""
    cells, spin = landing
    if not cells & well:
        return True
    rows = grid.full_rows(board | cells).bit_count()
    return rows >= (1 if spin else MOST_ROWS)


class _Beam:
    """One run of the search."""

    def __init__(self, task: BeamTask) -> None:
        self.task = task
        self.grid = task.grid
        self.evaluation = evaluation_of(task.grid, task.weights)
        self.depth = 0
        self.layer: dict[tuple[int, str], _Node] = {}
        """The best line to each board and spare piece, at this depth."""
        self.results: list[BeamResult] = []

    def run(self, check_in: Callable[[], object]) -> list[BeamResult]:
        task = self.task
        followed = self._play_first_moves()
        for self.depth, kind in enumerate(task.queue, 1):
            beam = sorted(self.layer.values(), key=attrgetter("worth"), reverse=True)
            if followed:
                beam = [followed, *(node for node in beam if node is not followed)]
            self.layer = {}
            spent = 0
            for node in beam:
                check_in()
                spent += self._expand(node, kind, node.spare)
                if node.spare not in (kind, ""):
                    spent += self._expand(node, node.spare, kind)
                if spent * len(task.queue) >= task.nodes:
                    break
            followed = self._follow(followed, kind) if followed else None
            for node in self.layer.values():
                self._record(node, self.depth)
        return self.results

    def _play_first_moves(self) -> _Node | None:
        """Make the first layer. Return the node that `always_tried` goes on from, if any."""
        task = self.task
        state = _LineState(task.streak, task.chain, 0, 0, task.garbage_rows, task.rows_to_goal)
        earned = task.weights.back_to_back if task.chain else 0
        keys = []
        for index, ((kind, cells, spin), spare) in enumerate(task.first_moves):
            root = _Node(earned, earned, task.board, "", state, index, ())
            (node,) = self._place(root, kind, spare, [(cells, spin)])
            has_won = self._has_won(node)
            depth = len(task.queue) if has_won else 0
            self.results.append(BeamResult(depth, node.worth, node.worth, node.steps))
            if not has_won:
                self._add_to_layer([node])
            keys.append((node.board, spare))
        return self.layer.get(keys[0]) if keys and task.always_tried else None

    def _follow(self, node: _Node, dealt: str) -> _Node | None:
        """Put the next of the moves that are always tried into the layer, and return its node."""
        if self.depth > len(self.task.always_tried):
            return None
        kind, cells, spin = self.task.always_tried[self.depth - 1]
        if kind not in (dealt, node.spare) or cells & node.board:
            return None
        spare = node.spare if kind == dealt else dealt
        (child,) = self._place(node, kind, spare, [(cells, spin)])
        self._add_to_layer([child])
        return self.layer.get((child.board, spare))

    def _expand(self, node: _Node, kind: str, spare: str) -> int:
        """Place a piece in every sensible way, and return how many those were."""
        landings = self._find_landings(node.board, kind)
        landings = self._keep_sensible(node.board, landings) or landings
        self._add_to_layer(self._place(node, kind, spare, landings))
        return len(landings)

    def _find_landings(self, board: int, kind: str) -> list[Landing]:
        task = self.task
        if task.console_level is None:
            landings = _recall_landings(self.grid, board, kind, half_turns=False, heavy=task.heavy)
        else:
            landings = find_landings_in_reach(self.grid, board, kind, task.console_level, 0)
        if not task.kept_well:
            return landings
        return [each for each in landings if spares_well(self.grid, board, each, task.kept_well)]

    def _keep_sensible(self, board: int, landings: list[Landing]) -> list[Landing]:
        """Leave out the landings that cover more than a slot needs, unless they clear a row."""
        grid = self.grid
        up = grid.stride
        solid = grid.fill_holes(board)
        sky = grid.all_cells ^ solid
        # One cell may be covered, if the stack is straight under it.
        coverable = ~(sky << up)
        if self.evaluation.seeks_triples:
            # So may the top of a triple's slot, which is two rows over a hole and one to the side.
            holes = solid ^ board
            coverable |= (holes << 1 | holes >> 1) << 2 * up

        sensible = []
        for landing in landings:
            cells = landing[0]
            covered = cells >> up & sky & ~cells
            is_tidy = not covered or (covered.bit_count() == 1 and covered & coverable)
            if is_tidy or grid.full_rows(board | cells):
                sensible.append(landing)
        return sensible

    def _place(
        self, node: _Node, kind: str, spare: str, landings: Iterable[Landing]
    ) -> list[_Node]:
        """Return the node that each landing leads to."""
        grid = self.grid
        evaluation = self.evaluation
        waste = evaluation.waste_worths.get(kind, 0)
        held_worth = evaluation.held_worths.get(spare, 0)
        arrived = self.task.garbage_arrived[self.depth]
        # Every move that clears nothing has the same effect on the line.
        quiet_gain, quiet_state, rising_holes = self._let_garbage_rise(node.state)

        children = []
        for cells, spin in landings:
            board = node.board | cells
            spawn_cells = grid.spawn_cells
            is_lost = not cells & grid.safe_cells
            if full_rows := grid.full_rows(board):
                board = grid.remove_rows(board, full_rows)
                gain, state, attack = self._clear(node.state, full_rows, spin, not board, waste)
                if grid.rules.dealing.clutch:
                    spawn_cells = 0
            else:
                gain, state, attack = quiet_gain + waste, quiet_state, 0
                if rising_holes:
                    board = self._raise_board(board, rising_holes)
                    is_lost = is_lost or board > grid.all_cells
                    board &= grid.all_cells

            earned = node.earned + gain
            if self.task.rows_to_goal and not state.rows_to_goal:
                pieces_spared = len(self.task.queue) - self.depth + 1
                worth = earned + self.task.weights.spared_piece * pieces_spared
            else:
                if is_lost or board << state.unseen_rows * grid.stride & spawn_cells:
                    earned += LOST  # the line goes on, so that the least lost of them ranks first
                to_come = min(arrived - state.garbage_gone + state.unseen_rows, grid.rules.height)
                danger = evaluation.dangers[grid.height(board) + to_come]
                board_worth = evaluation.recall_worth(board, state.garbage_rows)
                worth = earned + board_worth + danger + held_worth
            steps = (*node.steps, (kind, cells, spin, attack))
            children.append(_Node(worth, earned, board, spare, state, node.first, steps))
        return children

    def _let_garbage_rise(self, state: _LineState) -> tuple[int, _LineState, Sequence[int]]:
        """Return the gain of a move that clears nothing, the new state and the rising holes."""
        task = self.task
        rules = self.grid.rules
        waiting = task.garbage_arrived[self.depth] - state.garbage_gone
        rising = min(waiting, rules.attack.garbage_a_piece)
        holes = task.garbage_holes[state.garbage_gone : state.garbage_gone + rising]
        after = _LineState(
            streak=0,
            chain=state.chain,
            garbage_gone=state.garbage_gone + rising,
            unseen_rows=state.unseen_rows + rising - len(holes),
            garbage_rows=min(state.garbage_rows + len(holes), rules.height),
            rows_to_goal=state.rows_to_goal,
        )
        return task.weights.risen_row * rising, after, holes

    def _raise_board(self, board: int, holes: Sequence[int]) -> int:
        full_row = (1 << self.grid.rules.width) - 1
        for hole in holes:
            board = board << self.grid.stride | full_row ^ 1 << hole
        return board

    def _clear(
        self, state: _LineState, full_rows: int, spin: int, is_empty: bool, waste: int
    ) -> tuple[int, _LineState, int]:
        """Return the gain of a move that clears rows, the new state and the attack."""
        task = self.task
        weights = task.weights
        rows = full_rows.bit_count()
        dug = (full_rows & self.grid.lowest_rows(state.garbage_rows)).bit_count()
        is_perfect = is_empty and not state.unseen_rows
        results = weigh_clears(self.grid, weights, state.streak, state.chain)
        clear = results[min(rows, MOST_ROWS), spin, is_perfect, dug > 0]

        waiting = task.garbage_arrived[self.depth] - state.garbage_gone
        cancelled = min(waiting, clear.attack if task.garbage_holes else clear.sure_attack)
        gain = (
            clear.worth
            + (0 if clear.is_difficult else waste)
            + weights.dug_row * dug
            + weights.cancelled_row * cancelled
            + weights.early_attack * clear.attack * (len(task.queue) - self.depth)
        )
        after = _LineState(
            streak=state.streak + 1,
            chain=clear.chain,
            garbage_gone=state.garbage_gone + cancelled,
            unseen_rows=state.unseen_rows,
            garbage_rows=state.garbage_rows - dug,
            rows_to_goal=max(0, state.rows_to_goal - (dug if task.goal_is_garbage else rows)),
        )
        return gain, after, clear.attack

    def _has_won(self, node: _Node) -> bool:
        return self.task.rows_to_goal > 0 and node.state.rows_to_goal == 0

    def _add_to_layer(self, nodes: list[_Node]) -> None:
        """Keep each node that is the best way to its board. One that reaches the goal ends here."""
        layer = self.layer
        is_race = self.task.rows_to_goal > 0
        for node in nodes:
            if is_race and self._has_won(node):
                self._record(node, len(self.task.queue))
                continue
            key = node.board, node.spare
            best = layer.get(key)
            if best is None or node.worth > best.worth:
                layer[key] = node

    def _record(self, node: _Node, depth: int) -> None:
        """Make a node its first move's result, unless that has a deeper or a better one."""
        best = self.results[node.first]
        if (depth, node.worth) >= (best.depth, best.worth):
            self.results[node.first] = BeamResult(depth, node.worth, best.first_worth, node.steps)
