"""`tetris-tui solve`: count the queues that make a perfect clear on a fumen's board."""

import json
import sys
from dataclasses import replace

import click

from tetris_tui.cli.common import refusing, rules_option
from tetris_tui.cli.fumen import fumen_text
from tetris_tui.cli.output import complain
from tetris_tui.formats import fumen
from tetris_tui.formats.diagram import FumenPosition
from tetris_tui.formats.fumen.finder_comment import (
    CLEAR_LINE,
    DROP,
    HOLD,
    KICKS,
    PATTERNS,
    FinderOptions,
)
from tetris_tui.rules.modes import RULES
from tetris_tui.rules.plural import plural
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.search.progress import Search
from tetris_tui.search.solver import SolverResult
from tetris_tui.training.perfect_clears import LINES, PerfectClearQuery

_PROGRESS_STEPS = 1000


@click.command("solve")
@click.argument("text", metavar="FUMEN", nargs=-1, required=True)
@click.option("--queue", metavar="PATTERN", help="Such as TSZI, *p7 or I,*p4. Else the fumen's.")
@click.option("--lines", type=int, help=f"The rows to clear. Else the fumen's, or {LINES}.")
@click.option(
    "--hold/--no-hold", default=None, help="With no hold, the pieces are played in their order."
)
@click.option("--half-turns", is_flag=True, help="Allow the 180 key.")
@rules_option
@click.option("--ignore-comment", is_flag=True, help="Take no height or other option from it.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    text: tuple[str, ...],
    queue: str | None,
    lines: int | None,
    hold: bool | None,
    half_turns: bool,
    rules: str | None,
    ignore_comment: bool,
    as_json: bool,
) -> None:
    """Count the queues that make a perfect clear.

    FUMEN is the board, or - to read it from standard input. Its comment can give solution-finder's
    options, such as "2 -p *p4 -H avoid", which the flags overrule.
    """
    with refusing():
        diagram = FumenPosition.at(fumen_text(text)).diagram
        options = FinderOptions() if ignore_comment else diagram.options
        flags = {
            PATTERNS: queue,
            CLEAR_LINE: lines,
            HOLD: hold,
            KICKS: rules,
            DROP: half_turns or None,
        }
        options = options.without({name for name, flag in flags.items() if flag is not None})
        if lines is not None:
            options = replace(options, lines=lines)
        if hold is not None:
            options = replace(options, holds=hold)
        if queue is not None:
            diagram = replace(diagram, hold="", queue=queue)
        rule_set = RULE_SETS[RULES.validate(rules or RULES.default)]
        height = LINES if options.lines is None else options.lines
        query = PerfectClearQuery.of(rule_set, replace(diagram, options=options), height)
    if options.without_effect:
        complain(f"ignored, as no count depends on it: {', '.join(options.without_effect)}")
    found = _run_with_progress(query.count_all(half_turns=half_turns))
    solved = found.solved.bit_count()
    total = len(query.pattern.queues())
    solution = fumen.encode(query.pages(found.solution, found.queue)) if found.solution else None
    if as_json:
        counts = {"solved": solved} if found.is_complete else {"solved": None, "at_least": solved}
        click.echo(json.dumps({**counts, "total": total, "solution": solution}))
        return
    click.echo(query.summary(solved, total, is_complete=found.is_complete))
    if solution:
        click.echo(f"For {found.queue}: {solution}")
    if followed := _options_followed(options, lines, hold):
        click.echo(f"The fumen's comment asks for {followed}.")


def _options_followed(options: FinderOptions, lines: int | None, hold: bool | None) -> str:
    """Say what the comment has changed from the usual, and no flag has overruled."""
    followed = []
    if lines is None and options.lines is not None and options.lines != LINES:
        followed.append(plural(options.lines, "line"))
    if hold is None and not options.holds:
        followed.append("no hold")
    return " and ".join(followed)


def _run_with_progress(running: Search[SolverResult]) -> SolverResult:
    with click.progressbar(
        length=_PROGRESS_STEPS,
        label="Solving",
        hidden=not sys.stderr.isatty(),
        file=sys.stderr,
        show_eta=False,
    ) as bar:
        try:
            while True:
                bar.update(max(0, int(next(running) * _PROGRESS_STEPS) - bar.pos))
        except StopIteration as stop:
            bar.update(_PROGRESS_STEPS - bar.pos)
            found: SolverResult = stop.value
            return found
