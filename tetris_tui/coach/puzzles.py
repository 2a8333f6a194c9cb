"""A mistake as a puzzle: the position before it, a goal, and a better line."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import msgspec

from tetris_tui.bot.planner import plan
from tetris_tui.coach.review.alternatives import play_on_well
from tetris_tui.coach.review.judging import JudgingInput, judge
from tetris_tui.coach.review.outcomes import Arrival, PlayedLine, is_tetris_or_t_spin, play_out
from tetris_tui.coach.review.plans import Plan
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.sentences import compare_lines, name_clear, name_fault
from tetris_tui.coach.review.verdicts import Reason, Verdict
from tetris_tui.engine.actions import Action
from tetris_tui.engine.board import GARBAGE, GREY, Board
from tetris_tui.engine.clears import Clear
from tetris_tui.engine.game import Game, HeldKeys, IncomingGarbage
from tetris_tui.engine.piece import Cell, Piece
from tetris_tui.engine.reducer import reduce
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.rules.classic import CLASSIC
from tetris_tui.rules.modern import MODERN
from tetris_tui.rules.modes import Aim
from tetris_tui.rules.setup import new_game
from tetris_tui.rules.srs import KINDS
from tetris_tui.search.placements import Placement, clearing_placements, piece_covering
from tetris_tui.search.progress import Search
from tetris_tui.search.stack import find_holes

_DAMAGED = "that puzzle is damaged"
_NEVER = 2**62
_CLUMSY_BOT_LEVEL = 2
_BOTS_HIGHEST_STACK = 12
_BOTS_HIGHEST_LEVEL = 4
_SURVIVAL_REASONS = (Reason.TOPPED_OUT, Reason.LEFT_NO_ROOM, Reason.STACKED_TOO_HIGH)
_HOLE_REASONS = (Reason.MADE_HOLE, Reason.COVERED_WELL, Reason.STACKED_OVER_HOLE)
_DIGGING_REASONS = (Reason.COVERED_GARBAGE, Reason.MISSED_GARBAGE_ROW)

Cells = tuple[Cell, ...]


class Puzzle(msgspec.Struct, frozen=True):
    """A position to solve. Its stored JSON has these names, which later releases must read."""

    rules: str
    aim: str
    board: tuple[str, ...]
    """The rows, top row first."""
    hold: str
    queue: str
    reason: str
    """What was wrong with the move in the game."""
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
    source: str = ""
    """The game and the piece that it is from, in words. The first releases did not store it."""

    @classmethod
    def of(cls, placement: JudgingInput, verdict: Verdict, source: str) -> "Puzzle":
        """Make a puzzle of a judged placement. Raises `ValueError` if its well is unlike ours."""
        game = placement.game
        line = placement.beside(verdict.better).better.without_garbage()
        puzzle = cls(
            rules=game.rules.name,
            aim=placement.aim.name.lower(),
            board=game.board.rows[::-1],
            hold=game.hold or "",
            queue=(game.piece.kind if game.piece else "") + game.previews,
            reason=verdict.reason.value if verdict.reason else "",
            played=tuple(sorted(placement.played.first.placement.cells)),
            line=tuple((move.kind, tuple(sorted(move.cells))) for move in line),
            level=game.level,
            das=game.keys.wait if game.rules.pad else 0,
            chain=game.chain,
            streak=game.streak,
            incoming=game.incoming_rows,
            well=placement.plan.well,
            source=source,
        )
        puzzle._check()
        return puzzle

    @classmethod
    def read(cls, text: str) -> "Puzzle":
        """Read a stored puzzle, or raise `ValueError`."""
        puzzle = cls.decode(text)
        try:
            puzzle._check()
        except (ValueError, LookupError) as error:
            raise ValueError(_DAMAGED) from error
        return puzzle

    @classmethod
    def decode(cls, text: str) -> "Puzzle":
        """Read a stored puzzle without trying its position, or raise `ValueError`."""
        try:
            return msgspec.json.decode(text, type=cls)
        except msgspec.DecodeError as error:
            raise ValueError(_DAMAGED) from error

    @property
    def position(self) -> tuple[object, ...]:
        """What the player sees, by which a deck tells that it has a puzzle already."""
        return self.rules, self.board, self.hold, self.queue

    @property
    def text(self) -> str:
        return json.dumps(msgspec.to_builtins(self), separators=(",", ":"))

    @property
    def game(self) -> Game:
        """The position to play, with no gravity, and with garbage that never rises."""
        rows = [row.replace(GARBAGE, GREY) for row in self.board]
        if self.rules == CLASSIC.name:
            game = new_game("classic", seed=0, queue=self.queue, board=rows)
            game = replace(game, rules=_make_unhurried_classic(), keys=HeldKeys(wait=self.das))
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
            tally=replace(game.tally, risen=sum(1 for row in self.board if GARBAGE in row)),
            back_to_back=self.chain > 0,
            back_to_back_count=max(0, self.chain - 1),
            incoming=(IncomingGarbage(self.incoming, 0, _NEVER),) if self.incoming > 0 else (),
        )

    @property
    def pieces(self) -> list[Piece]:
        """The pieces of the better line."""
        rules = self.game.rules
        return [piece_covering(rules, kind, cells) for kind, cells in self.line]

    @property
    def goal(self) -> str:
        """What the player is asked to do, which is what the better line does."""
        if clear := self.clear_to_find:
            return f"Find the {name_clear(clear)}"
        if self.reason in _SURVIVAL_REASONS:
            return "Get down safely"
        line = self._play_line()
        if line.rows_dug and (self.reason in _DIGGING_REASONS or not self._wants_attack):
            return "Dig to the garbage"
        big_clears = [step.clear for step in line.steps if is_tetris_or_t_spin(step.clear)]
        if big_clears and self._wants_attack and self.reason not in _HOLE_REASONS:
            return f"Set up a {name_clear(replace(big_clears[0], back_to_back=0))}"
        if self.reason == Reason.BROKE_BACK_TO_BACK:
            return "Keep back-to-back"
        if self.reason in (Reason.MISSED_ATTACK, Reason.LEFT_GARBAGE_UNCANCELLED):
            return "Send the most"
        return "Keep the stack clean"

    @property
    def clear_to_find(self) -> Clear | None:
        """The Tetris or T-spin that the answer has to make, if the better line begins with one."""
        clear = self._play_line().first.clear
        is_wanted = self._wants_attack and is_tetris_or_t_spin(clear)
        return replace(clear, back_to_back=0) if is_wanted else None

    @property
    def _wants_attack(self) -> bool:
        return Aim[self.aim.upper()].wants_attack

    def _play_line(self) -> PlayedLine:
        """Play the better line. Its spins are not stored, so each piece gets the best there is."""
        game = self.game
        board = game.board
        placements = []
        for piece in self.pieces:
            clears = clearing_placements(game.rules, board, piece.kind)
            there = (option for option in clears if option.cells == piece.cells)
            placements.append(next(there, Placement(piece)))
            board = board.with_piece(piece).collapsed()
        return play_out(game, placements, ())

    def _check(self) -> None:
        game = self.game
        is_known = self.aim.upper() in Aim.__members__
        is_in_sight = all(y <= game.rules.visible_height for _, y in self.line[0][1])
        if game.is_over or not (is_known and is_in_sight and game.board.fits(self.pieces[0])):
            raise ValueError("that position does not fit into our well")


class AnswerReview(NamedTuple):
    """What the judge makes of an answer to a puzzle."""

    is_right: bool
    line: list[Piece]
    """The line to show."""
    words: str = ""
    """What was wrong with the answer, if anything."""


def review_answer(puzzle: Puzzle, answer: Placement) -> Search[AnswerReview]:
    """Judge an answer as the review would. It is wrong if it is a fault, or misses the goal."""
    if answer.cells == puzzle.pieces[0].cells and not _lacks_spin(puzzle, answer):
        return AnswerReview(True, puzzle.pieces)
    yield 0
    game = puzzle.game
    aim = Aim[puzzle.aim.upper()]
    waiting = (Arrival(game.now, game.incoming),)
    played = play_on_well(game, aim, answer, waiting)
    placement = JudgingInput(game, aim, played, waiting, Plan(well=puzzle.well))
    verdict = judge(placement)
    if verdict.reason:
        lines = placement.beside(verdict.better)
        fault = name_fault(lines, verdict.reason)
        comparison = compare_lines(lines, verdict.reason, "At best yours")
        words = f"{fault[0].upper()}{fault[1:]}. {comparison}"
        return AnswerReview(False, [move.piece for move in verdict.better], words)
    wanted, made = puzzle.clear_to_find, played.first.clear
    if wanted and not (is_tetris_or_t_spin(made) and made.rows >= wanted.rows):
        words = f"Yours does no harm, but the {name_clear(wanted)} is there to be made now."
        return AnswerReview(False, puzzle.pieces, words)
    if answer.cells == set(puzzle.played) and puzzle.reason:
        words = f"Yours is the game's own move, which {puzzle.reason} as the game went on."
        return AnswerReview(False, puzzle.pieces, words)
    return AnswerReview(True, puzzle.pieces)


def _lacks_spin(puzzle: Puzzle, answer: Placement) -> bool:
    """Tell whether an answer is in the right place without the T-spin that was there to make."""
    clears = clearing_placements(puzzle.game.rules, puzzle.game.board, answer.kind)
    there = [option for option in clears if option.cells == answer.cells]
    return answer.kind == "T" and any(option.spin is not answer.spin for option in there)


def make_puzzles(review: Review) -> Iterator[Puzzle]:
    """Make a puzzle of each of a game's costliest mistakes, but not of its dying piece."""
    if review.has_custom_rules:  # a puzzle is played under the standard ones
        return
    for index in review.costliest:
        if review.verdicts[index].is_mistake and not review.is_dying_piece(index):
            source = f"{review.title}, piece {review.turns[index].number}"
            with suppress(ValueError):  # another game's well can be unlike ours
                yield Puzzle.of(review.judging_input(index), review.verdicts[index], source)


