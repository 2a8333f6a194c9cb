"""The modes. Each adds options, a goal and a ranking to a rule set."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from tetris_tui.rules import starts
from tetris_tui.rules.custom import GOAL_OPTIONS, MATCH_OPTIONS, RULE_OPTIONS, TIMED_GARBAGE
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
    """The order of a mode's games in the records."""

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

    @property
    def wants_attack(self) -> bool:
        """Whether Tetrises and spins are worth more than other clears."""
        return self in (Aim.ATTACK, Aim.SCORE)


class Kind(Enum):
    """The kinds of game. Each is played by its own class of session, in `play/`."""

    SOLO = auto()
    """One game, played for a result that is kept."""
    MATCH = auto()
    """Rounds against opponents."""
    PRACTICE = auto()
    """Free play with undo, hints and boards from fumens."""
    DRILL = auto()
    """Short tries, which are counted and not kept."""


@dataclass(frozen=True, slots=True, eq=False)
class Mode:
    """A way to play, as the menu and the command line offer it."""

    name: str
    describe: Callable[[Values], str]
    """Returns the goal in one line, for the chosen options."""
    start: Callable[[Values], starts.Start]
    """Returns the rules, the goal and the first board, for the chosen options."""
    options: tuple[Option, ...]
    """The options, of which there must be at least one: ← and → change the first in the menu."""
    ranking: Ranking = Ranking.SCORE
    aim: Aim = Aim.SCORE
    kind: Kind = Kind.SOLO
    has_countdown: bool = False
    restarts_quickly: bool = False
    """Players restart such a mode again and again, so a restart takes one key and no question."""
    judges_finesse: bool = False
    has_splits: bool = False
    """A race to a number of lines shows the time of each ten."""
    full_name: str = ""
    """What screens call the mode, if its name is short for something."""
    tip: str = ""
    """A line for the mode's page of the help."""
    key_labels: Mapping[str, str] = field(default_factory=dict)
    """What commands such as `hint` do here, if that is particular to the mode."""
    endless: "Mode | None" = None
    """The mode that this one becomes with the option `endless`, if it is ranked differently."""
    race: "Mode | None" = None
    """The mode that this one becomes with a goal of `lines`, if it is ranked or judged apart."""
    loop: "Mode | None" = None
    """The mode that this one becomes with the option `loop`."""

    def under(self, options: Values) -> "Mode":
        """Return the mode that is really played with these options."""
        if self.endless and options.get("endless"):
            return self.endless
        if self.race and options.get("lines"):
            return self.race
        if self.loop and options.get("loop"):
            return self.loop
        return self

    @property
    def title(self) -> str:
        return self.full_name or self.name.capitalize()

    @property
    def defaults(self) -> dict[str, Value]:
        return {option.name: option.default for option in self.options}

    @property
    def is_timed(self) -> bool:
        return self.ranking in (Ranking.TIME, Ranking.ENDURANCE)

    @property
    def summary(self) -> str:
        return self.describe(self.defaults)


RULES = ChoiceOption(
    "rules", "Rules", "The guideline's, or TETR.IO's league's", tuple(starts.RULE_SETS)
)
PPS = RateOption("pps", "Bot PPS", "Its pace; 0 follows its level", 0.3, 10)

_ALWAYS = RanksApart.ALWAYS
_FALLING_SPEED = "How fast the pieces fall at first"


def _describe_marathon(options: Values) -> str:
    goal = "Play on" if options["endless"] else "Clear 150 lines"
    speed = "at one speed" if options["fixed_level"] else "as the pieces fall ever faster"
    return f"{goal} {speed}"


MARATHON = Mode(
    "marathon",
    describe=_describe_marathon,
    start=starts.marathon,
    options=(
        NumberOption("level", "Level", _FALLING_SPEED, 1, 1, 20, ranks_apart=_ALWAYS),
        SwitchOption("endless", "Endless", "Go on past 150 lines", ranks_apart=_ALWAYS),
        SwitchOption("fixed_level", "Fixed level", "Never get faster", ranks_apart=_ALWAYS),
        RULES,
    ),
)

SPRINT = Mode(
    "sprint",
    describe=lambda options: f"Clear {plural(options['lines'], 'line')} as fast as you can",
    start=starts.sprint,
    options=(
        NumberOption(
            "lines", "Lines", "How many lines to clear", 40, 1, 1000, step=10, ranks_apart=_ALWAYS
        ),
        RULES,
    ),
    ranking=Ranking.TIME,
    aim=Aim.LINES,
    has_countdown=True,
    restarts_quickly=True,
    judges_finesse=True,
    has_splits=True,
)

ULTRA = Mode(
    "ultra",
    describe=lambda options: "Score all you can in two minutes",
    start=starts.ultra,
    options=(RULES,),
    has_countdown=True,
    restarts_quickly=True,
)

