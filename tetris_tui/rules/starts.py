"""How each mode starts: its changes to a rule set, and its goal."""

from dataclasses import dataclass, field, replace
from functools import cache

from tetris_tui.engine.actions import MILLISECOND, SECOND, Action
from tetris_tui.engine.clears import Clear
from tetris_tui.engine.game import Goal
from tetris_tui.engine.ruleset import Gravity, RuleSet
from tetris_tui.rules.classic import CLASSIC
from tetris_tui.rules.custom import change_rules, without_gravity
from tetris_tui.rules.league import LEAGUE, RISING_ATTACK, RISING_GRAVITY
from tetris_tui.rules.modern import MODERN
from tetris_tui.rules.options import Values
from tetris_tui.rules.original import ORIGINAL

RULE_SETS = {rules.name: rules for rules in (MODERN, LEAGUE)}
"""The rule sets that a player can choose between."""

_MARATHON_LINES = 150
_ULTRA_TIME = 120 * SECOND
_DIG_DEPTH = 9
"""The rows of garbage that a dig shows at once."""


@dataclass(frozen=True, slots=True)
class Start:
    """What a mode's game begins with: its rules, its goal, a level and any rows of a stack."""

    rules: RuleSet
    goal: Goal = field(default_factory=Goal)
    level: int = 1
    board: tuple[str, ...] = ()


def marathon(options: Values) -> Start:
    rules = (
        _with_fixed_level(options["rules"])
        if options["fixed_level"]
        else RULE_SETS[options["rules"]]
    )
    return Start(
        rules, Goal(lines=None if options["endless"] else _MARATHON_LINES), options["level"]
    )


def sprint(options: Values) -> Start:
    return Start(_with_fixed_level(options["rules"]), Goal(lines=options["lines"]))


def ultra(options: Values) -> Start:
    return Start(_with_fixed_level(options["rules"]), Goal(time=_ULTRA_TIME))


def dig(options: Values) -> Start:
    rules = _with_fixed_level(options["rules"])
    goal = Goal(garbage_shown=_DIG_DEPTH, messiness=options["messiness"])
    if options["endless"]:
        scoring = replace(
            rules.scoring, score=_score_rows_dug, soft_drop_points=0, hard_drop_points=0
        )
        return Start(replace(rules, scoring=scoring), goal)
    return Start(rules, replace(goal, garbage=options["lines"]))


def _score_rows_dug(score: int, clear: Clear, level_before: int, level_after: int) -> int:
    return score + clear.dug


def survival(options: Values) -> Start:
    return Start(_with_fixed_level(options["rules"]), Goal(floods=True))


def classic(options: Values) -> Start:
    return Start(CLASSIC, level=options["level"])


def original(options: Values) -> Start:
    return Start(replace(ORIGINAL, gravity=Gravity((options["tick"] * MILLISECOND,))), level=0)


def versus(options: Values) -> Start:
    goal = _read_goal(options)
    if goal.lines or goal.time:
        goal = replace(goal, is_refereed=True)
    return Start(change_rules(_VERSUS[options["rules"]], options), goal)


def custom(options: Values) -> Start:
    goal = replace(_read_goal(options), rows_a_minute=options["garbage"])
    return Start(change_rules(RULE_SETS[options["rules"]], options), goal)


def _read_goal(options: Values) -> Goal:
    if options["lines"] and options["time"]:
        raise ValueError("choose a goal of lines or of time, not both")
    return Goal(lines=options["lines"] or None, time=options["time"] * SECOND or None)


def practice(options: Values) -> Start:
    if options["rules"] == CLASSIC.name:
        return classic(options)
    goal = Goal(
        backfires=options["backfire"], rows_a_minute=options["garbage"], is_cheese=options["cheese"]
    )
    return Start(_without_gravity(options["rules"]), goal)


def drill(options: Values) -> Start:
    return Start(_without_gravity(options["rules"]))


def combo(options: Values) -> Start:
    return Start(_without_gravity(options["rules"]), Goal(combo_well=4), board=("...XXX....",))


def finesse(options: Values) -> Start:
    return Start(_without_hold_or_previews(options["rules"]))


@cache
def _with_fixed_level(name: str) -> RuleSet:
    return replace(RULE_SETS[name], gravity=Gravity(MODERN.gravity.by_level))


@cache
def _without_gravity(name: str) -> RuleSet:
    return without_gravity(_with_fixed_level(name))


@cache
def _without_hold_or_previews(name: str) -> RuleSet:
    rules = _without_gravity(name)
    dealing = replace(rules.dealing, previews=0)
    return replace(rules, dealing=dealing, lacks=frozenset({Action.HOLD}))


_VERSUS = {
    MODERN.name: replace(
        MODERN, gravity=Gravity(MODERN.gravity.by_level, beats_a_level=60 * SECOND)
    ),
    LEAGUE.name: replace(
        LEAGUE,
        gravity=Gravity((), by_time=RISING_GRAVITY),
        attack=replace(LEAGUE.attack, multiplier=RISING_ATTACK),
    ),
}
