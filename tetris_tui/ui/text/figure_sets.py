"""The figures that each kind of game is played by, live and in its result."""

from enum import Enum, auto
from typing import NamedTuple

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Game
from tetris_tui.formats.figures import Counts, Figures
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.modes import (
    MODES,
    Kind,
)
from tetris_tui.training.meter import Sample, lines_done
from tetris_tui.ui.drawing.lines import Figure
from tetris_tui.ui.text.wording import NOTHING, decimal, percent

TENTH = SECOND // 10


class FigureSet(Enum):
    RACE = auto()
    SCORE = auto()
    ATTACK = auto()
    CONSOLE = auto()
    SURVIVAL = auto()
    DIGGING = auto()
    """With no end."""
    PLAIN = auto()


class LiveStats(NamedTuple):
    """What is known of a game beyond the `Game`. A spectator has no counts."""

    counts: Counts | None = None
    recent: tuple[Sample, ...] = ()
    gap: int | None = None
    more: tuple[Figure, ...] = ()


def figure_set_of(mode: str, game: Game) -> FigureSet:
    rules = game.rules
    if game.goal.floods:
        return FigureSet.SURVIVAL
    if game.goal.garbage_shown and not game.goal.garbage:
        return FigureSet.DIGGING
    if MODES[mode].has_splits:
        return FigureSet.RACE
    if MODES[mode].kind is Kind.MATCH:
        return FigureSet.ATTACK
    if rules.pad:
        return FigureSet.CONSOLE
    is_scored = rules.scoring.has_chains and not rules.gravity.floats
    return FigureSet.SCORE if is_scored else FigureSet.PLAIN


def clock_step(figure_set: FigureSet) -> int:
    return TENTH if figure_set is FigureSet.RACE else SECOND


def headline(figure_set: FigureSet, game: Game) -> tuple[Figure, list[Figure], float | None]:
    """The one figure, those that go with it, and how much of the goal is reached."""
    goal, clock = game.goal, Figure("TIME", _clock(figure_set, game))
    if figure_set is FigureSet.RACE:
        done, whole = lines_done(game), goal.garbage or goal.lines or 1
        return (
            Figure("LINES LEFT", whole - done),
            [clock, Figure("LINES", f"{done}/{whole}")],
            done / whole,
        )
    lines = Figure("LINES", f"{game.lines}/{goal.lines}" if goal.lines else game.lines)
    if figure_set is FigureSet.ATTACK:
        return (
            Figure("ATTACK", game.tally.attack),
            [Figure("PIECES", game.tally.pieces), lines, clock],
            None,
        )
    if figure_set is FigureSet.SURVIVAL:
        return clock, [Figure("RISEN", game.tally.risen), Figure("DUG", game.tally.dug)], None
    if figure_set is FigureSet.DIGGING:
        return Figure("DUG", game.tally.dug), [lines, clock], None
    level = [Figure("LEVEL", game.level)] * (len(game.rules.gravity.by_level) > 1)
    share = game.now / goal.time if goal.time else game.lines / goal.lines if goal.lines else None
    return Figure("SCORE", game.score), [*level, lines, clock], share


