"""`tetris-tui bot --headless`: let the bot play at full speed, and print how it did."""

import json
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial

import click

from tetris_tui.bot.duel import duel
from tetris_tui.bot.levels import bot_pace
from tetris_tui.bot.planner import plan
from tetris_tui.bot.tbp.client import Forfeit, TbpClient
from tetris_tui.bot.timing import TimedKeys
from tetris_tui.cli.common import with_progress
from tetris_tui.cli.output import complain
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.game import Game
from tetris_tui.formats.text import label
from tetris_tui.rules.plural import plural
from tetris_tui.rules.setup import Setup


def play(
    setup: Setup, pieces: int, opponent: tuple[str, ...], as_json: bool, nodes: int | None
) -> None:
    """Let the bot play alone, or for one round against an outside bot at the same pace."""
    level = setup.option("level")
    started = time.perf_counter()
    our_bot = partial(plan, level=level, pps=setup.option("pps"), nodes=nodes)
    bots: list[Callable[[Game], TimedKeys]] = [our_bot]
    _exit_cleanly_on_signals()
    with closing(TbpClient(opponent, is_bagged=True)) as client:
        if opponent:
            bots.append(partial(client.plan, pace=bot_pace(setup)))
        games, forfeit = _play_out(setup, bots, pieces)
    seconds = round(time.perf_counter() - started, 3)

    game = games[0]
    result = {"level": level, "seed": setup.seed, **_figures_as_json(game)}
    result |= {"seconds": seconds, "game_seconds": game.now / SECOND}
    lines = [f"Level {level}, seed {setup.seed}: {_describe(game, f', in {seconds:.1f} s')}"]
    if opponent:
        other = games[1]
        name = label(client.name)
        if forfeit or other.is_over:
            winner, verdict = "bot", f"Level {level} wins."
        elif game.is_over:
            winner, verdict = "opponent", f"{name} wins."
        else:
            winner, verdict = None, "Neither topped out."
        result["opponent"] = {"name": name, **_figures_as_json(other), "forfeit": forfeit or None}
        result["winner"] = winner
        lines += [f"{name}: {_describe(other)}", verdict]
    if forfeit:
        complain(forfeit)
    click.echo(json.dumps(result) if as_json else "\n".join(lines))


def _exit_cleanly_on_signals() -> None:
    """Turn the signals that end a program into an exit, so that the opponent is ended too."""
    for name in ("SIGTERM", "SIGHUP"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda number, _: sys.exit(128 + number))


def _play_out(
    setup: Setup, bots: list[Callable[[Game], TimedKeys]], pieces: int
) -> tuple[tuple[Game, ...], str]:
    """Play up to this many pieces. Return the games, and why the opponent forfeited, if it did."""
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


def _figures_as_json(game: Game) -> dict[str, object]:
    return {
        "pieces": game.tally.pieces,
        "lines": game.lines,
        "score": game.score,
        "attack": game.tally.attack,
        "clears": dict(game.tally.clears),
        "topped_out": game.is_over,
    }


def _describe(game: Game, time_taken: str = "") -> str:
    tally = game.tally
    ending = "; topped out" if game.is_over else ""
    return (
        f"{plural(tally.pieces, 'piece')}, {plural(game.lines, 'line')}, attack {tally.attack} "
        f"({tally.attack / max(1, tally.pieces):.2f} a piece){time_taken}{ending}"
    )
