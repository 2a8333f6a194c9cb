"""The figures that each kind of game is played by, live and in its result."""

from enum import Enum, auto
from typing import NamedTuple

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Game
from tetris_tui.formats.figures import Counts, Figures
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.modes import CUSTOM, MODES, Kind
from tetris_tui.training.meter import Sample, lines_done
from tetris_tui.ui.drawing.lines import Figure
from tetris_tui.ui.text.wording import NOTHING, decimal, percent

_TENTH = SECOND // 10
_LONG_DROUGHT = 12
"""More pieces than this without an I are shown in red."""


class FigureSet(Enum):
    """A kind of game, as far as the figures that it shows are concerned."""

    RACE = auto()
    SCORE = auto()
    ATTACK = auto()
    PRACTICE = auto()
    """Attack, where speed is not the point."""
    CONSOLE = auto()
    SURVIVAL = auto()
    DIGGING = auto()
    """Digging with no end. Digging to a goal is a race."""
    PLAIN = auto()


class LiveStats(NamedTuple):
    """What is known of a game beyond the `Game`. A spectator has no counts."""

    counts: Counts | None = None
    recent: tuple[Sample, ...] = ()
    gap: int | None = None
    """The player's pace, less that of their best game."""
    more: tuple[Figure, ...] = ()
    """Further figures to show, such as a drill's."""


def figure_set_of(mode: str, game: Game) -> FigureSet:
    rules = game.rules
    if game.goal.floods:
        return FigureSet.SURVIVAL
    if game.goal.garbage_shown and not game.goal.garbage:
        return FigureSet.DIGGING
    if mode == CUSTOM.name:
        return FigureSet.RACE if game.goal.lines else FigureSet.SCORE
    if MODES[mode].has_splits:
        return FigureSet.RACE
    if MODES[mode].kind is Kind.MATCH:
        return FigureSet.ATTACK
    if rules.pad:
        return FigureSet.CONSOLE
    if MODES[mode].kind is Kind.PRACTICE:
        return FigureSet.PRACTICE
    is_scored = rules.scoring.has_chains and not rules.gravity.floats
    return FigureSet.SCORE if is_scored else FigureSet.PLAIN


def clock_step(figure_set: FigureSet) -> int:
    """Return the smallest step of game time that the clock on the screen shows."""
    return _TENTH if figure_set is FigureSet.RACE else SECOND


class MainFigures(NamedTuple):
    """The figure that a game is played for, and those that go with it."""

    main: Figure
    others: list[Figure]
    progress: float | None = None
    """How much of the goal is reached, from 0 to 1, if there is a goal."""


def main_figures(figure_set: FigureSet, game: Game) -> MainFigures:
    goal, tally = game.goal, game.tally
    clock = Figure("TIME", _format_clock(figure_set, game))
    if figure_set is FigureSet.RACE:
        done = lines_done(game)
        needed = goal.garbage or goal.lines or 1
        others = [clock, Figure("LINES", f"{done}/{needed}")]
        return MainFigures(Figure("LINES LEFT", needed - done), others, done / needed)
    lines = Figure("LINES", f"{game.lines}/{goal.lines}" if goal.lines else game.lines)
    if figure_set in (FigureSet.ATTACK, FigureSet.PRACTICE):
        others = [Figure("PIECES", tally.pieces), lines, clock]
        return MainFigures(Figure("ATTACK", tally.attack), others)
    if figure_set is FigureSet.SURVIVAL:
        return MainFigures(clock, [Figure("RISEN", tally.risen), Figure("DUG", tally.dug)])
    others = [lines, clock]
    if figure_set is FigureSet.DIGGING:
        return MainFigures(Figure("DUG", tally.dug), others)
    if len(game.rules.gravity.by_level) > 1:
        others.insert(0, Figure("LEVEL", game.level))
    progress = None
    if goal.time:
        progress = game.now / goal.time
    elif goal.lines:
        progress = game.lines / goal.lines
    return MainFigures(Figure("SCORE", game.score), others, progress)


def _format_clock(figure_set: FigureSet, game: Game) -> str:
    if game.is_over:
        return clock_text(game.now, exact=True)
    if clock_step(figure_set) == _TENTH:
        return clock_text(game.now, exact=True)[:-2]
    return format_seconds(game)


