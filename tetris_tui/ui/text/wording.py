"""Games and records in words, for the screens and the command line alike."""

import time

from tetris_tui.engine.game import Outcome
from tetris_tui.formats.replay.values import UNFINISHED
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.custom import PRESETS, RULE_OPTIONS
from tetris_tui.rules.modes import MODES, RULES, Kind, Mode, Ranking, mode_of_table
from tetris_tui.rules.options import (
    AmountOption,
    ChoiceOption,
    Option,
    RateOption,
    SwitchOption,
    Value,
    Values,
    from_text,
)
from tetris_tui.rules.plural import plural
from tetris_tui.storage.records import Record
from tetris_tui.storage.saves import SavedGame

NOTHING = "–"
"""The sign for a figure that there is none of yet."""

_LONGEST_BRIEF_LIST = 40


def table_name(mode: str, category: str, *, is_brief: bool = False) -> str:
    """Name a table of records, such as "Marathon, level 5, endless".

    With `is_brief`, a long list of options is only counted.
    """
    options = {option.name: option for option in MODES[mode].options}
    values = from_text(category)
    is_understood = len(values) >= len(category.split()) and values.keys() <= options.keys()
    if not is_understood:
        return f"{mode.capitalize()}, {category}"
    words = list_option_words(MODES[mode], values)
    return ", ".join([mode.capitalize(), *(_shorten(words) if is_brief else words)])


def _shorten(option_words: list[str]) -> list[str]:
    if len(", ".join(option_words)) <= _LONGEST_BRIEF_LIST:
        return option_words
    return [f"{len(option_words)} options set"]


def list_option_words(mode: Mode, values: Values) -> list[str]:
    """Put these values of a mode's options into words. Those that make a preset get its name."""
    options = {option.name: option for option in mode.options}
    rules = {name: value for name, value in values.items() if options[name] in RULE_OPTIONS}
    preset = next((name for name, known in PRESETS.items() if known == rules), "")
    words = [
        option_text(options[name], value)
        for name, value in values.items()
        if not (preset and name in rules)
    ]
    return list(filter(None, [preset, *words]))


def option_text(option: Option, value: Value) -> str:
    """Put an option's value into words. A switch that is off, as by default, has none."""
    if isinstance(option, SwitchOption):
        if value:
            return option.label.lower()
        return f"no {option.label.lower()}" if option.default else ""
    if isinstance(option, AmountOption):
        name = option.name.replace("_", " ")
        return f"{name} {option.text(value)}" if value else f"no {name}"
    if option.name == "spins":
        return {"none": "no spins", "t-spins": "T-spins only"}.get(str(value), f"{value} spins")
    if option.name == "time" and isinstance(value, int):
        return plural(value, "second")
    if isinstance(option, ChoiceOption):
        return f"{value} {option.label.lower()}"
    if isinstance(option, RateOption):
        return f"{value} PPS"
    if option.name == "lines" and isinstance(value, int):
        return plural(value, "line")
    return f"{option.label.lower()} {value}"


def goal_text(mode: Mode, options: Values, *, is_brief: bool = False) -> str:
    """Describe a game's goal, and name its rules if they are not the usual ones.

    With `is_brief`, a long list of custom rules is only counted.
    """
    goal = mode.under(options).describe(options)
    if changes := _list_custom_rules(mode, options):
        goal = f"{goal} ({', '.join(_shorten(changes) if is_brief else changes)})"
    rules = options.get(RULES.name, RULES.default)
    return goal if rules == RULES.default else f"{rules.capitalize()}: {goal[0].lower()}{goal[1:]}"


def _list_custom_rules(mode: Mode, options: Values) -> list[str]:
    changed = {
        option.name: options[option.name]
        for option in mode.options
        if option in RULE_OPTIONS and options[option.name] != option.default
    }
    return list_option_words(mode, changed)


def result_text(game: Record) -> str:
    """Give the figure that a game's mode is played for, or say how the game fell short."""
    mode, result = mode_of_table(game.mode, game.category), game.result
    if result.outcome == UNFINISHED:
        return UNFINISHED
    if not mode.is_timed:
        return str(result.score)
    if result.outcome == Outcome.GOAL.value or mode.ranking is Ranking.ENDURANCE:
        return clock_text(result.time, exact=True)
    return "lost" if mode.kind is Kind.MATCH else "topped out"


def saved_game_text(saved: SavedGame) -> str:
    parts = [f"{table_name(saved.mode, saved.category)}: {clock_text(saved.time)}"]
    if MODES[saved.mode].kind is not Kind.MATCH:
        parts += [plural(saved.lines, "line"), plural(saved.score, "point")]
    return ", ".join(parts)


def decimal(value: float | None, digits: int) -> str:
    return NOTHING if value is None else f"{value:.{digits}f}"


def percent(value: float | None) -> str:
    """Write a percentage. It is rounded down, so that 100% has no fault in it."""
    return NOTHING if value is None else f"{int(value)}%"


def date_text(played_at: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(played_at))