def find_bots_mistake(rules: str, seed: int) -> Search[Puzzle]:
    """Let a weak bot play until it makes a clear mistake, on a stack that is not yet lost."""
    while True:
        game = new_game("marathon", seed=seed, rules=rules)
        seed += 1
        while _is_fit_for_puzzles(game):
            before = game
            for time, action in plan(game, _CLUMSY_BOT_LEVEL):
                game = reduce(game, action, time)
            yield 0
            assert game.last_lock
            has_made_hole = len(find_holes(game.board)) > len(find_holes(before.board))
            if has_made_hole and before.tally.pieces >= len(KINDS):
                played = play_on_well(before, Aim.SCORE, Placement.of(game.last_lock))
                placement = JudgingInput(before, Aim.SCORE, played)
                verdict = judge(placement)
                if verdict.is_mistake:
                    source = f"the level {_CLUMSY_BOT_LEVEL} bot's game, piece {game.tally.pieces}"
                    return Puzzle.of(placement, verdict, source)


def _is_fit_for_puzzles(game: Game) -> bool:
    is_calm = len(game.board.rows) < _BOTS_HIGHEST_STACK and game.level <= _BOTS_HIGHEST_LEVEL
    return is_calm and not game.is_over


@cache
def _make_unhurried_classic() -> RuleSet:
    """Return classic's rules with time to think and a hard drop."""
    return replace(
        CLASSIC,
        lacks=CLASSIC.lacks - {Action.HARD_DROP},
        has_ghost=True,
        gravity=replace(CLASSIC.gravity, floats=True),
        dealing=replace(CLASSIC.dealing, entry_delay=MODERN.dealing.entry_delay),
    )
