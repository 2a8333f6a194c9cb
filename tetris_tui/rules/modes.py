"""The modes: each adds options, a goal and a ranking to a rule set, and says what it needs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, Flag, auto

from tetris_tui.rules import starts
from tetris_tui.rules.options import (
    ChoiceOption,
    NumberOption,
    Option,
    RanksApart,
    RateOption,
    SwitchOption,
    Value,
    Values,
    from_text,
)
from tetris_tui.rules.plural import plural

RULES_VERSION = 1
"""Raised by any change that makes the same set-up and moves give another game."""


class Ranking(Enum):
    SCORE = auto()
    TIME = auto()
    """Fastest first, among the games that reached their goal."""
    ENDURANCE = auto()
    """Longest first."""
    NONE = auto()


class Aim(Enum):
    """What good play is after. The review judges by it."""

    SCORE = auto()
    LINES = auto()
    DIG = auto()
    ATTACK = auto()


class Need(Flag):
    """What a mode needs around its game. Ask for these, never for a mode's name."""

    NOTHING = 0
    COUNTDOWN = auto()
    QUICK_RESTART = auto()
    """Players restart it again and again, so that must take one key."""
    FINESSE = auto()
    SPLITS = auto()
    OPPONENT = auto()
    PRACTICE_TOOLS = auto()
    """Undo, hints, and boards from fumens."""
    DRILL = auto()
    OPENERS = auto()
    PERFECT_CLEARS = auto()
    COMBOS = auto()
    PUZZLES = auto()
    LESSONS = OPENERS | PERFECT_CLEARS | COMBOS | PUZZLES
    """Those of the training room, whose tries are counted and not kept."""


@dataclass(frozen=True, slots=True)
class Mode:
    name: str
    describe: Callable[[Values], str]
    """The goal in a line, for these options."""
    start: Callable[[Values], starts.Start]
    options: tuple[Option, ...] = ()
    ranking: Ranking = Ranking.SCORE
    aim: Aim = Aim.SCORE
    needs: Need = Need.NOTHING
    endless: "Mode | None" = None
    """What it turns into with the option `endless`, if that is another kind of game."""

    def under(self, options: Values) -> "Mode":
        return self.endless if self.endless and options.get("endless") else self

    @property
    def defaults(self) -> dict[str, Value]:
        return {option.name: option.default for option in self.options}

    @property
    def is_timed(self) -> bool:
        return self.ranking in (Ranking.TIME, Ranking.ENDURANCE)

    @property
    def summary(self) -> str:
        return self.describe(self.defaults)


def _describe_marathon(options: Values) -> str:
    goal = "Play on" if options["endless"] else "Clear 150 lines"
    return (
        f"{goal} {'at one speed' if options['fixed_level'] else 'as the pieces fall ever faster'}"
    )


RULES = ChoiceOption(
    "rules", "Rules", "The guideline's, or TETR.IO's league's", tuple(starts.RULE_SETS)
)

PPS = RateOption("pps", "Bot PPS", "Its pace; 0 leaves that to its level", 0.3, 10)

_ALWAYS = RanksApart.ALWAYS
_RACE = Need.COUNTDOWN | Need.QUICK_RESTART

_DIG_LINES = NumberOption(
    "lines", "Lines", "How many rows of garbage", 18, 1, 1000, ranks_apart=_ALWAYS
)
_DIG = Mode(
    "dig",
    lambda options: f"Race down through {plural(options['lines'], 'row')} of garbage",
    starts.dig,
    (
        _DIG_LINES,
        NumberOption(
            "messiness", "Messiness", "How often in 100 the hole moves", 100, 0, 100, step=10
        ),
        SwitchOption("endless", "Endless", "Dig as many rows as you can"),
        RULES,
    ),
    Ranking.TIME,
    Aim.DIG,
    _RACE | Need.FINESSE | Need.SPLITS,
)
_ENDLESS_DIG = replace(
    _DIG,
    describe=lambda options: "Dig through all the garbage that you can",
    options=(replace(_DIG_LINES, ranks_apart=RanksApart.NEVER), *_DIG.options[1:]),
    ranking=Ranking.SCORE,
    needs=Need.COUNTDOWN,
)

