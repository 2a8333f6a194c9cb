"""`tetris-tui solve`."""

import json
import sys
from dataclasses import replace

import click

from tetris_tui.bot.searches import Search
from tetris_tui.cli.common import refusing, rules_option
from tetris_tui.cli.fumen import fumen_text
from tetris_tui.formats import fumen
from tetris_tui.formats.diagram import Bookmark
from tetris_tui.rules.modes import RULES
from tetris_tui.rules.options import in_range
from tetris_tui.rules.starts import RULE_SETS
from tetris_tui.training.perfect_clears import LINES, MAX_LINES, Question
from tetris_tui.training.solver.search import Findings

_BAR = 1000


@click.command("solve")
@click.argument("text", metavar="FUMEN", nargs=-1, required=True)
@click.option("--queue", metavar="PATTERN", help="Such as TSZI, *p7 or I,*p4. Else the fumen's.")
@click.option("--lines", default=LINES, show_default=True, help="The rows to clear.")
@click.option("--no-hold", is_flag=True, help="Play the pieces in their order.")
@click.option("--half-turns", is_flag=True, help="Allow the 180 key.")
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    text: tuple[str, ...],
    queue: str | None,
    lines: int,
    no_hold: bool,
    half_turns: bool,
    rules: str | None,
    as_json: bool,
) -> None:
    """Count the queues that make a perfect clear.

    FUMEN is the board, or - to read it from standard input.
    """
    with refusing():
        diagram = Bookmark.at(fumen_text(text)).diagram
        diagram = diagram if queue is None else replace(diagram, hold="", queue=queue)
        rule_set = RULE_SETS[RULES.checked(rules or RULES.default)]
        question = Question.of(rule_set, diagram, in_range("lines", lines, 1, MAX_LINES))
    found = _with_progress(question.counted(holds=not no_hold, half_turns=half_turns))
    solved, total = found.solved.bit_count(), question.pattern.total
    solution = found.solution and fumen.encode(question.pages(found.solution, found.queue))
    if as_json:
        counts = {"solved": solved} if found.is_complete else {"solved": None, "at_least": solved}
        click.echo(json.dumps({**counts, "total": total, "solution": solution}))
        return
    click.echo(question.summary(found))
    if solution:
        click.echo(f"For {found.queue}: {solution}")


def _with_progress(running: Search[Findings]) -> Findings:
    with click.progressbar(
        length=_BAR,
        label="Solving",
        hidden=not sys.stderr.isatty(),
        file=sys.stderr,
        show_eta=False,
    ) as bar:
        try:
            while True:
                bar.update(max(0, int(next(running) * _BAR) - bar.pos))
        except StopIteration as stop:
            bar.update(_BAR - bar.pos)
            found: Findings = stop.value
            return found
