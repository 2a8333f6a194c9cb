"""A mid-game puzzle: its position, its goal in words, and its solution."""

from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.actions import Attack
from tetris_tui.engine.game import Game, Goal
from tetris_tui.engine.reducer import reduce
from tetris_tui.rules.plural import plural
from tetris_tui.rules.setup import new_game
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.search.goals import CancelGoal, ComboGoal, DigGoal, PuzzleGoal, SpinGoal
from tetris_tui.search.placements import GuidedMove, Placement, guide_through
from tetris_tui.training.midgame.positions import MidGamePosition

_SPIN_SIZES = {2: "double", 3: "triple"}
_SAID_WITH_A_VOWEL = "ILOS"


class MidGamePuzzle(NamedTuple):
    """A position whose queue has just as many pieces as may be placed."""

    rules: str
    position: MidGamePosition
    goal: PuzzleGoal
    solution: tuple[Placement, ...]

    @classmethod
    def of(
        cls,
        rules: str,
        position: MidGamePosition,
        goal: PuzzleGoal,
        solution: tuple[Placement, ...],
    ) -> "MidGamePuzzle":
        """Make a puzzle, with the queue cut to the length of the solution."""
        return cls(rules, position._replace(queue=position.queue[: len(solution)]), goal, solution)

    @property
    def pieces(self) -> int:
        return len(self.position.queue)

    @property
    def incoming(self) -> tuple[int, ...]:
        """The rows of each attack that waits at the start."""
        return (self.goal.waiting,) if isinstance(self.goal, CancelGoal) else ()

    def start(self) -> Game:
        """Return the puzzle as a game, which ends with its last piece."""
        board, hold, queue = self.position
        game = new_game(
            "practice", seed=0, board=board.rows[::-1], hold=hold, queue=queue, rules=self.rules
        )
        for rows in self.incoming:
            game = reduce(game, Attack(rows))
        return replace(game, goal=Goal(pieces=self.pieces))

    def guide(self) -> tuple[GuidedMove, ...]:
        """Return the solution with its keys, which are checked through the reducer."""
        return guide_through(self.start(), self.solution)

    def describe(self) -> str:
        """Put the goal into words."""
        within = f"within {plural(self.pieces, 'piece')}"
        match self.goal:
            case SpinGoal(is_donation=True):
                return f"Donate {within}: cover the well, and open it with a T-spin double."
            case SpinGoal(count=2):
                return f"Clear lines with two T-spins {within}. Minis do not count."
            case SpinGoal(kind, rows):
                article = "an" if kind in _SAID_WITH_A_VOWEL else "a"
                return f"Make {article} {kind}-spin {_SPIN_SIZES[rows]} {within}."
            case DigGoal():
                return f"Clear a row of the grey garbage {within}."
            case ComboGoal(clears, ends_difficult):
                ending = ", and end with a Tetris or a spin" if ends_difficult else ""
                return f"Make a {clears - 1}-combo: clear lines with all {clears} pieces{ending}."
            case CancelGoal(waiting):
                is_doubled = RULE_SETS[self.rules].attack.opener_pieces > 0
                doubling = " Your attack counts double." if is_doubled else ""
                return f"Cancel the {waiting} waiting rows {within}, before any rise.{doubling}"
