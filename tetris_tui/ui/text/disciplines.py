"""The figures that each kind of game is played by, live and in its result."""

from enum import Enum, auto
from typing import NamedTuple

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Game
from tetris_tui.formats.figures import Counts, Figures
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.modes import MODES, Need
from tetris_tui.training.meter import Sample, lines_done
from tetris_tui.ui.drawing.lines import Figure
from tetris_tui.ui.text.wording import NOTHING, decimal, percent

TENTH = SECOND // 10


class Discipline(Enum):
    RACE = auto()
    SCORE = auto()
    ATTACK = auto()
    CONSOLE = auto()
    SURVIVAL = auto()
    DIGGING = auto()
    """With no end."""
    PLAIN = auto()


class Measures(NamedTuple):
    """What is known of a game beyond the `Game`. A spectator has no counts."""

    counts: Counts | None = None
    recent: tuple[Sample, ...] = ()
    gap: int | None = None
    more: tuple[Figure, ...] = ()


def discipline_of(mode: str, game: Game) -> Discipline:
    needs, rules = MODES[mode].needs, game.rules
    if game.goal.floods:
        return Discipline.SURVIVAL
    if game.goal.garbage_shown and not game.goal.garbage:
        return Discipline.DIGGING
    if Need.SPLITS in needs:
        return Discipline.RACE
    if Need.OPPONENT in needs:
        return Discipline.ATTACK
    if rules.pad:
        return Discipline.CONSOLE
    is_scored = rules.scoring.has_chains and not rules.gravity.floats
    return Discipline.SCORE if is_scored else Discipline.PLAIN


def clock_step(discipline: Discipline) -> int:
    return TENTH if discipline is Discipline.RACE else SECOND


def headline(discipline: Discipline, game: Game) -> tuple[Figure, list[Figure], float | None]:
    """The one figure, those that go with it, and how much of the goal is reached."""
    goal, clock = game.goal, Figure("TIME", _clock(discipline, game))
    if discipline is Discipline.RACE:
        done, whole = lines_done(game), goal.garbage or goal.lines or 1
        return (
            Figure("LINES LEFT", whole - done),
            [clock, Figure("LINES", f"{done}/{whole}")],
            done / whole,
        )
    lines = Figure("LINES", f"{game.lines}/{goal.lines}" if goal.lines else game.lines)
    if discipline is Discipline.ATTACK:
        return (
            Figure("ATTACK", game.tally.attack),
            [Figure("PIECES", game.tally.pieces), lines, clock],
            None,
        )
    if discipline is Discipline.SURVIVAL:
        return clock, [Figure("RISEN", game.tally.risen), Figure("DUG", game.tally.dug)], None
    if discipline is Discipline.DIGGING:
        return Figure("DUG", game.tally.dug), [lines, clock], None
    level = [Figure("LEVEL", game.level)] * (len(game.rules.gravity.by_level) > 1)
    share = game.now / goal.time if goal.time else game.lines / goal.lines if goal.lines else None
    return Figure("SCORE", game.score), [*level, lines, clock], share


