"""`tetris-tui puzzles`: a short way to say `tetris-tui play puzzles`."""

import click

from tetris_tui.cli import play
from tetris_tui.cli.common import rules_option


@click.command("puzzles")
@rules_option
@click.pass_context
def command(context: click.Context, rules: str | None) -> None:
    """Solve puzzles made from your own mistakes.

    If none is due they come from a bot's games, under --rules.
    """
    context.invoke(play.command, mode="puzzles", rules=rules)
