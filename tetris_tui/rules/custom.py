"""The options with which a player changes the rules, and the rule set that they give."""

from dataclasses import replace

from tetris_tui.engine.actions import MILLISECOND, SECOND, Action
from tetris_tui.engine.lock_rules import AfterDelay
from tetris_tui.engine.piece import Facing, Shape
from tetris_tui.engine.rng import Rng
from tetris_tui.engine.ruleset import FRAMES, Attacking, Dealing, Gravity, Ramp, RuleSet
from tetris_tui.engine.spins import Spins
from tetris_tui.engine.turning import Turning
from tetris_tui.rules.modern import LockOut
from tetris_tui.rules.options import (
    AmountOption,
    ChoiceOption,
    NumberOption,
    SwitchOption,
    Value,
    Values,
)

GRAVITY = AmountOption(
    "gravity",
    "Gravity",
    "Rows a frame; with none, a piece waits",
    default="rising",
    low=0.01,
    high=20,
    unit="G",
    steps=(0, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20),
)
GARBAGE_DELAY = AmountOption(
    "garbage_delay",
    "Delay",
    "How long garbage waits before it can rise",
    default="usual",
    low=1,
    high=10_000,
    unit="ms",
    steps=(0, 100, 250, 500, 1000, 2000, 5000, 10_000),
)
_MULTIPLIER = AmountOption(
    "multiplier",
    "Multiplier",
    "Multiplies the garbage that a clear sends",
    default=1,
    low=0.1,
    high=5,
    unit="x",
    steps=(0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5),
)

WIDTH = NumberOption("width", "Width", "Columns in the well", 10, 4, 20)

RULE_OPTIONS = (
    WIDTH,
    NumberOption("height", "Height", "Rows in the well", 20, 10, 40),
    GRAVITY,
    NumberOption("lock_delay", "Lock delay", "Milliseconds to lock", 500, 100, 5000, step=50),
    NumberOption("previews", "Previews", "Next pieces that you see", 5, 0, 5),
    SwitchOption("hold", "Hold", "Keep a piece for later", default=True),
    SwitchOption("half_turns", "Half turns", "Turn by 180 degrees with one key", default=True),
    ChoiceOption("dealer", "Dealer", "Each piece once in seven, or any", ("7-bag", "random")),
    ChoiceOption("spins", "Spins", "Which spins count", ("usual", "t-spins", "all", "none")),
    _MULTIPLIER,
    NumberOption("messiness", "Messiness", "How often in 100 a hole moves", 0, 0, 100, step=10),
    GARBAGE_DELAY,
)
"""The options that change the rule set. At their defaults they change nothing."""

GOAL_OPTIONS = (
    NumberOption("lines", "Lines", "A goal of lines; 0 is none", 0, 0, 1000, step=10),
    NumberOption("time", "Time", "A goal of seconds; 0 is none", 0, 0, 3600, step=30),
)

MATCH_OPTIONS = (*RULE_OPTIONS, *GOAL_OPTIONS)
"""The options of `custom` that `versus` and rooms have too."""

TIMED_GARBAGE = NumberOption("garbage", "Garbage", "Rows that come each minute", 0, 0, 200, step=10)
"""The one option that only `custom` has. In a match, the opponents bring the garbage."""

OptionSet = dict[str, Value]
"""The values of those options of `custom` that are not at their defaults."""

PRESETS: dict[str, OptionSet] = {
    "four-wide": {"width": 4, "gravity": 0.02},
    "20G": {"gravity": 20},
    "wide": {"width": 20},
}


def changes_rules(options: Values) -> bool:
    """Tell whether any of the `RULE_OPTIONS` among these values is not at its default."""
    return any(
        options.get(option.name, option.default) != option.default for option in RULE_OPTIONS
    )


def changes_a_match(options: Values) -> bool:
    """Tell whether these values give a match other rules than the usual ones, or a goal."""
    return changes_rules(options) or any(options.get(option.name) for option in GOAL_OPTIONS)