def format_seconds(game: Game) -> str:
    """Write a game's clock in whole seconds. With a goal of time, it counts down."""
    if game.goal.time:
        return clock_text(max(0, game.goal.time - game.now // SECOND * SECOND))
    return clock_text(game.now)


def goal_figure(game: Game) -> Figure | None:
    """Return the figure that decides a round with a goal of lines or of time."""
    if game.goal.lines:
        return Figure("TO GO", game.goal.lines - lines_done(game), "accent")
    return Figure("ATTACK", game.tally.attack, "accent") if game.goal.time else None


def live_figures(figure_set: FigureSet, game: Game, stats: LiveStats) -> tuple[Figure, ...]:
    """List the figures beside the well. A game has as many from start to end, so nothing moves."""
    counts = stats.counts or Counts()
    figures = Figures.of(game, counts)
    speed = Figure("PPS", decimal(figures.pieces_a_second, 2))
    chain = game.back_to_back_count
    back_to_back = Figure("B2B", chain, "accent" if chain else "strong")
    combo = Figure("COMBO", max(0, game.streak - 1))
    shown: list[Figure] = []
    counted: list[Figure] = []  # these need the counts, which a spectator does not have
    match figure_set:
        case FigureSet.RACE:
            shown = [speed]
            counted = [
                Figure("KPP", decimal(figures.keys_a_piece, 2)),
                Figure("HOLDS", counts.holds),
                Figure("FINESSE", percent(figures.finesse)),
                gap_to_best(figure_set, stats.gap, digits=1),
            ]
        case FigureSet.SCORE:
            shown = [back_to_back, combo, Figure("PPP", decimal(figures.points_a_piece, 0)), speed]
            counted = [gap_to_best(figure_set, stats.gap)]
        case FigureSet.SURVIVAL | FigureSet.DIGGING:
            shown = [speed, Figure("PIECES", figures.pieces), combo]
            counted = [Figure("KPP", decimal(figures.keys_a_piece, 2))]
        case FigureSet.ATTACK:
            rates = [
                Figure("APM", decimal(figures.attack_a_minute, 1)),
                Figure("APP", decimal(figures.attack_a_piece, 2)),
                Figure("VS", decimal(figures.vs_score, 1)),
            ]
            deciding = goal_figure(game)
            shown = [deciding, *rates] if deciding else [*rates, Figure("SENT", figures.sent)]
            shown += [Figure("RECV", figures.received), back_to_back, speed]
        case FigureSet.PRACTICE:
            shown = [
                Figure("APP", decimal(figures.attack_a_piece, 2)),
                Figure("APM", decimal(figures.attack_a_minute, 1)),
                back_to_back,
                combo,
            ]
            if game.goal.backfires or game.goal.rows_a_minute:
                shown.append(Figure("RECV", figures.received))
        case FigureSet.CONSOLE:
            shown = [Figure("TETRIS", percent(figures.tetris_rate))]
            is_long = counts.drought > _LONG_DROUGHT
            counted = [
                Figure("DROUGHT", counts.drought, "bad" if is_long else "strong"),
                Figure("BURN", counts.burn),
                Figure("TRANS", NOTHING if counts.transition is None else counts.transition),
                gap_to_best(figure_set, stats.gap),
            ]
        case FigureSet.PLAIN if stats.counts or not stats.more:  # a drill has only its own
            shown = [Figure("PIECES", figures.pieces)]
            if game.rules.scoring.has_chains:
                shown += [back_to_back, combo]
    if stats.counts is not None:
        shown += counted
    return (*shown, *stats.more)


def gap_to_best(figure_set: FigureSet, difference: int | None, digits: int = 3) -> Figure:
    """Show a difference from the best game, in seconds or in points, as good or bad."""
    if difference is None:
        return Figure("BEST", NOTHING, "dim")
    is_less_better = figure_set in (FigureSet.RACE, FigureSet.ATTACK)
    is_time = is_less_better or figure_set is FigureSet.SURVIVAL
    is_worse = difference > 0 if is_less_better else difference < 0
    value = f"{difference / SECOND:+.{digits}f}" if is_time else f"{difference:+}"
    return Figure("BEST", value, "bad" if is_worse else "good")


def final_figures(figure_set: FigureSet, game: Game, figures: Figures) -> list[Figure]:
    """List the figures for a game's result."""
    counts = figures.counts
    pieces = Figure("Pieces", figures.pieces)
    speed = Figure("Pieces/second", decimal(figures.pieces_a_second, 2))
    keys = Figure("Keys/piece", decimal(figures.keys_a_piece, 2))
    back_to_back = Figure("Longest B2B", counts.best_back_to_back)
    combo = Figure("Best combo", figures.best_combo)
    level = Figure("Level", game.level)
    lines = Figure("Lines", figures.lines)
    time = Figure("Time", clock_text(figures.time, exact=True))
    match figure_set:
        case FigureSet.RACE:
            return [
                pieces,
                speed,
                keys,
                Figure("Holds", counts.holds),
                Figure("Finesse", percent(figures.finesse)),
                Figure("Faults", counts.faults),
                Figure("Lines left", main_figures(figure_set, game).main.value),
                time,
            ]
        case FigureSet.SCORE:
            points = Figure("Points/piece", decimal(figures.points_a_piece, 0))
            return [pieces, speed, points, back_to_back, combo, level, lines, time]
        case FigureSet.ATTACK | FigureSet.PRACTICE:
            return [
                pieces,
                speed,
                Figure("Attack/minute", decimal(figures.attack_a_minute, 1)),
                Figure("Attack/piece", decimal(figures.attack_a_piece, 2)),
                Figure("VS score", decimal(figures.vs_score, 1)),
                Figure("Sent", figures.sent),
                Figure("Received", figures.received),
                back_to_back,
            ]
        case FigureSet.CONSOLE:
            return [
                Figure("Tetris rate", percent(figures.tetris_rate)),
                Figure("Longest drought", counts.longest_drought),
                Figure("Lines burned", figures.burned),
                Figure("Transition", NOTHING if counts.transition is None else counts.transition),
                level,
                pieces,
                lines,
                time,
            ]
        case FigureSet.SURVIVAL | FigureSet.DIGGING:
            dug = Figure("Rows dug", figures.dug)
            pieces_a_row = figures.pieces / figures.dug if figures.dug else None
            cost = Figure("Pieces/row", decimal(pieces_a_row, 2))
            return [pieces, speed, dug, cost, keys, combo, lines, time]
        case FigureSet.PLAIN:
            return [pieces, speed, lines, time]
