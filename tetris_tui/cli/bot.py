"""`tetris-tui bot`: watch the bot, run it headless, or offer it to another front end."""

from typing import TYPE_CHECKING

import click

from tetris_tui.bot.levels import get_level
from tetris_tui.cli.common import (
    opponent_option,
    pps_option,
    refusing,
    rules_option,
    run_app,
)
from tetris_tui.cli.custom_flags import custom_flags, refuse_for_outside_bot, with_set
from tetris_tui.rules.custom import GOAL_OPTIONS, RULE_OPTIONS
from tetris_tui.rules.options import in_range
from tetris_tui.rules.setup import Setup

if TYPE_CHECKING:
    from tetris_tui.ui.messages import Navigate

_HEADLESS_PIECES = 1000
_MAX_PIECES = 10_000_000


@click.command("bot")
@click.option("--level", default=10, show_default=True, help="Its strength, from 1 to 10.")
@pps_option
@click.option(
    "--nodes", type=int, help="How many boards to weigh for each piece. Else the level's."
)
@rules_option
@click.option("--seed", type=int, help="Fix the pieces, and so the whole game.")
@click.option(
    "--pieces", type=int, help=f"Stop after this many ({_HEADLESS_PIECES} when headless)."
)
@click.option("--headless", is_flag=True, help="Play at full speed, with no screen.")
@click.option("--json", "as_json", is_flag=True, help="Play headless, and print JSON.")
@opponent_option
@click.option("--tbp", is_flag=True, help="Speak the Tetris Bot Protocol on standard input/output.")
@custom_flags(RULE_OPTIONS)
def command(
    seed: int | None,
    pieces: int | None,
    nodes: int | None,
    headless: bool,
    as_json: bool,
    opponent: tuple[str, ...],
    tbp: bool,
    chosen_set: str | None,
    **options: object,
) -> None:
    """Watch the bot play alone, under the versus rules."""
    with refusing():
        no_goal = {option.name: 0 for option in GOAL_OPTIONS}  # a set's goal needs an opponent
        setup = Setup.of("versus", seed, with_set("versus", chosen_set, options | no_goal))
        if tbp or opponent:
            refuse_for_outside_bot(dict(setup.options))
        if pieces is not None:
            in_range("pieces", pieces, 1, _MAX_PIECES)
        get_level(setup.option("level"), nodes)  # bad nodes are refused before anything starts
    if tbp:
        if headless or as_json or opponent or pieces or seed is not None or options["pps"]:
            raise click.UsageError("--tbp goes only with --level, --nodes and --rules")
        from tetris_tui.cli.tbp import serve

        return serve(setup, nodes)
    if headless or as_json:
        from tetris_tui.cli.headless import play

        return play(setup, pieces or _HEADLESS_PIECES, opponent, as_json, nodes)
    if opponent:
        raise click.UsageError("--opponent goes with --headless, or with `play versus`")

    def opening() -> "Navigate":
        from tetris_tui.ui.destinations import ToBot
        from tetris_tui.ui.messages import Go

        return Go(ToBot(setup, pieces, nodes))

    return run_app(opening)
