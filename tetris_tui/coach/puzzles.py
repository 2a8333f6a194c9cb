"""A mistake as a puzzle: the position before it, and a better line."""

import json
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from tetris_tui.bot.planner import plan
from tetris_tui.coach.review.judging import JudgingInput, is_as_good, judge
from tetris_tui.coach.review.plans import Plan
from tetris_tui.coach.review.verdicts import Verdict
from tetris_tui.engine.actions import Action
from tetris_tui.engine.board import GARBAGE, GREY, Board
from tetris_tui.engine.game import Game, HeldKeys, IncomingGarbage
from tetris_tui.engine.piece import Cell, Piece
from tetris_tui.engine.reducer import reduce
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.rules.classic import CLASSIC
from tetris_tui.rules.modern import MODERN
from tetris_tui.rules.modes import Aim
from tetris_tui.rules.setup import new_game
from tetris_tui.rules.srs import KINDS
from tetris_tui.search.placements import Placement, piece_covering
from tetris_tui.search.progress import Search
from tetris_tui.search.stack import find_holes

LINE = 4
"""The pieces of a better line that are shown."""

_NEVER = 2**62
_CLUMSY_LEVEL = 2
_BOTS_HEIGHT = 12

Cells = tuple[Cell, ...]


class Puzzle(NamedTuple):
    """It is stored as a JSON object with these names, which later releases must read."""

    rules: str
    aim: str
    board: tuple[str, ...]
    """Top row first."""
    hold: str
    queue: str
    reason: str
    played: Cells
    line: tuple[tuple[str, Cells], ...]
    level: int = 1
    das: int = 0
    """In classic, the frames until a held key would shift the piece."""
    chain: int = 0
    streak: int = 0
    incoming: int = 0
    well: tuple[int, ...] = ()
    """The columns that were being kept open."""

    @classmethod
    def of(cls, case: JudgingInput, verdict: Verdict) -> "Puzzle":
        """Raises `ValueError` for another game's well that is unlike ours."""
        game = case.game
        line = verdict.better[:LINE] or [case.played]
        puzzle = cls(
            game.rules.name,
            case.aim.name.lower(),
            game.board.rows[::-1],
            game.hold or "",
            (game.piece.kind if game.piece else "") + game.previews,
            verdict.reason or "",
            tuple(sorted(case.played.cells)),
            tuple((it.kind, tuple(sorted(it.cells))) for it in line),
            game.level,
            game.keys.wait if game.rules.pad else 0,
            game.chain,
            game.streak,
            game.incoming_rows,
            case.plan.well,
        )
        return puzzle._checked()

    @classmethod
    def read(cls, text: str) -> "Puzzle":
        """Raises `ValueError`."""
        try:
            given = json.loads(
                text, object_hook=lambda it: {name: _frozen(it[name]) for name in it}
            )
            return cls(**{name: given[name] for name in cls._fields if name in given})._checked()
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise ValueError("that puzzle is damaged") from error

    @property
    def text(self) -> str:
        return json.dumps(self._asdict(), separators=(",", ":"))

    @property
    def game(self) -> Game:
        """With no gravity, and garbage that never rises."""
        rows, is_classic = (
            [it.replace(GARBAGE, GREY) for it in self.board],
            self.rules == CLASSIC.name,
        )
        if is_classic:
            game = new_game("classic", seed=0, queue=self.queue, board=rows)
            game = replace(game, rules=_unhurried(), keys=HeldKeys(wait=self.das))
        else:
            game = new_game(
                "puzzles", seed=0, queue=self.queue, board=rows, hold=self.hold, rules=self.rules
            )
        return replace(
            game,
            board=Board(game.board.width, game.board.height, self.board[::-1]),
            level=self.level,
            start_level=self.level,
            streak=self.streak,
            tally=replace(game.tally, risen=sum(GARBAGE in it for it in self.board)),
            back_to_back=self.chain > 0,
            back_to_back_count=max(0, self.chain - 1),
            incoming=(IncomingGarbage(self.incoming, 0, _NEVER),) * (self.incoming > 0),
        )

    @property
    def pieces(self) -> list[Piece]:
        """Of the line."""
        rules = self.game.rules
        return [piece_covering(rules, kind, cells) for kind, cells in self.line]

    def _checked(self) -> "Puzzle":
        game = self.game
        is_known = self.aim.upper() in Aim.__members__
        is_in_sight = all(y <= game.rules.visible_height for _, y in self.line[0][1])
        if game.is_over or not (is_known and is_in_sight and game.board.fits(self.pieces[0])):
            raise ValueError("that position does not fit into our well")
        return self


def is_solved(puzzle: Puzzle, answer: Placement) -> Search[bool]:
    if answer.cells in (best := puzzle.pieces[0].cells, set(puzzle.played)):
        return answer.cells == best
    yield 0
    case = JudgingInput(puzzle.game, Aim[puzzle.aim.upper()], answer, plan=Plan(well=puzzle.well))
    return is_as_good(case)


def from_a_bots_game(rules: str, seed: int) -> Search[Puzzle]:
    """The first clear mistake of a weak level, on a stack that is not yet lost."""
    while True:
        game, seed = new_game("marathon", seed=seed, rules=rules), seed + 1
        while not game.is_over and len(game.board.rows) < _BOTS_HEIGHT and game.level < 5:
            before = game
            for at, action in plan(game, _CLUMSY_LEVEL):
                game = reduce(game, action, at)
            yield 0
            assert game.last_lock
            has_made_a_hole = len(find_holes(game.board)) > len(find_holes(before.board))
            if has_made_a_hole and before.tally.pieces >= len(KINDS):
                case = JudgingInput(before, Aim.SCORE, Placement(game.last_lock.piece))
                if (verdict := judge(case)).is_clear:
                    return Puzzle.of(case, verdict)


@cache
def _unhurried() -> RuleSet:
    """Classic's turns, with time to think and a hard drop."""
    return replace(
        CLASSIC,
        lacks=CLASSIC.lacks - {Action.HARD_DROP},
        has_ghost=True,
        gravity=replace(CLASSIC.gravity, floats=True),
        dealing=replace(CLASSIC.dealing, entry_delay=MODERN.dealing.entry_delay),
    )


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
