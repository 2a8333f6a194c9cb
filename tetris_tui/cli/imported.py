"""`tetris-tui replay --verify`, for another game's file."""

import json

import click

from tetris_tui.cli.common import with_progress
from tetris_tui.engine.board import GARBAGE, GREY
from tetris_tui.formats.imported import Rounds
from tetris_tui.formats.work_limit import WorkLimit
from tetris_tui.rules.plural import plural


def verify_rounds(
    rounds: Rounds,
    round_number: int | None,
    player: int | str | None,
    as_json: bool,
    limit: WorkLimit,
) -> None:
    """Simulate every round and player, unless one is named, and compare with the file's figures."""
    chosen = [
        (number, seat, played)
        for number, played in enumerate(rounds, 1)
        for seat in range(1, len(played.tracks) + 1)
        if round_number in (None, number) and player in (None, seat, played.tracks[seat - 1].name)
    ]
    listed, lines, faults = [], [], []
    for number, seat, played in with_progress(chosen, len(chosen), "Verifying"):
        track = played.tracks[seat - 1]
        simulation = track.run(keeps_steps=False, limit=limit)
        game, differences = simulation.final, simulation.differences
        attack = game.tally.attack if len(played.tracks) > 1 else 0
        rows = game.board.rows[: game.board.height]
        listed.append(
            {
                "round": number,
                "player": seat,
                "name": track.name,
                "pieces": game.tally.pieces,
                "lines": game.lines,
                "attack": attack,
                "board": [row.replace(GARBAGE, GREY) for row in reversed(rows)],
                "matches": None if differences is None else not differences,
            }
        )
        who = f"{number}, player {seat} ({track.name})"
        if differences is None:
            verdict = f"{played.source} records none to check"
        elif differences:
            verdict = "DIFFERS"
            faults.append(f"round {who} gives {'; '.join(differences[:3])}")
        else:
            verdict = "matches"
        lines.append(
            f"Round {who}: {plural(game.tally.pieces, 'piece')}, {plural(game.lines, 'line')}, "
            f"attack {attack}; {verdict}"
        )
    click.echo(json.dumps(listed) if as_json else "\n".join(lines))
    if faults:
        more = f" (and {len(faults) - 1} more)" if len(faults) > 1 else ""
        raise click.ClickException(
            f"our simulation differs from the file's own figures: {faults[0]}{more}"
        )
