"""`tetris-tui bot --headless`."""

import json
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial

import click

from tetris_tui.bot.duel import duel
from tetris_tui.bot.levels import pace_of
from tetris_tui.bot.planner import plan
from tetris_tui.bot.tbp.client import Forfeit, TbpClient
from tetris_tui.bot.timing import TimedKeys
from tetris_tui.cli.common import complain, with_progress
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Game
from tetris_tui.formats.text import label
from tetris_tui.rules.plural import plural
from tetris_tui.rules.setup import Setup


def play(setup: Setup, pieces: int, opponent: tuple[str, ...], as_json: bool) -> None:
    """Alone, or for one round against an outside bot at the same pace."""
    level, started = setup.option("level"), time.perf_counter()
    bots: list[Callable[[Game], TimedKeys]] = [partial(plan, level=level, pps=setup.option("pps"))]
    for name in ("SIGTERM", "SIGHUP"):  # which would otherwise leave the opponent running
        if number := getattr(signal, name, None):
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    with closing(TbpClient(opponent, is_bagged=True)) as outsider:
        bots += [partial(outsider.plan, pace=pace_of(setup))] * bool(opponent)
        (game, *others), forfeit = _played(setup, bots, pieces)
    seconds, name = round(time.perf_counter() - started, 3), label(outsider.name)
    result = {"level": level, "seed": setup.seed, **_figures(game)}
    result |= {"seconds": seconds, "game_seconds": game.now / SECOND}
    lines = [f"Level {level}, seed {setup.seed}: {_words(game, f', in {seconds:.1f} s')}"]
    for other in others:
        winner = "bot" if forfeit or other.is_over else "opponent" if game.is_over else None
        result["opponent"] = {"name": name, **_figures(other), "forfeit": forfeit or None}
        result["winner"] = winner
        verdicts = {"bot": f"Level {level} wins.", "opponent": f"{name} wins."}
        lines += [f"{name}: {_words(other)}", verdicts.get(winner or "", "Neither topped out.")]
    if forfeit:
        complain(forfeit)
    click.echo(json.dumps(result) if as_json else "\n".join(lines))


def _played(
    setup: Setup, bots: list[Callable[[Game], TimedKeys]], pieces: int
) -> tuple[tuple[Game, ...], str]:
    """The games at the end, and why the opponent forfeited, if it did."""
    games = (setup.start(),) * len(bots)
    steps = duel(games[0], bots)
    try:
        for count in with_progress(range(pieces), pieces, "Playing"):
            while games[0].tally.pieces <= count:
                games = next(steps)
    except StopIteration:
        pass
    except Forfeit as forfeit:
        return games, str(forfeit)
    return games, ""


def _figures(game: Game) -> dict[str, object]:
    return {
        "pieces": game.tally.pieces,
        "lines": game.lines,
        "score": game.score,
        "attack": game.tally.attack,
        "clears": dict(game.tally.clears),
        "topped_out": game.is_over,
    }


def _words(game: Game, more: str = "") -> str:
    tally = game.tally
    return (
        f"{plural(tally.pieces, 'piece')}, {plural(game.lines, 'line')}, attack {tally.attack} "
        f"({tally.attack / max(1, tally.pieces):.2f} a piece){more}" + "; topped out" * game.is_over
    )
