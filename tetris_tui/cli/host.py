"""`tetris-tui host`: looking after a server, while it runs or not."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

import click

from tetris_tui.cli.common import data_dir_option, refusing
from tetris_tui.cli.output import complain
from tetris_tui.formats.text import printable
from tetris_tui.online.addresses import GUESTS_AT, guests_at
from tetris_tui.rules.modes import MODES, mode_named
from tetris_tui.storage import accounts, bests, games, hosting, leaderboards
from tetris_tui.storage.database import Database, StorageError
from tetris_tui.storage.places import DATABASE_NAME
from tetris_tui.ui.text.wording import date_text, result_text, table_name

T = TypeVar("T")


@click.group("host", no_args_is_help=False)
def command() -> None:
    """Look after a server, even while it runs."""


@command.command()
@data_dir_option
def players(data_dir: Path) -> None:
    """List the accounts, and who is here."""
    listed = _query_database(data_dir, hosting.list_players)
    for player in listed:
        if player.is_banned:
            state = "banned"
        elif player.addresses:
            state = " ".join(("here", *player.addresses))
        else:
            state = ""
        keys = " ".join(player.keys) or "(a guest)"
        click.echo(printable(f"{player.name:<17}{player.games:>6} games  {keys}  {state}").rstrip())
    if not listed:
        click.echo("Nobody has played here yet.")


@command.command()
@click.argument("who", metavar="NAME|FINGERPRINT")
@data_dir_option
def ban(who: str, data_dir: Path) -> None:
    """Send a player away, and keep out all their keys, or all guests from a guest's address."""
    banned = _query_database(data_dir, lambda db: _find_account(db, who))
    _query_database(data_dir, lambda db: hosting.ban(db, banned), writes=True)
    click.echo(f"Banned {printable(who)}.")
    if banned.startswith(GUESTS_AT):
        click.echo(printable(f"No guest can come from that address until `host unban {banned}`."))


@command.command()
@click.argument("who", metavar="NAME|FINGERPRINT")
@data_dir_option
def unban(who: str, data_dir: Path) -> None:
    """Let a banned player in again."""
    _query_database(data_dir, lambda db: hosting.unban(db, _find_account(db, who)), writes=True)
    click.echo(f"{printable(who)} is not banned.")


@command.command()
@click.argument("mode", required=False)
@data_dir_option
def scores(mode: str | None, data_dir: Path) -> None:
    """Print the leaderboards, with each game's ID."""
    with refusing():
        modes = list(MODES) if mode is None else [mode_named(mode).name]
    click.echo(
        "\n".join(_query_database(data_dir, partial(_format_leaderboards, modes)))
        or "No scores yet."
    )


@command.command("remove-score")
@click.argument("game", metavar="ID", type=click.IntRange(1, 2**62))
@data_dir_option
def remove_score(game: int, data_dir: Path) -> None:
    """Take a game off the leaderboards. Its player keeps it."""
    if not _query_database(data_dir, lambda db: bests.remove_game(db, game), writes=True):
        raise click.UsageError(f"no ranked game has the ID {game}; `host scores` lists them")
    click.echo(f"Game {game} is off the leaderboards: {_describe_game(data_dir, game)}.")
    click.echo(f"`host restore-score {game}` puts it back.")


@command.command("restore-score")
@click.argument("game", metavar="ID", type=click.IntRange(1, 2**62))
@data_dir_option
def restore_score(game: int, data_dir: Path) -> None:
    """Put a removed game back on the leaderboards."""
    if not _query_database(data_dir, lambda db: bests.restore_game(db, game), writes=True):
        raise click.UsageError(f"no game with the ID {game} has been removed")
    click.echo(f"Game {game} counts again: {_describe_game(data_dir, game)}.")


def _describe_game(folder: Path, game_id: int) -> str:
    (game,) = _query_database(folder, lambda db: games.select(db, "WHERE id = ?", game_id))
    table = table_name(game.mode, game.category)
    return printable(f"{game.name}, {table}, {result_text(game)}, {date_text(game.played_at)}")


def _query_database(folder: Path, work: Callable[[Connection], T], *, writes: bool = False) -> T:
    if not (path := folder / DATABASE_NAME).is_file():
        raise click.ClickException(f"there is no server's database in {folder}; see --data-dir")
    database = Database(path, complain)
    try:
        return (database.write if writes else database.read)(work)
    except StorageError as error:
        raise click.ClickException(str(error)) from None


def _find_account(db: Connection, who: str) -> str:
    if re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}", who):
        return account.id if (account := accounts.find(db, who)) else who
    if who.startswith(GUESTS_AT) and who in hosting.banned_ids(db):
        return who
    if account := accounts.find_by_name(db, who):
        return account.id
    for player in hosting.list_players(db):
        if player.addresses and accounts.fold_name(player.name) == accounts.fold_name(who):
            return guests_at(player.addresses[0])
    raise click.UsageError(f"no player is called {who!r:.40}; `host players` lists them")


def _format_leaderboards(modes: list[str], db: Connection) -> list[str]:
    lines = []
    for table in leaderboards.select_tables(db):
        if table[0] not in modes:
            continue
        lines.append(table_name(*table))
        for game in (
            *leaderboards.select_leaders(db, *table),
            *leaderboards.select_leaders(db, *table, guests=True),
        ):
            who, when = printable(game.name), date_text(game.played_at)
            lines.append(f"{game.id:>9}  {who:<17}{result_text(game):>12}  {when}")
    return lines
