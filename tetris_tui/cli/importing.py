"""`tetris-tui import`: keep replays in the database for Insights, list them, or remove them."""

import asyncio
import json
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from tetris_tui.bot.process import BotPool
from tetris_tui.cli.common import refusing
from tetris_tui.cli.output import complain
from tetris_tui.coach.insights.season import (
    SummedGame,
    count_names,
    find_my_side,
    guess_my_names,
    season_of_imports,
)
from tetris_tui.coach.insights.skills import assess
from tetris_tui.formats.text import label, printable
from tetris_tui.play.advice import store_advice
from tetris_tui.play.importing import ImportReport, find_files, import_files
from tetris_tui.play.player import measure
from tetris_tui.play.seasons import load_imported
from tetris_tui.rules.plural import plural
from tetris_tui.storage import places
from tetris_tui.storage.notes import Note
from tetris_tui.storage.player_storage import PlayerStorage
from tetris_tui.ui.text.import_words import describe_import
from tetris_tui.ui.text.wording import date_text

_NAMES_OFFERED = 9


@click.command("import")
@click.argument(
    "paths", nargs=-1, type=click.Path(path_type=Path, readable=False), metavar="PATH..."
)
@click.option("--me", multiple=True, metavar="NAME", help="Your name; repeat it for several.")
@click.option("--list", "lists", is_flag=True, help="List the imported games, with their IDs.")
@click.option("--remove", multiple=True, metavar="ID", help="Remove an imported game, or all.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    paths: tuple[Path, ...],
    me: tuple[str, ...],
    lists: bool,
    remove: tuple[str, ...],
    as_json: bool,
) -> None:
    """Bring in replays for Insights.

    A PATH is a file or a folder, such as all of Downloads. The files can be deleted afterwards.
    """
    if [bool(paths or me), lists, bool(remove)].count(True) != 1:
        raise click.UsageError("give files or folders to import, or else --list or --remove")
    names = [label(name) for name in me]
    if not all(names):
        raise click.UsageError("--me needs a name")
    storage = PlayerStorage(places.database_file(), complain, measure)
    if lists:
        asyncio.run(_list(storage, as_json))
    elif remove:
        asyncio.run(_remove(storage, remove, as_json))
    else:
        with refusing():
            files = list(find_files(paths))
        _import(storage, files, names, as_json, has_paths=bool(paths))
    if storage.client.has_failed:
        sys.exit(1)


def _import(
    storage: PlayerStorage, files: list[Path], me: list[str], as_json: bool, *, has_paths: bool
) -> None:
    if me:
        storage.imports.set_my_names(me)
    report = ImportReport()
    with click.progressbar(
        length=len(files), label="Importing", hidden=not sys.stderr.isatty(), file=sys.stderr
    ) as bar:
        work = import_files(files, storage.imports, BotPool(), report, lambda: bar.update(1))
        asyncio.run(work)
    games = asyncio.run(load_imported(storage))
    if has_paths and not as_json:
        for path, cause in report.refused:
            click.echo(printable(f"Refused {path}: {cause}"))
        click.echo(describe_import(report))
    me = _settle_names(storage, games, can_ask=not as_json)
    if any(game.summary.rounds for game in games):
        store_advice(storage, assess(season_of_imports(games, me)))
        asyncio.run(storage.flush())
    if as_json:
        refused = [{"file": str(path), "cause": cause} for path, cause in report.refused]
        counts = {"imported": report.imported, "already": report.already}
        click.echo(
            json.dumps({**counts, "refused": refused, "passed_over": report.passed_over, "me": me})
        )
    elif me and (games or not has_paths):
        click.echo(f"You are {' and '.join(me)}. `tetris-tui insights` shows what to work on.")


def _settle_names(storage: PlayerStorage, games: Sequence[SummedGame], can_ask: bool) -> list[str]:
    """Return the player's names. Ask if that is unclear, and warn of one that is in no game."""
    names = [name for name, _ in count_names(games)]
    me = asyncio.run(storage.imports.my_names()) or guess_my_names(games)
    for name in me:
        if names and find_my_side(names, [name]) is None:
            complain(f"no imported game has a player called {name}")
    if me or not names:
        return me
    offered = names[:_NAMES_OFFERED]
    if not (can_ask and sys.stdin and sys.stdin.isatty()):
        complain(f"which of {', '.join(offered)} are you? Say so with: tetris-tui import --me NAME")
        return []
    choice = click.Choice(names, case_sensitive=False)
    question = f"Which of these are you? {', '.join(offered)}"
    me = [click.prompt(question, type=choice, show_choices=False, err=True)]
    storage.imports.set_my_names(me)
    asyncio.run(storage.flush())
    return me


async def _list(storage: PlayerStorage, as_json: bool) -> None:
    games = await load_imported(storage)
    file_names = await storage.imports.file_names()
    if as_json:
        listed = [
            {
                "id": game.id,
                "played_at": game.played_at,
                "kind": game.summary.title,
                "players": game.summary.names,
                "rounds": len(game.summary.rounds),
                "file": file_names.get(game.id, ""),
            }
            for game in games
        ]
        click.echo(json.dumps(listed))
        return
    for game in games:
        what = f"{game.summary.title}, {' and '.join(game.summary.names)}".removesuffix(", ")
        file_name = file_names.get(game.id, "")
        click.echo(printable(f"{game.id}  {date_text(game.played_at)}  {what}  ({file_name})"))
    if not games:
        click.echo("Nothing has been imported.")


async def _remove(storage: PlayerStorage, ids: Sequence[str], as_json: bool) -> None:
    known = await storage.imports.file_names()
    for game_id in ids:
        if game_id != "all" and game_id not in known:
            raise click.UsageError(
                f"no imported game has the ID {game_id!r:.40}; `tetris-tui import --list` has them"
            )
    doomed = list(known if "all" in ids else dict.fromkeys(ids))
    games = plural(len(doomed), "imported game")
    must_ask = "all" in ids and sys.stdin and sys.stdin.isatty()
    if must_ask and not click.confirm(f"Remove {games}?", err=True):
        raise click.ClickException("nothing was removed")
    if doomed:
        storage.notes.write(Note.TO_WORK_ON, "")  # the menu's advice came from these games
    if await storage.imports.remove(doomed):
        click.echo(json.dumps({"removed": len(doomed)}) if as_json else f"Removed {games}.")
