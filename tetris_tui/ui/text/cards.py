"""What the card beside the menu says about each row."""

from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.coach.insights.ranks import BOT_LEVELS, find_rank
from tetris_tui.formats.text import clock_text, label
from tetris_tui.rules.custom import WIDTH
from tetris_tui.rules.modes import MODES, VERSUS, Kind, Mode, Ranking
from tetris_tui.rules.options import (
    AmountOption,
    Option,
    RateOption,
    SwitchOption,
    Value,
    Values,
    from_text,
)
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.overview import Overview, TableSummary
from tetris_tui.storage.saves import SavedGame
from tetris_tui.ui.drawing.lines import Figure, Paragraph
from tetris_tui.ui.drawing.posters import POSTERS, custom_poster
from tetris_tui.ui.drawing.still_wells import StillWell
from tetris_tui.ui.text.wording import goal_text, table_name

_ABOUT = {
    "train": "Puzzles, spins, downstacking, openers, perfect clears, combos and a board editor",
    "insights": "Where you win and lose, and what to work on",
    "records": "Your best games, your progress and your replays",
    "files": "Open a replay: ours, TETR.IO's or Jstris's",
    "online": "Play friends on a server, with no input lag",
    "lobby": "Play friends, watch them, and see the leaderboards",
    "settings": "Keys, handling, looks and sound",
}


class CardContent(NamedTuple):
    """What a card says and shows."""

    title: str = ""
    about: str = ""
    wells: tuple[StillWell, ...] = ()
    best: Figure | None = None
    facts: tuple[Figure | Paragraph, ...] = ()
    options: tuple[Figure, ...] = ()
    """A mode's options. The arrow keys change the first."""
    keys: str = ""


def describe_mode(mode: Mode, values: Values, overview: Overview, keys: str) -> CardContent:
    """Make a mode's card, with the player's best under the options that are set."""
    setup = Setup(mode.name, 0, tuple(values.items()))
    table = overview.tables.get((mode.name, setup.category), TableSummary())
    best = None
    facts: list[Figure | Paragraph] = []
    if table.best is not None:
        # A time is ranked by its negative, so that more is always better.
        is_timed = setup.played_as.is_timed
        text = clock_text(abs(table.best), exact=True) if is_timed else str(table.best)
        best = Figure("BEST", text, "good")
    elif setup.played_as.ranking is not Ranking.NONE:
        facts.append(Paragraph("No best yet", "dim"))
    if mode is VERSUS:
        facts.append(Figure("BOT'S RANK", _estimate_bot_rank(values)))
    if table.games:
        facts.append(Figure("ROUNDS" if mode.kind is Kind.MATCH else "GAMES", table.games))
    return CardContent(
        mode.name.capitalize(),
        goal_text(mode, values, is_brief=True),
        _find_poster(mode.name, values),
        best,
        tuple(facts),
        _list_options(mode, values),
        keys,
    )


def _estimate_bot_rank(values: Values) -> str:
    """Give the TETR.IO rank that the chosen bot's attack is typical of."""
    bot = BOT_LEVELS[int(values["level"]) - 1]
    pace = float(values["pps"]) or bot.pps
    return f"about {find_rank('apm', bot.apm * pace / bot.pps)}"


def _find_poster(mode: str, values: Values) -> tuple[StillWell, ...]:
    """Return a mode's picture. With none of its own, or at another width, it gets a plain well."""
    try:
        width = WIDTH.validate(values.get(WIDTH.name, WIDTH.default))
    except ValueError:  # a saved game's category may be damaged
        width = WIDTH.default
    if mode in POSTERS and width == WIDTH.default:
        return POSTERS[mode]
    return custom_poster(width)


def _list_options(mode: Mode, values: Values) -> tuple[Figure, ...]:
    """List the first option, then those that the player has changed, and then the rest."""
    first, *others = mode.options
    changed = [option for option in others if values[option.name] != option.default]
    unchanged = [option for option in others if option not in changed]
    return tuple(
        Figure(option.label, _format_value(option, values[option.name]), role)
        for options, role in (([first, *changed], "strong"), (unchanged, "text"))
        for option in options
    )


def _format_value(option: Option, value: Value) -> str:
    if isinstance(option, SwitchOption):
        return "on" if value else "off"
    if isinstance(option, AmountOption):
        return option.text(value)
    if isinstance(option, RateOption) and not value:
        return "auto"
    return str(value)


def describe_saved(saved: Sequence[SavedGame], keys: str) -> CardContent:
    """Make the card of the newest saved game."""
    newest, *older = saved
    facts = [Figure("TIME", clock_text(newest.time))]
    if MODES[newest.mode].kind is not Kind.MATCH:
        facts += [Figure("LINES", newest.lines), Figure("SCORE", newest.score)]
    more = f" (and {len(older)} more)" if older else ""
    about = table_name(newest.mode, newest.category, is_brief=True) + more
    poster = _find_poster(newest.mode, from_text(newest.category))
    return CardContent("Continue", about, poster, facts=tuple(facts), keys=keys)


def describe_screen(row: str, overview: Overview, keys: str) -> CardContent:
    """Make the card of a row that leads to another screen."""
    facts: tuple[Figure, ...] = ()
    games = sum(table.games for table in overview.tables.values())
    if row == "train" and overview.puzzles_due:
        facts = (Figure("PUZZLES DUE", overview.puzzles_due, "accent"),)
    elif row == "insights" and overview.to_work_on:
        facts = (Figure("WORK ON", label(overview.to_work_on), "accent"),)
    elif row == "records" and games:
        facts = (Figure("GAMES", games),)
    poster = POSTERS["online" if row == "lobby" else row]
    return CardContent(row.capitalize(), _ABOUT[row], poster, facts=facts, keys=keys)
