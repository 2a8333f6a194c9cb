"""What the result card says of a game that has ended."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Outcome
from tetris_tui.formats.text import clock_text
from tetris_tui.play.status import GameResult, MatchScore
from tetris_tui.rules.modes import Ranking
from tetris_tui.storage.records import Standing
from tetris_tui.ui.drawing.lines import Figure, Line, Paragraph, line
from tetris_tui.ui.drawing.plot import Series
from tetris_tui.ui.text import figure_sets
from tetris_tui.ui.text.figure_sets import FigureSet, gap

if TYPE_CHECKING:
    from tetris_tui.online.views import RoomView

_PLAIN_CLEARS = ("SINGLE", "DOUBLE", "TRIPLE", "TETRIS")


def headline(ending: GameResult) -> Paragraph:
    if match := ending.match:
        return (
            Paragraph("YOU WIN", "good")
            if match.winner == match.seat
            else Paragraph("GAME OVER", "bad")
        )
    if ending.game.outcome is Outcome.TOPPED_OUT:
        return Paragraph("GAME OVER", "bad")
    return Paragraph("TIME UP: GOAL REACHED" if ending.game.goal.time else "GOAL REACHED", "good")


def number(ending: GameResult, figure_set: FigureSet) -> tuple[str, str]:
    """The one number, and what it is."""
    if match := ending.match:
        best = max(wins for seat, wins in enumerate(match.wins) if seat != match.seat)
        return f"{match.wins[match.seat]}-{best}", "ROUNDS"
    if figure_set is FigureSet.RACE and ending.game.outcome is Outcome.TOPPED_OUT:
        left, _, _ = figure_sets.headline(figure_set, ending.game)
        return f"{left.value}", left.label
    if figure_set in (FigureSet.RACE, FigureSet.SURVIVAL):
        return re.sub(r"^0:0?", "", clock_text(ending.game.now, exact=True)), "TIME"
    return f"{ending.game.score}", "DUG" if figure_set is FigureSet.DIGGING else "SCORE"


def is_best(ending: GameResult, standing: Standing | None) -> bool:
    return standing is not None and standing.place == 1 and bool(ending.merit)


def ranking(ending: GameResult, figure_set: FigureSet, standing: Standing | None) -> Line:
    """`standing` is None until the game has been kept."""
    merit = ending.merit
    if why := _why_unranked(ending, standing):
        return ("Not ranked: ", "text"), (why, "dim")
    if standing is None or merit is None:
        return ()
    mode = ending.config.setup.played_as
    if not merit and not mode.is_timed:
        return line("Nothing dug" if figure_set is FigureSet.DIGGING else "No points", "dim")
    place = (
        ("★ PERSONAL BEST", "accent")
        if standing.place == 1
        else (f"Your #{standing.place}", "text")
    )
    if standing.best_before is None or standing.best_before.merit is None:
        return (place,)
    gain = merit - standing.best_before.merit
    _, words, role = gap("", figure_set, -gain if mode.ranking is Ranking.TIME else gain)
    return place, (f"  {words}{' s' * mode.is_timed}", role)


def _why_unranked(ending: GameResult, standing: Standing | None) -> str:
    if ending.config.why_unranked:
        return ending.config.why_unranked
    if ending.merit is None:
        return "only a won round is" if ending.match else "the goal was not reached"
    return "its save was continued twice" if standing and standing.place is None else ""


def pace(
    ending: GameResult, figure_set: FigureSet, standing: Standing | None
) -> tuple[str, Series]:
    """Against the best game before this one, if there is any."""
    if figure_set is FigureSet.SURVIVAL:
        return "The stack's height, by second", Series(curve=[0, *ending.pace], first=0)
    is_race = figure_set is FigureSet.RACE
    unit, step = SECOND if is_race else 1, "second" if ending.game.goal.time else "line"
    what = "Seconds" if is_race else "Rows dug" if figure_set is FigureSet.DIGGING else "Points"
    best = standing.best_before.pace if standing and standing.best_before else ()
    if gaps := [(own - other) / unit for own, other in zip(ending.pace, best, strict=False)]:
        caption = f"{what} {'behind' if is_race else 'ahead of'} your best, by {step}"
        return caption, Series(curve=[0, *gaps], has_zero=True, first=0)
    curve = [0, *(it / unit for it in ending.pace)] if ending.pace else []
    return f"{what}, by {step}", Series(curve=curve, is_time=is_race, first=0)


def winner(match: MatchScore) -> Line:
    name = "" if match.winner is None else match.names[match.winner]
    return (name, "good" if match.winner == match.seat else "bad"), (" wins the match", "text")


def news_of(room: "RoomView") -> tuple[Paragraph, ...]:
    others = [it for at, it in enumerate(room.occupants) if at != room.you and not it.is_bot]
    keen = [it.name for it in others if it.is_ready]
    found = (
        Paragraph(room.rating, "strong"),
        Paragraph(f"{' and '.join(room.gone)} left." * bool(room.gone), "accent"),
        Paragraph(
            f"{' and '.join(keen)} want{'s' * (len(keen) == 1)} a rematch." * bool(keen), "good"
        ),
    )
    return tuple(it for it in found if it.text)


def clear_counts(clears: Sequence[tuple[str, int]], rows: int) -> list[Figure]:
    """List how often each clear was made. If not all fit, those never made are left out first."""
    counts = dict.fromkeys(_PLAIN_CLEARS, 0) | dict(sorted(clears))
    names = list(counts)
    if len(names) > rows:
        names = [name for name in names if counts[name]][-rows:]
    return [Figure(_clear_label(name), counts[name]) for name in names]


def _clear_label(name: str) -> str:
    """Turn `MINI T-SPIN SINGLE` into `Mini T-spin single`."""
    return re.sub(r"\w-", lambda kind: kind[0].upper(), name.capitalize())
