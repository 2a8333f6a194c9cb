"""`tetris-tui openers`: list the openers, and the bags that build them."""

import json

import click

from tetris_tui.cli.common import refusing, rules_option, with_progress
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.formats.queue_pattern import Pattern
from tetris_tui.rules.modes import RULES
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.search.progress import finish
from tetris_tui.training.opener_library import OPENERS, Opener
from tetris_tui.training.openers import BAG, count_building_bags, find_building_queues, stages_of

_SIDES = ("as shown", "mirrored")


@click.command("openers")
@click.option("--queue", metavar="BAG", help="List only those that these pieces build: TSZIOJL.")
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Print a list, one object an opener.")
def command(queue: str | None, rules: str | None, as_json: bool) -> None:
    """List the openers, with how many first bags build each."""
    with refusing():
        rule_set = RULE_SETS[RULES.validate(rules or RULES.default)]
        pattern = None if queue is None else Pattern.read(queue)
        if pattern and (pattern.total > 1 or pattern.length < BAG.length):
            raise ValueError("--queue takes one bag of seven pieces, such as TSZIOJL")
    listed, lines = (
        _list_built_by(rule_set, pattern.sample(0)) if pattern else _list_rates(rule_set)
    )
    click.echo(json.dumps(listed, indent=2) if as_json else "\n".join(lines))


def _list_rates(rules: RuleSet) -> tuple[list[dict[str, object]], list[str]]:
    """Count the first bags that build each opener. Return the list as JSON and as lines."""
    listed = []
    lines = [f"{'Of 5040 first bags':<28}{'One side':>14}{'With mirror':>16}"]
    for opener in with_progress(OPENERS, len(OPENERS), "Counting"):
        one, both = (None, None) if opener.hold else finish(count_building_bags(rules, opener))
        listed.append(
            _opener_as_json(opener) | {"one_side": one, "with_mirror": both, "total": BAG.total}
        )
        counts = (f"{count} {count / BAG.total:6.1%}" if count else "-" for count in (one, both))
        lines.append("{:<28}{:>14}{:>16}".format(opener.name, *counts))
    return listed, lines


def _list_built_by(rules: RuleSet, queue: str) -> tuple[list[dict[str, object]], list[str]]:
    """Find the openers that a queue builds. Return the list as JSON and as lines."""
    listed, lines = [], []
    for opener in OPENERS:
        found = finish(find_building_queues(rules, opener, [queue]))
        if sides := [side for side, is_built in zip(_SIDES, found, strict=True) if is_built]:
            listed.append(_opener_as_json(opener) | {"sides": sides})
            lines.append(f"{opener.name:<28}{' or '.join(sides)}")
    return listed, lines or ["That bag builds none of them."]


def _opener_as_json(opener: Opener) -> dict[str, object]:
    first_bag = [row for row in stages_of(opener)[0].without_its_spin().rows if row.strip(".")]
    return {"name": opener.name, "about": opener.about, "first_bag": first_bag}