_DIG_LINES = NumberOption(
    "lines", "Lines", "How many rows of garbage", 18, 1, 1000, ranks_apart=_ALWAYS
)
_OTHER_DIG_OPTIONS = (
    NumberOption("messiness", "Messiness", "How often in 100 the hole moves", 100, 0, 100, step=10),
    SwitchOption("endless", "Endless", "Dig as many rows as you can"),
    RULES,
)

DIG = Mode(
    "dig",
    describe=lambda options: f"Race down through {plural(options['lines'], 'row')} of garbage",
    start=starts.dig,
    options=(_DIG_LINES, *_OTHER_DIG_OPTIONS),
    ranking=Ranking.TIME,
    aim=Aim.DIG,
    has_countdown=True,
    restarts_quickly=True,
    judges_finesse=True,
    has_splits=True,
    endless=Mode(
        "dig",
        describe=lambda options: "Dig through all the garbage that you can",
        start=starts.dig,
        options=(replace(_DIG_LINES, ranks_apart=RanksApart.NEVER), *_OTHER_DIG_OPTIONS),
        aim=Aim.DIG,
        has_countdown=True,
    ),
)

SURVIVAL = Mode(
    "survival",
    describe=lambda options: "Outlast garbage that rises ever faster",
    start=starts.survival,
    options=(RULES,),
    ranking=Ranking.ENDURANCE,
    aim=Aim.DIG,
    has_countdown=True,
)

CLASSIC = Mode(
    "classic",
    describe=lambda options: "NES rules: one preview, no second chances",
    start=starts.classic,
    options=(NumberOption("level", "Level", _FALLING_SPEED, 0, 0, 29, ranks_apart=_ALWAYS),),
)

_TICK = NumberOption(
    "tick", "Tick", "Milliseconds to fall one row", 500, 1, 60_000, step=50, ranks_apart=_ALWAYS
)

ORIGINAL = Mode(
    "original",
    describe=lambda options: "Where it began: a 20 by 15 well and five shapes",
    start=starts.original,
    options=(_TICK,),
)

BOT_LEVEL = NumberOption(
    "level", "Bot level", "How fast and how well it plays", 3, 1, 10, ranks_apart=_ALWAYS
)
ROUNDS = NumberOption("rounds", "First to", "Rounds to win", 2, 1, 99, ranks_apart=RanksApart.NEVER)


def _describe_versus(options: Values) -> str:
    goal = "Bury the bot in garbage"
    if options["lines"]:
        goal = f"Win the race to {plural(options['lines'], 'line')}"
    elif options["time"]:
        goal = f"Attack the most in {plural(options['time'], 'second')}"
    return f"{goal}: first to {plural(options['rounds'], 'win')}"


_VERSUS_FOR_ATTACK = Mode(
    "versus",
    describe=_describe_versus,
    start=starts.versus,
    options=(BOT_LEVEL, ROUNDS, PPS, RULES, *MATCH_OPTIONS),
    ranking=Ranking.TIME,
    aim=Aim.ATTACK,
    kind=Kind.MATCH,
    has_countdown=True,
)
VERSUS = replace(_VERSUS_FOR_ATTACK, race=replace(_VERSUS_FOR_ATTACK, aim=Aim.LINES))


def _describe_custom(options: Values) -> str:
    if options["lines"]:
        return f"Clear {plural(options['lines'], 'line')} by your own rules"
    if options["time"]:
        return f"Score all you can in {plural(options['time'], 'second')}"
    return "Play by your own rules"


_CUSTOM_FOR_SCORE = Mode(
    "custom",
    describe=_describe_custom,
    start=starts.custom,
    options=(*RULE_OPTIONS, TIMED_GARBAGE, *GOAL_OPTIONS, RULES),
    has_countdown=True,
    tip="Each set of options has its own records.",
)
CUSTOM = replace(
    _CUSTOM_FOR_SCORE,
    race=replace(
        _CUSTOM_FOR_SCORE,
        ranking=Ranking.TIME,
        aim=Aim.LINES,
        restarts_quickly=True,
        judges_finesse=True,
        has_splits=True,
    ),
)


def _describe_practice(options: Values) -> str:
    if options["rules"] == CLASSIC.name:
        return f"Level {options['level']}, with undo, hints and fumens"
    garbage = "cheese" if options["cheese"] else "garbage"
    timed = f"{plural(options['garbage'], 'row')} of {garbage} a minute"
    if options["backfire"] and options["garbage"]:
        return f"Backfire, and {timed}"
    if options["backfire"]:
        return f"Your attack comes back as {garbage}"
    if options["garbage"]:
        return f"No gravity, under {timed}"
    return "No gravity, with undo, hints and fumens"