def _clock(discipline: Discipline, game: Game) -> str:
    if game.is_over:
        return clock_text(game.now, exact=True)
    if game.goal.time:
        return clock_text(game.goal.time - game.now // SECOND * SECOND)
    return (
        clock_text(game.now, exact=True)[:-2]
        if clock_step(discipline) == TENTH
        else clock_text(game.now)
    )


def live(discipline: Discipline, game: Game, measures: Measures) -> tuple[Figure, ...]:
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
    match discipline:
        case Discipline.RACE:
            known = [speed]
            counted = [
                Figure("KPP", decimal(figures.keys_a_piece, 2)),
                Figure("HOLDS", counts.holds),
                Figure("FINESSE", percent(figures.finesse)),
                gap("BEST", discipline, measures.gap, digits=1),
            ]
        case Discipline.SCORE:
            known = [chain, combo, Figure("PPP", decimal(figures.points_a_piece, 0)), speed]
            counted = [gap("BEST", discipline, measures.gap)]
        case Discipline.SURVIVAL | Discipline.DIGGING:
            known = [speed, Figure("PIECES", figures.pieces), combo]
            counted = [Figure("KPP", decimal(figures.keys_a_piece, 2))]
        case Discipline.ATTACK:
            known = [
                Figure("APM", decimal(figures.attack_a_minute, 1)),
                Figure("APP", decimal(figures.attack_a_piece, 2)),
                Figure("VS", decimal(figures.vs_score, 1)),
                Figure("SENT", figures.sent),
                Figure("RECV", figures.received),
                chain,
                speed,
            ]
        case Discipline.CONSOLE:
            known = [Figure("TETRIS", percent(figures.tetris_rate))]
            counted = [
                Figure("DROUGHT", counts.drought, "bad" if counts.drought > 12 else "strong"),
                Figure("BURN", counts.burn),
                Figure("TRANS", NOTHING if counts.transition is None else counts.transition),
                gap("BEST", discipline, measures.gap),
            ]
        case Discipline.PLAIN if measures.counts or not measures.more:
            known = [
                Figure("PIECES", figures.pieces),
                *[chain, combo] * game.rules.scoring.has_chains,
            ]
    return (*known, *counted * (measures.counts is not None), *measures.more)


def gap(label: str, discipline: Discipline, difference: int | None, digits: int = 3) -> Figure:
    """The pace less that of the best game."""
    if difference is None:
        return Figure(label, NOTHING, "dim")
    if discipline in (Discipline.RACE, Discipline.ATTACK):
        return Figure(
            label, f"{difference / SECOND:+.{digits}f}", "bad" if difference > 0 else "good"
        )
    words = f"{difference / SECOND:+.{digits}f}" if discipline is Discipline.SURVIVAL else None
    return Figure(label, words or f"{difference:+}", "bad" if difference < 0 else "good")


def final(discipline: Discipline, game: Game, figures: Figures) -> list[Figure]:
    counts = figures.counts
    rows: list[tuple[str, object]] = [
        ("Pieces", figures.pieces),
        ("Pieces/second", decimal(figures.pieces_a_second, 2)),
    ]
    played: list[tuple[str, object]] = [
        ("Lines", figures.lines),
        ("Time", clock_text(figures.time, exact=True)),
    ]
    match discipline:
        case Discipline.RACE:
            rows += [
                ("Keys/piece", decimal(figures.keys_a_piece, 2)),
                ("Holds", counts.holds),
                ("Finesse", percent(figures.finesse)),
                ("Faults", counts.faults),
                ("Lines left", headline(discipline, game)[0].value),
                played[1],
            ]
        case Discipline.SCORE:
            rows += [
                ("Points/piece", decimal(figures.points_a_piece, 0)),
                ("Longest B2B", counts.best_back_to_back),
                ("Best combo", figures.best_combo),
                ("Level", game.level),
                *played,
            ]
        case Discipline.ATTACK:
            rows += [
                ("Attack/minute", decimal(figures.attack_a_minute, 1)),
                ("Attack/piece", decimal(figures.attack_a_piece, 2)),
                ("VS score", decimal(figures.vs_score, 1)),
                ("Sent", figures.sent),
                ("Received", figures.received),
                ("Longest B2B", counts.best_back_to_back),
            ]
        case Discipline.CONSOLE:
            rows = [
                ("Tetris rate", percent(figures.tetris_rate)),
                ("Longest drought", counts.longest_drought),
                ("Lines burned", figures.burned),
                ("Transition", NOTHING if counts.transition is None else counts.transition),
                ("Level", game.level),
                rows[0],
                *played,
            ]
        case Discipline.SURVIVAL | Discipline.DIGGING:
            rows += [
                ("Rows dug", figures.dug),
                ("Pieces/row", decimal(figures.pieces / figures.dug if figures.dug else None, 2)),
                ("Keys/piece", decimal(figures.keys_a_piece, 2)),
                ("Best combo", figures.best_combo),
                *played,
            ]
        case Discipline.PLAIN:
            rows += played
    return [Figure(*row) for row in rows]
