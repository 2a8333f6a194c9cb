"""`tetris-tui bot`."""

import json
import time
from typing import TYPE_CHECKING

import click

from tetris_tui.cli.common import refusing, run_app, with_progress
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Outcome
from tetris_tui.engine.reducer import reduce
from tetris_tui.rules.options import in_range
from tetris_tui.rules.plural import plural
from tetris_tui.rules.setup import Setup

if TYPE_CHECKING:
    from tetris_tui.ui.messages import Navigate

_PIECES = 1000
_MAX_PIECES = 10_000_000


@click.command("bot")
@click.option("--level", default=10, show_default=True, help="Its strength, from 1 to 10.")
@click.option("--seed", type=int, help="Fix the pieces, and so the whole game.")
@click.option("--pieces", type=int, help=f"Stop after this many ({_PIECES} when headless).")
@click.option("--headless", is_flag=True, help="Play at full speed, with no screen.")
@click.option("--json", "as_json", is_flag=True, help="Play headless, and print JSON.")
def command(
    level: int, seed: int | None, pieces: int | None, headless: bool, as_json: bool
) -> None:
    """Watch the bot play alone, under the versus rules."""
    with refusing():
        setup = Setup.of("versus", seed, {"level": level})
        if pieces is not None:
            in_range("pieces", pieces, 1, _MAX_PIECES)
    if headless or as_json:
        return _play_headless(setup, pieces or _PIECES, as_json)

    def opening() -> "Navigate":
        from tetris_tui.ui.messages import Go

        return Go("bot", {"setup": setup, "pieces": pieces})

    return run_app(opening)


def _play_headless(setup: Setup, pieces: int, as_json: bool) -> None:
    from tetris_tui.bot.planner import plan

    game, level, started = setup.start(), setup.option("level"), time.perf_counter()
    for _ in with_progress(range(pieces), pieces, "Playing"):
        if game.is_over:
            break
        for at, action in plan(game, level):
            game = reduce(game, action, at)
    seconds, tally = round(time.perf_counter() - started, 3), game.tally
    topped_out = game.outcome is Outcome.TOPPED_OUT
    if as_json:
        result = {
            "level": level,
            "seed": setup.seed,
            "pieces": tally.pieces,
            "lines": game.lines,
            "score": game.score,
            "attack": tally.attack,
            "clears": dict(tally.clears),
            "topped_out": topped_out,
            "seconds": seconds,
            "game_seconds": game.now / SECOND,
        }
        click.echo(json.dumps(result))
    else:
        click.echo(
            f"Level {level}, seed {setup.seed}: {plural(tally.pieces, 'piece')}, "
            f"{plural(game.lines, 'line')}, attack {tally.attack} "
            f"({tally.attack / max(1, tally.pieces):.2f} a piece), in {seconds:.1f} s"
            + ("; topped out" if topped_out else "")
        )
