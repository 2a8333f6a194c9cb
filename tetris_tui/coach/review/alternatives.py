"""What the search finds beside one placement: the best play after it, and other moves."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from tetris_tui.coach.review.lines import (
    count_tricks,
    find_big_clear,
    find_lines,
    is_same_move,
    list_near_misses,
    list_options,
)
from tetris_tui.coach.review.outcomes import Arrival, PlayedLine, as_known_garbage, play_out
from tetris_tui.coach.review.styles import is_safe, list_styles
from tetris_tui.engine.game import Game
from tetris_tui.rules.modes import Aim
from tetris_tui.search.analysis import Budget, Line
from tetris_tui.search.placements import Placement
from tetris_tui.search.weights import Weights

_ALL_MOVES = Budget(pieces=6, nodes=2000)
_ONE_MOVE = Budget(pieces=6, nodes=800)

# These are in the units of the search's weights.
_ROW_OF_ATTACK = 100
_WORTH_OF_A_LOST_GAME = -10_000
_NEARLY_AS_GOOD = 120
_SMALL_LOSS = 200
_RUINOUS_LOSS = 1000
_MISDROP_SHOWS = 150
"""A misdrop leaves a board that is at once so much worse than the one that was meant."""


def play_on_well(
    game: Game, aim: Aim, move: Placement, arrivals: Sequence[Arrival] = ()
) -> PlayedLine:
    """Return a move with the best play after it, for a position where nothing really followed."""
    line = find_lines(game, [move.in_game(game)], list_styles(game, aim)[0], _ONE_MOVE)[0]
    return play_out(game, line.placements, arrivals, lifts=True)


class _Opinion(NamedTuple):
    """What the search makes of a move, in one style."""

    own: Line
    """The best line that begins with the move."""
    lines: list[Line]
    """The best lines of all, best first."""

    @property
    def loss(self) -> int:
        return self.lines[0].worth - self.own.worth


class Alternatives:
    """The searches from the position in which a line was played.

    `arrivals` is the garbage that really came, and `well` the columns that were being kept open.
    """

    def __init__(
        self,
        game: Game,
        aim: Aim,
        played: PlayedLine,
        arrivals: Sequence[Arrival],
        well: Sequence[int],
    ) -> None:
        self._game = game
        self._played = played
        self._arrivals = arrivals
        self._move, *self._followed_by = played.without_garbage()
        self._style, *self._other_styles = list_styles(game, aim)
        well = well if is_safe(game) else ()  # in danger, no well is kept
        self._options = list_options(game, well) or [self._move]
        self._later_well = () if aim is Aim.ATTACK else well  # in a match, garbage soon moves it
        self._opinion = self._ask_search(self._style)

    # The move that was played

    @property
    def worth(self) -> float:
        """The worth of the position after the move, in rows of attack."""
        return max(self._opinion.own.first_worth, _WORTH_OF_A_LOST_GAME) / _ROW_OF_ATTACK

    @cached_property
    def losses(self) -> list[float]:
        """The rows that the move gives away in each style, in the order of `list_styles`."""
        opinions = [self._opinion, *map(self._ask_search, self._other_styles)]
        return [opinion.loss / _ROW_OF_ATTACK for opinion in opinions]

    @cached_property
    def own_best_line(self) -> PlayedLine:
        """The move, with the best play after it."""
        return play_out(self._game, self._opinion.own.placements, self._arrivals, lifts=True)

    @cached_property
    def throws_away_big_clear(self) -> bool:
        """Whether the piece in play could make a big clear, and goes on to be spent on nothing."""
        in_play, big_clear = self._game.piece, self._big_clear
        if not (in_play and big_clear and in_play.kind == big_clear.kind):
            return False
        return self._played.spends_for_nothing(in_play.kind)

    # Other moves

    def find_better_line(self) -> PlayedLine | None:
        """Return the simplest line that is nearly the best and lives, if any line does."""
        for line in self._list_lines_to_show():
            if played := self._play_out(line):
                return played
        garbage = as_known_garbage(self._game.rules, self._arrivals)
        options = list_options(self._game) or [self._move]
        for line in find_lines(self._game, options, self._style, _ALL_MOVES, garbage=garbage):
            played = play_out(self._game, line.placements, self._arrivals)
            if _lives(played, line):
                return played
        return None

    def find_line_one_key_away(self) -> PlayedLine | None:
        """Return the line that was meant, if the move looks like a slip of the fingers.

        It begins a column or a turn away, and is far better at once. It is nearly the best, or
        wins back half of the loss.
        """
        own, lines = self._opinion
        near_misses = list_near_misses(self._game, self._move, self._options)
        if self.throws_away_big_clear:  # nothing else is shown in its place
            near_misses = [move for move in near_misses if move == self._big_clear]
        if not near_misses:
            return None
        meant = self._find_best_of(near_misses)
        own_loss = min(self._opinion.loss, _RUINOUS_LOSS)
        is_good = lines[0].worth - meant.worth < max(_SMALL_LOSS, own_loss // 2)
        if is_good and meant.first_worth - own.first_worth >= _MISDROP_SHOWS:
            return self._play_out(meant)
        return None

    def _list_lines_to_show(self) -> list[Line]:
        """List the lines, with the simple ones that are nearly the best in front."""
        own, lines = self._opinion
        if self.throws_away_big_clear and self._big_clear:
            return [self._find_best_of([self._big_clear]), *lines]
        if own is lines[0]:
            return lines
        # A line has to be clearly better than the player's, to be shown in place of the best.
        halfway = (lines[0].worth + own.worth) // 2
        least_worth = max(lines[0].worth - _NEARLY_AS_GOOD, halfway + 1)
        simple = [line for line in lines if line.worth >= least_worth]
        simple.sort(key=lambda line: count_tricks(self._game, line.placements))
        if self._big_clear and not is_same_move(self._move, self._big_clear):
            plain = self._find_best_of([self._big_clear])
            if plain.worth >= halfway:
                simple.insert(0, plain)
        return simple + lines

    @cached_property
    def _big_clear(self) -> Placement | None:
        """The Tetris or big T-spin that is ready, where those are wanted."""
        return find_big_clear(self._game, self._options) if self._style.tetris > 0 else None

    # Searching

    def _ask_search(self, style: Weights) -> _Opinion:
        game, move = self._game, self._move
        lines = find_lines(game, self._options, style, _ALL_MOVES, self._later_well)
        if is_same_move(move, lines[0].move):
            return _Opinion(lines[0], lines)
        own_lines = find_lines(game, [move], style, _ONE_MOVE, then=self._followed_by)
        own_lines += [line for line in lines if is_same_move(move, line.move)]
        own = max(own_lines, key=lambda line: line.worth)
        return _Opinion(own, [own, *lines] if own.worth >= lines[0].worth else lines)

    def _find_best_of(self, moves: Sequence[Placement]) -> Line:
        return find_lines(self._game, moves, self._style, _ONE_MOVE, self._later_well)[0]

    def _play_out(self, line: Line) -> PlayedLine | None:
        """Play a line with the real garbage. Return None if it tops out or cannot be played."""
        played = play_out(self._game, line.placements, self._arrivals, lifts=True)
        return played if _lives(played, line) else None


def _lives(played: PlayedLine, line: Line) -> bool:
    """Tell whether a line could be played to its end, or to the game's goal."""
    is_whole = len(played.steps) == len(line.placements) or played.outcome is not None
    return is_whole and not played.tops_out
