"""`tetris-tui scores`."""

import json
from collections import defaultdict
from datetime import UTC, datetime

import click

from tetris_tui.cli.common import ask_records, refusing
from tetris_tui.engine.actions import SECOND
from tetris_tui.formats.text import clock_text, per_second
from tetris_tui.rules.modes import MODES, mode_named
from tetris_tui.rules.plural import plural
from tetris_tui.storage import records
from tetris_tui.storage.records import Record
from tetris_tui.ui.wording import date_text, result_text, table_name

_UNRANKED_SHOWN = 5


@click.command("scores")
@click.argument("mode", required=False)
@click.option("--json", "as_json", is_flag=True, help="List every kept game, oldest first.")
def command(mode: str | None, as_json: bool) -> None:
    """Print your top tens, for one mode or for all."""
    with refusing():
        name = None if mode is None else mode_named(mode).name
    games = ask_records(lambda db, owner: records.finished(db, owner, name))
    if as_json:
        click.echo(json.dumps([_as_json(game) for game in games], indent=2))
        return
    tables = defaultdict(list)
    for game in sorted(games, key=lambda game: list(MODES).index(game.mode)):
        tables[game.mode, game.category].append(game)
    sheets = [_sheet(table_name(*table), its) for table, its in tables.items()]
    click.echo("\n\n".join(sheets) or "No games yet.")


def _sheet(title: str, games: list[Record]) -> str:
    ranked = sorted((it for it in games if it.merit is not None), key=lambda it: -(it.merit or 0))
    unranked = [game for game in games if game.merit is None][-_UNRANKED_SHOWN:]
    played = clock_text(sum(game.result.time for game in games))
    return "\n".join(
        [
            f"{title}: {plural(len(games), 'game')}, {played} played",
            f"{'#':>3}{'Result':>12}{'Lines':>7}{'Time':>9}{'PPS':>7}  {'Date':<10}{'Replay':>8}",
            *(_row(str(place), game) for place, game in enumerate(ranked[: records.TOP], 1)),
            *(_row("-", game) + "  not ranked" for game in unranked),
        ]
    )


def _row(place: str, game: Record) -> str:
    result = game.result
    return (
        f"{place:>3}{result_text(game.mode, result):>12}{result.lines:>7}"
        f"{clock_text(result.time):>9}{per_second(result.pieces, result.time):>7.2f}"
        f"  {date_text(game.played_at)}{game.id:>8}"
    )


def _as_json(game: Record) -> dict[str, object]:
    result, pairs = game.result, (pair.partition("=") for pair in game.category.split())
    return {
        "id": game.id,
        "name": game.name,
        "mode": game.mode,
        "options": {name: int(value) for name, _, value in pairs if value},
        "played_at": datetime.fromtimestamp(game.played_at, UTC).isoformat(),
        "outcome": result.outcome,
        "score": result.score,
        "lines": result.lines,
        "pieces": result.pieces,
        "attack": result.attack,
        "seconds": result.time / SECOND,
        "ranked": game.merit is not None,
    }
