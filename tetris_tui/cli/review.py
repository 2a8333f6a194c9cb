"""`tetris-tui replay --review`."""

import json
import sys

import click

from tetris_tui.cli.common import only_ascii, refusing, with_progress
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.board import EMPTY
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Piece
from tetris_tui.formats.imported import Watchable
from tetris_tui.formats.text import clock_text
from tetris_tui.rules.plural import plural
from tetris_tui.terminal.abilities import Abilities
from tetris_tui.terminal.ansi import cells_of
from tetris_tui.training.review import Verdict, costliest, judge
from tetris_tui.training.reviewing import check_reviewable
from tetris_tui.ui.plot import Series, plot


def print_review(replay: Watchable, as_json: bool) -> None:
    with refusing():
        check_reviewable(replay)
    mode, turns = replay.setup.mode, list(replay.turns())
    verdicts = [judge(*turn, mode) for turn in with_progress(turns, len(turns), "Reviewing")]
    worths = [round(verdict.worth, 2) for verdict in verdicts]
    games = {after.tally.pieces: before for before, after in turns}
    worst = [(verdict, games[verdict.number]) for verdict in costliest(verdicts)]
    if as_json:
        listed = [_as_json(*pair) for pair in worst]
        click.echo(json.dumps({"mode": mode, "worth": worths, "costliest": listed}))
        return

    whose = f", as played by {replay.tracks[0].name}" * (len(replay.tracks) > 1)
    unicode = Abilities.here().unicode and not only_ascii() and "utf" in sys.stdout.encoding.lower()
    click.echo(f"The position's worth over {plural(len(worths), 'piece')} of {mode}{whose}:")
    for spans in plot(Series(curve=worths), 78, 9):
        click.echo("".join(cells_of("".join(text for text, _ in spans), unicode)).rstrip())
    if not worst:
        click.echo("\nNothing to fault.")
    for verdict, game in worst:
        when = f"Piece {verdict.number} at {clock_text(verdict.at)}"
        click.echo(f"\n{when}, cost {verdict.cost:.1f}: {verdict.reason}\n  played       better")
        top = max(y for piece in (verdict.played, verdict.better) for _, y in piece.cells)
        for y in reversed(range(max(top + 1, len(game.board.rows)))):
            click.echo(f"  {_row(game, verdict.played, y)}   {_row(game, verdict.better, y)}")


def _row(game: Game, piece: Piece, y: int) -> str:
    return "".join(
        piece.kind if (x, y) in piece.cells else EMPTY if game.board.is_free(x, y) else "#"
        for x in range(game.board.width)
    )


def _as_json(verdict: Verdict, game: Game) -> dict[str, object]:
    return {
        "piece": verdict.number,
        "seconds": verdict.at / SECOND,
        "cost": round(verdict.cost, 2),
        "reason": verdict.reason,
        "board": game.board.rows[::-1],
        "played": {"kind": verdict.played.kind, "cells": sorted(verdict.played.cells)},
        "better": {"kind": verdict.better.kind, "cells": sorted(verdict.better.cells)},
    }