def _clock(figure_set: FigureSet, game: Game) -> str:
    if game.is_over:
        return clock_text(game.now, exact=True)
    if game.goal.time:
        return clock_text(game.goal.time - game.now // SECOND * SECOND)
    return (
        clock_text(game.now, exact=True)[:-2]
        if clock_step(figure_set) == TENTH
        else clock_text(game.now)
    )


def live(figure_set: FigureSet, game: Game, measures: LiveStats) -> tuple[Figure, ...]:
    """A game has as many from start to end, so that nothing moves."""
    counts = measures.counts or Counts()
    figures = Figures.of(game, counts)
    speed = Figure("PPS", decimal(figures.pieces_a_second, 2))
    chain = Figure(
        "B2B", game.back_to_back_count, "accent" if game.back_to_back_count else "strong"
    )
    combo = Figure("COMBO", max(0, game.streak - 1))
    known: list[Figure] = []
    counted: list[Figure] = []
    match figure_set:
        case FigureSet.RACE:
            known = [speed]
            counted = [
                Figure("KPP", decimal(figures.keys_a_piece, 2)),
                Figure("HOLDS", counts.holds),
                Figure("FINESSE", percent(figures.finesse)),
                gap("BEST", figure_set, measures.gap, digits=1),
            ]
        case FigureSet.SCORE:
            known = [chain, combo, Figure("PPP", decimal(figures.points_a_piece, 0)), speed]
            counted = [gap("BEST", figure_set, measures.gap)]
        case FigureSet.SURVIVAL | FigureSet.DIGGING:
            known = [speed, Figure("PIECES", figures.pieces), combo]
            counted = [Figure("KPP", decimal(figures.keys_a_piece, 2))]
        case FigureSet.ATTACK:
            known = [
                Figure("APM", decimal(figures.attack_a_minute, 1)),
                Figure("APP", decimal(figures.attack_a_piece, 2)),
                Figure("VS", decimal(figures.vs_score, 1)),
                Figure("SENT", figures.sent),
                Figure("RECV", figures.received),
                chain,
                speed,
            ]
        case FigureSet.CONSOLE:
            known = [Figure("TETRIS", percent(figures.tetris_rate))]
            counted = [
                Figure("DROUGHT", counts.drought, "bad" if counts.drought > 12 else "strong"),
                Figure("BURN", counts.burn),
                Figure("TRANS", NOTHING if counts.transition is None else counts.transition),
                gap("BEST", figure_set, measures.gap),
            ]
        case FigureSet.PLAIN if measures.counts or not measures.more:
            known = [
                Figure("PIECES", figures.pieces),
                *[chain, combo] * game.rules.scoring.has_chains,
            ]
    return (*known, *counted * (measures.counts is not None), *measures.more)


def gap(label: str, figure_set: FigureSet, difference: int | None, digits: int = 3) -> Figure:
    """The pace less that of the best game."""
    if difference is None:
        return Figure(label, NOTHING, "dim")
    if figure_set in (FigureSet.RACE, FigureSet.ATTACK):
        return Figure(
            label, f"{difference / SECOND:+.{digits}f}", "bad" if difference > 0 else "good"
        )
    words = f"{difference / SECOND:+.{digits}f}" if figure_set is FigureSet.SURVIVAL else None
    return Figure(label, words or f"{difference:+}", "bad" if difference < 0 else "good")


def final(figure_set: FigureSet, game: Game, figures: Figures) -> list[Figure]:
    counts = figures.counts
    rows: list[tuple[str, object]] = [
        ("Pieces", figures.pieces),
        ("Pieces/second", decimal(figures.pieces_a_second, 2)),
    ]
    played: list[tuple[str, object]] = [
        ("Lines", figures.lines),
        ("Time", clock_text(figures.time, exact=True)),
    ]
    match figure_set:
        case FigureSet.RACE:
            rows += [
                ("Keys/piece", decimal(figures.keys_a_piece, 2)),
                ("Holds", counts.holds),
                ("Finesse", percent(figures.finesse)),
                ("Faults", counts.faults),
                ("Lines left", headline(figure_set, game)[0].value),
                played[1],
            ]
        case FigureSet.SCORE:
            rows += [
                ("Points/piece", decimal(figures.points_a_piece, 0)),
                ("Longest B2B", counts.best_back_to_back),
                ("Best combo", figures.best_combo),
                ("Level", game.level),
                *played,
            ]
        case FigureSet.ATTACK:
            rows += [
                ("Attack/minute", decimal(figures.attack_a_minute, 1)),
                ("Attack/piece", decimal(figures.attack_a_piece, 2)),
                ("VS score", decimal(figures.vs_score, 1)),
                ("Sent", figures.sent),
                ("Received", figures.received),
                ("Longest B2B", counts.best_back_to_back),
            ]
        case FigureSet.CONSOLE:
            rows = [
                ("Tetris rate", percent(figures.tetris_rate)),
                ("Longest drought", counts.longest_drought),
                ("Lines burned", figures.burned),
                ("Transition", NOTHING if counts.transition is None else counts.transition),
                ("Level", game.level),
                rows[0],
                *played,
            ]
        case FigureSet.SURVIVAL | FigureSet.DIGGING:
            rows += [
                ("Rows dug", figures.dug),
                ("Pieces/row", decimal(figures.pieces / figures.dug if figures.dug else None, 2)),
                ("Keys/piece", decimal(figures.keys_a_piece, 2)),
                ("Best combo", figures.best_combo),
                *played,
            ]
        case FigureSet.PLAIN:
            rows += played
    return [Figure(*row) for row in rows]
