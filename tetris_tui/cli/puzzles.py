"""`tetris-tui puzzles`: deal puzzles, or print the mid-game puzzle of a seed."""

import json

import click

from tetris_tui.cli import play
from tetris_tui.cli.common import refusing, rules_option
from tetris_tui.rules.modes import DOWNSTACK, PUZZLE_PIECES, PUZZLES, T_SPIN
from tetris_tui.rules.setup import Setup


@click.command("puzzles")
@click.option(
    "--kind",
    type=click.Choice([T_SPIN.name, DOWNSTACK.name], case_sensitive=False),
    help="Deal mid-game puzzles of this kind instead.",
)
@click.option("--seed", type=int, help="Begin with this puzzle, which is the same for everyone.")
@click.option(
    "--pieces",
    type=click.IntRange(PUZZLE_PIECES.low, PUZZLE_PIECES.high),
    help="The pieces to place. A seed has its own number.",
)
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Print the puzzle and its solution.")
@click.pass_context
def command(
    context: click.Context,
    kind: str | None,
    seed: int | None,
    pieces: int | None,
    rules: str | None,
    as_json: bool,
) -> None:
    """Solve puzzles made from your own mistakes, or from a seed.

    If none of your own is due they come from a bot's games, under --rules.
    """
    if kind is None and (as_json or seed is not None or pieces is not None):
        raise click.UsageError("--seed, --pieces and --json need --kind tspin or --kind downstack")
    mode = kind or PUZZLES.name
    if not as_json:
        context.invoke(play.command, mode=mode, seed=seed, pieces=pieces, rules=rules)
        return
    with refusing():
        setup = Setup.of(mode, seed, {"pieces": pieces, "rules": rules})
    click.echo(json.dumps(_puzzle_as_json(setup), indent=2))


def _puzzle_as_json(setup: Setup) -> dict[str, object]:
    from tetris_tui.search.progress import finish
    from tetris_tui.training.midgame.making import length_of, make_puzzle

    pieces = setup.option("pieces") or length_of(setup.seed)
    puzzle = finish(make_puzzle(setup.mode, setup.option("rules"), setup.seed, pieces))
    board, hold, queue = puzzle.position
    return {
        "kind": setup.mode,
        "seed": setup.seed,
        "rules": puzzle.rules,
        "board": board.rows[::-1],
        "hold": hold,
        "queue": queue,
        "incoming": puzzle.incoming,
        "goal": puzzle.describe(),
        "solution": [key.name for move in puzzle.guide() for key in move.keys],
    }