def change_rules(rules: RuleSet, options: Values) -> RuleSet:
    """Return modern or league rules as the `RULE_OPTIONS` change them."""
    if not changes_rules(options):
        return rules
    rules = _resize_well(rules, options["width"], options["height"])
    rules = _set_gravity(rules, options["gravity"])
    keys = {Action.HOLD: options["hold"], Action.ROTATE_180: options["half_turns"]}
    return replace(
        rules,
        lacks=frozenset(key for key, is_allowed in keys.items() if not is_allowed),
        dealing=_change_dealing(rules.dealing, options),
        turning=rules.turning if options["half_turns"] else _without_half_turns(rules.turning),
        spins=_choose_spins(rules.spins, options["spins"]),
        locking=_change_lock_delay(rules, options["lock_delay"]),
        attack=_change_attack(rules.attack, options),
    )


def without_gravity(rules: RuleSet) -> RuleSet:
    """Return rules under which a piece floats.

    With no gravity to bring a new piece into sight, it steps down at once.
    """
    dealing = replace(rules.dealing, drops_on_spawn=True, head_start=0)
    return replace(rules, gravity=replace(rules.gravity, floats=True), dealing=dealing)


def _resize_well(rules: RuleSet, width: int, height: int) -> RuleSet:
    """Return rules with another well. Pieces still enter over its middle, with as much room."""
    added_rows = height - rules.visible_height
    _, spawn_y = rules.dealing.spawn
    return replace(
        rules,
        width=width,
        height=rules.height + added_rows,
        visible_height=height,
        dealing=replace(rules.dealing, spawn=((width - 1) // 2, spawn_y + added_rows)),
        tops_out=LockOut(height) if isinstance(rules.tops_out, LockOut) else rules.tops_out,
    )


def _set_gravity(rules: RuleSet, rows_a_frame: float | str) -> RuleSet:
    if isinstance(rows_a_frame, str):  # the mode's own
        return rules
    if rows_a_frame == 0:  # a soft drop still needs a speed to multiply, and takes level 1's
        return without_gravity(replace(rules, gravity=Gravity((SECOND,))))
    return replace(rules, gravity=Gravity((round(SECOND / FRAMES.beats / rows_a_frame),)))


def _change_lock_delay(rules: RuleSet, milliseconds: int) -> AfterDelay:
    assert isinstance(rules.locking, AfterDelay)
    return replace(rules.locking, delay=milliseconds * MILLISECOND)


def _change_dealing(dealing: Dealing, options: Values) -> Dealing:
    deal = _deal_any_piece if options["dealer"] == "random" else dealing.deal
    return replace(dealing, deal=deal, previews=options["previews"])


def _deal_any_piece(rng: Rng, kinds: str, last: str) -> tuple[str, Rng]:
    index, rng = rng.below(len(kinds))
    return kinds[index], rng


def _without_half_turns(turning: Turning) -> Turning:
    """Leave half turns no offset to try, so that the search finds no placement that needs one."""

    def remove_from(shape: Shape) -> Shape:
        kicks = tuple(
            tuple(() if new is old.turned(2) else shape.kicks[old][new] for new in Facing)
            for old in Facing
        )
        return replace(shape, kicks=kicks)

    return Turning(tuple(map(remove_from, turning.shapes)))


def _choose_spins(usual: Spins, choice: str) -> Spins:
    match choice:
        case "t-spins":
            return replace(usual, by_being_stuck=False)
        case "all":
            return replace(usual, by_being_stuck=True)
        case "none":
            return Spins()
    return usual


def _change_attack(attack: Attacking, options: Values) -> Attacking:
    ramp, factor = attack.multiplier, options["multiplier"]
    if options["garbage_delay"] != GARBAGE_DELAY.default:
        attack = replace(attack, garbage_delay=round(options["garbage_delay"] * MILLISECOND))
    return replace(
        attack,
        multiplier=Ramp(ramp.start * factor, ramp.frames, ramp.a_second * factor),
        messiness=options["messiness"],
    )
