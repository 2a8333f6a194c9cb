"""What the result screen says of a game that has ended."""

from tetris_tui.engine.game import Outcome
from tetris_tui.formats.text import per_second
from tetris_tui.play.status import Ending
from tetris_tui.rules.modes import MODES, Ranking
from tetris_tui.storage.records import Standing
from tetris_tui.ui.lines import Figure, Words
from tetris_tui.ui.readouts import attack_a_minute
from tetris_tui.ui.wording import gap_text


def summary(
    ending: Ending, standing: Standing | None, *, is_lost: bool = False
) -> tuple[Figure | Words, ...]:
    """`standing` is None until the game has been kept. With `is_lost`, it could not be."""
    lost = [Words("Not kept:", "bad"), Words("the records are unusable", "dim")]
    clears = dict.fromkeys(("SINGLE", "DOUBLE", "TRIPLE", "TETRIS"), 0)
    clears |= sorted(ending.game.tally.clears)
    return (
        _headline(ending),
        Words(),
        *[*(lost if is_lost else _ranking(ending, standing)), Words(), Words()][:2],
        Words(),
        *_figures(ending),
        Words(),
        *(Figure(name.capitalize().replace("t-s", "T-s"), n) for name, n in clears.items()),
    )


def _headline(ending: Ending) -> Words:
    if (match := ending.match) and match.winner == match.seat:
        return Words("YOU WIN", "good")
    if match or ending.game.outcome is Outcome.TOPPED_OUT:
        return Words("GAME OVER", "bad")
    return Words("TIME UP: GOAL REACHED" if ending.game.goal.time else "GOAL REACHED", "good")


def _why_unranked(ending: Ending, standing: Standing | None) -> str:
    if ending.terms.why_unranked:
        return ending.terms.why_unranked
    if ending.entry.merit is None:
        return "only a won round is" if ending.match else "the goal was not reached"
    return "its save was continued twice" if standing and standing.place is None else ""


def _ranking(ending: Ending, standing: Standing | None) -> list[Figure | Words]:
    merit = ending.entry.merit
    if why := _why_unranked(ending, standing):
        return [Words("Not ranked:"), Words(why, "dim")]
    if standing is None or merit is None:
        return []
    is_timed = MODES[ending.terms.setup.mode].ranking is Ranking.TIME
    if not merit and not is_timed:
        return [Words("No points", "dim")]
    place = (
        Words("★ PERSONAL BEST", "accent")
        if standing.place == 1
        else Words(f"Your #{standing.place}")
    )
    if standing.best_before is None or standing.best_before.merit is None:
        return [place]
    gain = merit - standing.best_before.merit
    gap = f"{gap_text(-gain)} s" if is_timed else f"{gain:+}"
    label = "Ahead" if gain > 0 else "Behind" if gain else "Level"
    return [place, Figure(label, gap, "good" if gain > 0 else "bad")]


def _figures(ending: Ending) -> list[Figure]:
    game, tally = ending.game, ending.game.tally
    figures = [
        Figure("Pieces", tally.pieces),
        Figure("Pieces/sec", f"{per_second(tally.pieces, game.now):.2f}"),
    ]
    if match := ending.match:
        scores = sorted(zip(match.names, match.wins, strict=True), key=lambda it: -it[1])
        pace = Figure("Attack/minute", attack_a_minute(game))
        return [*(Figure(name, f"★{wins}") for name, wins in scores), pace, *figures]
    if tally.best_combo:
        figures.append(Figure("Best combo", tally.best_combo))
    if ending.figures.counts.judged:
        figures.append(Figure("Finesse faults", ending.figures.counts.faults))
    return figures
