"""What the commands share: options, reporting errors, reading records and running the App."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from tetris_tui.cli.launch import launch
from tetris_tui.cli.output import complain
from tetris_tui.rules.modes import PPS
from tetris_tui.terminal.own import why_unplayable

if TYPE_CHECKING:
    from sqlite3 import Connection

    from tetris_tui.ui.messages import Navigate

T = TypeVar("T")


def _remember_ascii(context: click.Context, _: click.Parameter, is_given: bool) -> None:
    if is_given:
        context.meta["ascii"] = True


ascii_option = click.option(
    "--ascii",
    is_flag=True,
    expose_value=False,
    callback=_remember_ascii,
    help="Send nothing but ASCII to the terminal.",
)


rules_option = click.option(
    "--rules", metavar="NAME", help="modern (the default), or league for TETR.IO's league rules."
)


def _check_pps(_: click.Context, __: click.Parameter, pps: float | None) -> float | None:
    if pps == 0:  # which, as an option of the mode, would stand for the level's own pace
        raise click.UsageError(f"pps must be a number from {PPS.low} to {PPS.high}, not 0")
    return pps


pps_option = click.option(
    "--pps", type=float, callback=_check_pps, help="The bot's pieces a second, from 0.3 to 10."
)


def _split_command(_: click.Context, __: click.Parameter, text: str | None) -> tuple[str, ...]:
    if text is None:
        return ()
    from tetris_tui.bot.tbp.child import parse_command

    with refusing():
        return parse_command(text)


opponent_option = click.option(
    "--opponent",
    metavar="COMMAND",
    callback=_split_command,
    help="Play against this program, which speaks the Tetris Bot Protocol.",
)


def _server_folder(_: click.Context, __: click.Parameter, folder: Path | None) -> Path:
    from tetris_tui.storage import places

    return folder or places.data_dir() / "server"


data_dir_option = click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    callback=_server_folder,
    metavar="FOLDER",
    help="The server's folder, with its host key and database.",
)


def only_ascii() -> bool:
    """Tell whether `--ascii` was given, before or after the command's name."""
    return "ascii" in click.get_current_context().meta


@contextmanager
def refusing(kind: type[click.ClickException] = click.UsageError) -> Iterator[None]:
    """End the command with the message of any `ValueError`, which means bad input."""
    try:
        yield
    except ValueError as error:
        raise kind(str(error)) from None


def ask_records(query: "Callable[[Connection, str], T]", *, writes: bool = False) -> T:
    from tetris_tui.storage import places
    from tetris_tui.storage.client import LOCAL
    from tetris_tui.storage.database import Database, StorageError

    database = Database(places.database_file(), complain)
    try:
        return (database.write if writes else database.read)(lambda db: query(db, LOCAL))
    except StorageError as error:
        raise click.ClickException(str(error)) from None


def with_progress(steps: Iterable[T], length: int, label: str) -> Iterator[T]:
    """Yield the steps, and show a progress bar if standard error is a terminal."""
    is_hidden = not sys.stderr.isatty()
    with click.progressbar(steps, length, label, is_hidden, file=sys.stderr) as bar:
        yield from bar


def run_app(opening: "Callable[[], Navigate] | None" = None) -> None:
    """Launch the App from a command, unless there is no terminal that it can run in."""
    if cause := why_unplayable():
        raise click.ClickException(cause)

    launch(opening, only_ascii=only_ascii())
