"""`tetris-tui scores`: print the player's best games, or all of them as JSON."""

import json
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from sqlite3 import Connection

import click

from tetris_tui.cli.common import ask_records, refusing, with_progress
from tetris_tui.engine.actions import SECOND
from tetris_tui.formats.figures import Figures
from tetris_tui.formats.text import clock_text, per_second
from tetris_tui.rules.modes import MODES, mode_named
from tetris_tui.rules.options import from_text
from tetris_tui.rules.plural import plural
from tetris_tui.storage import measures, records, replays
from tetris_tui.storage.games import finished
from tetris_tui.storage.records import Record
from tetris_tui.training.meter import measure
from tetris_tui.ui.text.wording import date_text, result_text, table_name

_UNRANKED_SHOWN = 5
_BATCH_SIZE = 100
"""Games measured for each write, since a write checks the whole file and waits for the disk."""
_RATIOS = (
    "pieces_a_second",
    "keys_a_piece",
    "finesse",
    "points_a_piece",
    "attack_a_minute",
    "attack_a_piece",
    "vs_score",
    "tetris_rate",
)
_COUNTS = ("keys", "holds", "faults", "best_back_to_back", "longest_drought", "transition")


@click.command("scores")
@click.argument("mode", required=False)
@click.option("--json", "as_json", is_flag=True, help="List every kept game, oldest first.")
def command(mode: str | None, as_json: bool) -> None:
    """Print your top tens, for one mode or for all."""
    with refusing():
        name = None if mode is None else mode_named(mode).name
    games = ask_records(lambda db, owner: finished(db, owner, name))
    if as_json:
        click.echo(
            json.dumps([_record_as_json(game) for game in _add_missing_figures(games)], indent=2)
        )
        return
    tables = defaultdict(list)
    for game in sorted(games, key=lambda game: list(MODES).index(game.mode)):
        tables[game.mode, game.category].append(game)
    texts = [
        _format_table(table_name(*table), table_games) for table, table_games in tables.items()
    ]
    click.echo("\n\n".join(texts) or "No games yet.")


def _format_table(title: str, games: list[Record]) -> str:
    ranked = [game for game in games if game.merit is not None]
    ranked.sort(key=lambda game: game.merit or 0, reverse=True)
    unranked = [game for game in games if game.merit is None][-_UNRANKED_SHOWN:]
    played = clock_text(sum(game.result.time for game in games))
    return "\n".join(
        [
            f"{title}: {plural(len(games), 'game')}, {played} played",
            f"{'#':>3}{'Result':>12}{'Lines':>7}{'Time':>9}{'PPS':>7}  {'Date':<10}{'Replay':>8}",
            *(_format_row(str(place), game) for place, game in enumerate(ranked[: records.TOP], 1)),
            *(_format_row("-", game) + "  not ranked" for game in unranked),
        ]
    )


def _format_row(place: str, game: Record) -> str:
    result = game.result
    return (
        f"{place:>3}{result_text(game):>12}{result.lines:>7}"
        f"{clock_text(result.time):>9}{per_second(result.pieces, result.time):>7.2f}"
        f"  {date_text(game.played_at)}{game.id:>8}"
    )


def _add_missing_figures(games: list[Record]) -> list[Record]:
    """Measure an earlier release's games, and store their figures if that is possible."""
    waiting = sorted(set(ask_records(measures.unmeasured_games)) & {game.id for game in games})
    batches = [waiting[at : at + _BATCH_SIZE] for at in range(0, len(waiting), _BATCH_SIZE)]
    found: dict[int, measures.Measured | None] = {}
    for game_ids in with_progress(batches, len(batches), "Measuring") if batches else ():
        found |= _measure_and_store(game_ids)
    return [measures.with_measures(game, found.get(game.id)) for game in games]


def _measure_and_store(game_ids: list[int]) -> dict[int, measures.Measured | None]:
    def read_texts(db: Connection, owner: str) -> dict[int, str | None]:
        return {game_id: replays.find_text(db, owner, game_id) for game_id in game_ids}

    def store(db: Connection, owner: str) -> None:
        for game_id, measured in found.items():
            measures.store(db, owner, game_id, measured)

    texts = ask_records(read_texts)
    found = {game_id: measures.measure_text(text, measure) for game_id, text in texts.items()}
    with suppress(click.ClickException):
        ask_records(store, writes=True)
    return found


def _figures_as_json(figures: Figures | None, kinds: str) -> dict[str, object] | None:
    if figures is None:
        return None
    counts = figures.counts
    ratios = {name: getattr(figures, name) for name in _RATIOS}
    return {
        **{name: None if ratio is None else round(ratio, 3) for name, ratio in ratios.items()},
        **{name: getattr(figures, name) for name in ("sent", "received", "best_combo", "burned")},
        **{name: getattr(counts, name) for name in _COUNTS},
        "piece_counts": dict(zip(kinds, counts.kinds, strict=False)),
        "splits": [split / SECOND for split in counts.splits],
    }


def _record_as_json(game: Record) -> dict[str, object]:
    result = game.result
    return {
        "id": game.id,
        "name": game.name,
        "mode": game.mode,
        "options": from_text(game.category),
        "played_at": datetime.fromtimestamp(game.played_at, UTC).isoformat(),
        "outcome": result.outcome,
        "score": result.score,
        "lines": result.lines,
        "pieces": result.pieces,
        "attack": result.attack,
        "seconds": result.time / SECOND,
        "ranked": game.merit is not None,
        "figures": _figures_as_json(game.figures, _kinds(game.mode)),
    }


@cache
def _kinds(mode: str) -> str:
    return MODES[mode].start(MODES[mode].defaults).rules.kinds