PRACTICE = Mode(
    "practice",
    describe=_describe_practice,
    start=starts.practice,
    options=(
        replace(RULES, about="Classic has no garbage", choices=(*RULES.choices, CLASSIC.name)),
        SwitchOption("backfire", "Backfire", "Your attack comes back to you"),
        NumberOption("garbage", "Garbage", "Rows that come each minute", 0, 0, 200, step=10),
        SwitchOption("cheese", "Cheese", "Each row of garbage has its own hole"),
        NumberOption("level", "Level", "The speed under classic rules", 0, 0, 29),
    ),
    ranking=Ranking.NONE,
    kind=Kind.PRACTICE,
    tip="Paste a fumen to play from its board.",
)

FINESSE = Mode(
    "finesse",
    describe=lambda options: "Learn to place each piece with the fewest keys",
    start=starts.finesse,
    options=(RULES,),
    ranking=Ranking.NONE,
    kind=Kind.DRILL,
    judges_finesse=True,
)

OPENER = Mode(
    "opener",
    describe=lambda options: "Build an opener from a random bag",
    start=starts.drill,
    options=(SwitchOption("later_bags", "Later bags", "Go on past the first bag"), RULES),
    ranking=Ranking.NONE,
    kind=Kind.DRILL,
    tip="Any colouring and order will do. Paste a fumen to drill its shape.",
    key_labels={"hint": "Outline on or off", "restart": "Again, same bag", "queue": "Next bag"},
)

_STEPPED_KEYS = {
    "hint": "Solution, by steps",
    "undo": "Undo",
    "restart": "Again",
    "queue": "Next position",
}

PERFECT_CLEAR_LOOP = Mode(
    "pc",
    full_name="Perfect clear",
    describe=lambda options: "Make one perfect clear after another",
    start=starts.drill,
    options=(
        NumberOption("pieces", "Pieces", "How many are left to place", 4, 3, 10),
        SwitchOption("loop", "Loop", "Go on from each clear into the next"),
        RULES,
    ),
    ranking=Ranking.NONE,
    kind=Kind.DRILL,
    key_labels={"hint": "Solution, by steps", "undo": "Undo", "restart": "New run"},
)

PERFECT_CLEAR = replace(
    PERFECT_CLEAR_LOOP,
    describe=lambda options: f"Find the perfect clear, {options['pieces']} pieces out",
    key_labels=_STEPPED_KEYS,
    loop=PERFECT_CLEAR_LOOP,
)

PUZZLE_PIECES = NumberOption("pieces", "Pieces", "How many to place; 0 follows your skill", 0, 2, 7)

T_SPIN = Mode(
    "tspin",
    full_name="T-spin",
    describe=lambda options: "See the spin in a mid-game board",
    start=starts.drill,
    options=(PUZZLE_PIECES, RULES),
    ranking=Ranking.NONE,
    kind=Kind.DRILL,
    tip="Any way of reaching the goal passes.",
    key_labels=_STEPPED_KEYS,
)

DOWNSTACK = replace(
    T_SPIN,
    name="downstack",
    full_name="",
    describe=lambda options: "Dig through a messy board to the garbage",
)

COMBO = Mode(
    "combo",
    describe=lambda options: "Keep a combo going in a four-wide well",
    start=starts.combo,
    options=(RULES,),
    ranking=Ranking.NONE,
    kind=Kind.DRILL,
    key_labels={"hint": "Ways to go on", "restart": "New run"},
)

PUZZLES = Mode(
    "puzzles",
    describe=lambda options: "Find the move that you missed",
    start=starts.drill,
    options=(RULES,),
    ranking=Ranking.NONE,
    kind=Kind.DRILL,
    tip="Any placement as good as the best will do. Del drops a puzzle from your deck.",
    key_labels={"hint": "Show the line", "restart": "Again", "queue": "Next puzzle"},
)

MENU_MODES = (
    MARATHON,
    SPRINT,
    ULTRA,
    DIG,
    SURVIVAL,
    CLASSIC,
    ORIGINAL,
    VERSUS,
    CUSTOM,
    PRACTICE,
    FINESSE,
)
TRAINING_ROOM_MODES = (OPENER, PERFECT_CLEAR, COMBO, T_SPIN, DOWNSTACK, PUZZLES)
MODES = {mode.name: mode for mode in (*MENU_MODES, *TRAINING_ROOM_MODES)}


def mode_of_table(mode: str, category: str) -> Mode:
    """Return the mode that the games of a table in the records were played in."""
    return MODES[mode].under(from_text(category))


def mode_named(name: str) -> Mode:
    """Look a mode up by a name that was typed. Raises `ValueError`."""
    mode = MODES.get(name.strip().lower()) if isinstance(name, str) else None
    if mode is None:
        raise ValueError(f"unknown mode {name!r:.40}; choose from {', '.join(MODES)}")
    return mode
