"""Games and records in words, for the screens and the command line alike."""

import time

from tetris_tui.engine.game import Outcome
from tetris_tui.formats.replay import UNFINISHED, Result
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.modes import MODES, Need
from tetris_tui.rules.options import Number
from tetris_tui.rules.plural import plural
from tetris_tui.storage.saves import Saved

NOTHING = "–"
"""Stands for a figure that there is none of yet."""


def table_name(mode: str, category: str) -> str:
    """`Marathon, level 5, endless`."""
    words = [mode.capitalize()]
    options = {option.name: option for option in MODES[mode].options}
    for name, _, value in (pair.partition("=") for pair in category.split()):
        if name not in options:
            return f"{words[0]}, {category}"
        if isinstance(options[name], Number):
            label = options[name].label.lower()
            words.append(plural(int(value), "line") if name == "lines" else f"{label} {value}")
        elif value != "0":
            words.append(options[name].label.lower())
    return ", ".join(words)


def result_text(mode: str, result: Result) -> str:
    """The figure that the mode is played for."""
    if result.outcome == UNFINISHED:
        return UNFINISHED
    if not MODES[mode].is_timed:
        return str(result.score)
    if result.outcome == Outcome.GOAL.value:
        return clock_text(result.time, exact=True)
    return "lost" if Need.OPPONENT in MODES[mode].needs else "topped out"


def saved_game_text(saved: Saved) -> str:
    parts = [f"{table_name(saved.mode, saved.category)}: {clock_text(saved.time)}"]
    if Need.OPPONENT not in MODES[saved.mode].needs:
        parts += [plural(saved.lines, "line"), plural(saved.score, "point")]
    return ", ".join(parts)


def decimal(value: float | None, digits: int) -> str:
    return NOTHING if value is None else f"{value:.{digits}f}"


def percent(value: float | None) -> str:
    """Rounded down, so that 100% has no fault in it."""
    return NOTHING if value is None else f"{int(value)}%"


def date_text(played_at: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(played_at))