_MODES = (
    Mode(
        "marathon",
        _describe_marathon,
        starts.marathon,
        (
            NumberOption(
                "level", "Level", "How fast the pieces fall at first", 1, 1, 20, ranks_apart=_ALWAYS
            ),
            SwitchOption("endless", "Endless", "Go on past 150 lines", ranks_apart=_ALWAYS),
            SwitchOption("fixed_level", "Fixed level", "Never get faster", ranks_apart=_ALWAYS),
            RULES,
        ),
    ),
    Mode(
        "sprint",
        lambda options: f"Clear {plural(options['lines'], 'line')} as fast as you can",
        starts.sprint,
        (
            NumberOption(
                "lines",
                "Lines",
                "How many lines to clear",
                40,
                1,
                1000,
                step=10,
                ranks_apart=_ALWAYS,
            ),
            RULES,
        ),
        Ranking.TIME,
        Aim.LINES,
        _RACE | Need.FINESSE | Need.SPLITS,
    ),
    Mode(
        "ultra",
        lambda options: "Score all you can in two minutes",
        starts.ultra,
        (RULES,),
        needs=_RACE,
    ),
    replace(_DIG, endless=_ENDLESS_DIG),
    Mode(
        "survival",
        lambda options: "Outlast garbage that rises ever faster",
        starts.survival,
        (RULES,),
        Ranking.ENDURANCE,
        Aim.DIG,
        Need.COUNTDOWN,
    ),
    Mode(
        "classic",
        lambda options: "NES rules: one preview, no second chances",
        starts.classic,
        (
            NumberOption(
                "level", "Level", "How fast the pieces fall at first", 0, 0, 29, ranks_apart=_ALWAYS
            ),
        ),
    ),
    Mode(
        "original",
        lambda options: "Where it began: a 20 by 15 well and five shapes",
        starts.original,
        (
            NumberOption(
                "tick",
                "Tick",
                "Milliseconds to fall one row",
                500,
                1,
                60_000,
                step=50,
                ranks_apart=_ALWAYS,
            ),
        ),
    ),
    Mode(
        "versus",
        lambda options: f"Bury the bot in garbage: first to {plural(options['rounds'], 'win')}",
        starts.versus,
        (
            NumberOption(
                "level",
                "Bot level",
                "How fast and how well it plays",
                3,
                1,
                10,
                ranks_apart=_ALWAYS,
            ),
            NumberOption(
                "rounds", "First to", "Rounds to win", 2, 1, 99, ranks_apart=RanksApart.NEVER
            ),
            PPS,
            RULES,
        ),
        Ranking.TIME,
        Aim.ATTACK,
        Need.COUNTDOWN | Need.OPPONENT,
    ),
    Mode(
        "practice",
        lambda options: "No gravity, with undo, hints and fumens",
        starts.practice,
        (RULES,),
        ranking=Ranking.NONE,
        needs=Need.PRACTICE_TOOLS,
    ),
    Mode(
        "finesse",
        lambda options: "Learn to place each piece with the fewest keys",
        starts.finesse,
        (RULES,),
        ranking=Ranking.NONE,
        needs=Need.DRILL | Need.FINESSE,
    ),
    Mode(
        "opener",
        lambda options: "Build an opener from a random bag",
        starts.practice,
        (SwitchOption("later_bags", "Later bags", "Go on past the first bag"), RULES),
        Ranking.NONE,
        needs=Need.OPENERS,
    ),
    Mode(
        "pc",
        lambda options: f"Find the perfect clear, {options['pieces']} pieces out",
        starts.practice,
        (NumberOption("pieces", "Pieces", "How many are left to place", 4, 3, 10), RULES),
        Ranking.NONE,
        needs=Need.PERFECT_CLEARS,
    ),
    Mode(
        "combo",
        lambda options: "Keep a combo going in a four-wide well",
        starts.combo,
        (RULES,),
        Ranking.NONE,
        needs=Need.COMBOS,
    ),
    Mode(
        "puzzles",
        lambda options: "Find the move that you missed",
        starts.practice,
        (RULES,),
        Ranking.NONE,
        needs=Need.PUZZLES,
    ),
)

MODES = {mode.name: mode for mode in _MODES}


def mode_of_table(mode: str, category: str) -> Mode:
    return MODES[mode].under(from_text(category))


def mode_named(name: str) -> Mode:
    mode = MODES.get(name.strip().lower()) if isinstance(name, str) else None
    if mode is None:
        raise ValueError(f"unknown mode {name!r:.40}; choose from {', '.join(MODES)}")
    return mode
