"""`tetris-tui replay --verify`, for another game's file."""

import json

import click

from tetris_tui.cli.common import with_progress
from tetris_tui.engine.board import GARBAGE, GREY
from tetris_tui.formats.imported import Rounds
from tetris_tui.formats.work_limit import WorkLimit
from tetris_tui.rules.plural import plural


def verify_rounds(
    rounds: Rounds, round_number: int | None, player: int | None, as_json: bool, limit: WorkLimit
) -> None:
    """Every round and player, unless one is named."""
    chosen = [
        (number, seat, each)
        for number, each in enumerate(rounds, 1)
        for seat in range(1, len(each.tracks) + 1)
        if round_number in (None, number) and player in (None, seat)
    ]
    listed, lines, faults = [], [], []
    for number, seat, each in with_progress(chosen, len(chosen), "Verifying"):
        stream = each.tracks[seat - 1]
        game, _, _, differences = stream.run(False, limit)
        attack = game.tally.attack if len(each.tracks) > 1 else 0
        rows = game.board.rows[: game.board.height]
        listed.append(
            {
                "round": number,
                "player": seat,
                "name": stream.name,
                "pieces": game.tally.pieces,
                "lines": game.lines,
                "attack": attack,
                "board": [row.replace(GARBAGE, GREY) for row in reversed(rows)],
                "matches": None if differences is None else not differences,
            }
        )
        who = f"round {number}, player {seat} ({stream.name})"
        verdict = "DIFFERS" if differences else "matches"
        lines.append(
            f"R{who[1:]}: {plural(game.tally.pieces, 'piece')}, {plural(game.lines, 'line')}, "
            f"attack {attack}; "
            + (f"{each.source} records none to check" if differences is None else verdict)
        )
        if differences:
            faults.append(f"{who} gives {'; '.join(differences[:3])}")
    click.echo(json.dumps(listed) if as_json else "\n".join(lines))
    if faults:
        more = f" (and {len(faults) - 1} more)" * (len(faults) > 1)
        raise click.ClickException(
            f"our simulation differs from the file's own figures: {faults[0]}{more}"
        )
