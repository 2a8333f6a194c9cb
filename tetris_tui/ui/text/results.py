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
from tetris_tui.ui.text.figure_sets import FigureSet, gap_to_best, main_figures

if TYPE_CHECKING:
    from tetris_tui.online.views import RoomView

_PLAIN_CLEARS = ("SINGLE", "DOUBLE", "TRIPLE", "TETRIS")
_PACE_QUANTITIES = {FigureSet.RACE: "Seconds", FigureSet.DIGGING: "Rows dug"}


def describe_outcome(result: GameResult) -> Paragraph:
    match = result.match
    if match and match.is_own_side(match.winner):
        return Paragraph("YOUR TEAM WINS" if match.teams else "YOU WIN", "good")
    if match or result.game.outcome is Outcome.TOPPED_OUT:
        return Paragraph("GAME OVER", "bad")
    return Paragraph("TIME UP: GOAL REACHED" if result.game.goal.time else "GOAL REACHED", "good")


def main_figure(result: GameResult, figure_set: FigureSet) -> Figure:
    """Return the one number that the game was played for."""
    game = result.game
    if match := result.match:
        best_other = max(match.wins[seat] for seat in match.sides if not match.is_own_side(seat))
        return Figure("ROUNDS", f"{match.wins[match.seat]}-{best_other}")
    if figure_set is FigureSet.RACE and game.outcome is Outcome.TOPPED_OUT:
        return main_figures(figure_set, game).main  # the lines that were left
    if figure_set in (FigureSet.RACE, FigureSet.SURVIVAL):
        without_leading_zeros = re.sub(r"^0:0?", "", clock_text(game.now, exact=True))
        return Figure("TIME", without_leading_zeros)
    return Figure("DUG" if figure_set is FigureSet.DIGGING else "SCORE", game.score)


def is_best(result: GameResult, standing: Standing | None) -> bool:
    """Return whether the game is a personal best. One with no points never is."""
    return standing is not None and standing.place == 1 and bool(result.merit)


def describe_ranking(result: GameResult, figure_set: FigureSet, standing: Standing | None) -> Line:
    """Say where the game stands among the player's own. `standing` is None until it is kept."""
    if reason := _why_unranked(result, standing):
        return ("Not ranked: ", "text"), (reason, "dim")
    if standing is None or result.merit is None:
        return ()
    mode = result.config.setup.played_as
    if not result.merit and not mode.is_timed:
        return line("Nothing dug" if figure_set is FigureSet.DIGGING else "No points", "dim")
    if standing.place == 1:
        place = ("★ PERSONAL BEST", "accent")
    else:
        place = (f"Your #{standing.place}", "text")
    if standing.best_before is None or standing.best_before.merit is None:
        return (place,)
    gain = result.merit - standing.best_before.merit
    gap = gap_to_best(figure_set, -gain if mode.ranking is Ranking.TIME else gain)
    unit = " s" if mode.is_timed else ""
    return place, (f"  {gap.value}{unit}", gap.role)


def _why_unranked(result: GameResult, standing: Standing | None) -> str:
    if result.config.why_unranked:
        return result.config.why_unranked
    if result.merit is None:
        return "only a won round is" if result.match else "the goal was not reached"
    return "its save was continued twice" if standing and standing.place is None else ""


def chart_pace(
    result: GameResult, figure_set: FigureSet, standing: Standing | None
) -> tuple[str, Series]:
    """Return the title and the series of a game's pace, against the best before it if any."""
    if figure_set is FigureSet.SURVIVAL:
        return "The stack's height, by second", Series(curve=[0, *result.pace], first=0)
    is_race = figure_set is FigureSet.RACE
    unit = SECOND if is_race else 1
    quantity = _PACE_QUANTITIES.get(figure_set, "Points")
    step = "second" if result.game.goal.time else "line"
    best_pace = standing.best_before.pace if standing and standing.best_before else ()
    gaps = [(own - best) / unit for own, best in zip(result.pace, best_pace, strict=False)]
    if gaps:
        title = f"{quantity} {'behind' if is_race else 'ahead of'} your best, by {step}"
        return title, Series(curve=[0, *gaps], has_zero=True, first=0)
    curve = [0, *(value / unit for value in result.pace)] if result.pace else []
    return f"{quantity}, by {step}", Series(curve=curve, is_time=is_race, first=0)


def name_winner(match: MatchScore) -> Line:
    name = "" if match.winner is None else match.side_name(match.winner)
    return (name, "good" if match.is_own_side(match.winner) else "bad"), (" wins the match", "text")


def list_teams(match: MatchScore) -> list[Line]:
    """Name the players of each team. A match without teams gives nothing."""
    lines: list[Line] = []
    for team in sorted(set(match.teams)):
        names = [name for seat, name in enumerate(match.names) if match.teams[seat] == team]
        lines.append(((f"Team {team}: ", "strong"), (", ".join(names), "text")))
    return lines


def list_room_news(room: "RoomView") -> tuple[Paragraph, ...]:
    """Say how the player's rating changed, who has left or wants a rematch, and the last chat."""
    news = []
    if room.rating:
        news.append(Paragraph(room.rating, "strong"))
    if room.gone:
        news.append(Paragraph(f"{' and '.join(room.gone)} left.", "accent"))
    ready = [
        seat.name
        for index, seat in enumerate(room.seats)
        if index != room.own_seat and seat.is_ready and not seat.is_bot
    ]
    if ready:
        verb = "wants" if len(ready) == 1 else "want"
        news.append(Paragraph(f"{' and '.join(ready)} {verb} a rematch.", "good"))
    if room.chat:
        last = room.chat[-1]
        news.append(Paragraph(f"{last.name}: {last.text}", "dim"))
    return tuple(news)


def count_clears(clears: Sequence[tuple[str, int]], rows: int) -> list[Figure]:
    """List how often each clear was made. If not all fit, those never made are left out first."""
    counts = dict.fromkeys(_PLAIN_CLEARS, 0) | dict(sorted(clears))
    names = list(counts)
    if len(names) > rows:
        names = [name for name in names if counts[name]][-rows:]
    return [Figure(_clear_label(name), counts[name]) for name in names]


def _clear_label(name: str) -> str:
    """Turn `MINI T-SPIN SINGLE` into `Mini T-spin single`."""
    return re.sub(r"\w-", lambda kind: kind[0].upper(), name.capitalize())
