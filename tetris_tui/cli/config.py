"""`tetris-tui config`."""

import os
from contextlib import suppress
from pathlib import Path

import click

from tetris_tui.cli.common import complain, refusing
from tetris_tui.formats.text import printable
from tetris_tui.settings import file as settings_file
from tetris_tui.settings import writing
from tetris_tui.settings.values import Settings
from tetris_tui.storage import places


@click.command("config")
@click.option(
    "--check",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Read this file instead; exit non-zero if it has a mistake.",
)
def command(check: Path | None) -> None:
    """Print the settings file's path, and the settings in force."""
    path, settings = check or places.config_file(), Settings()
    if check:
        with refusing(click.ClickException):
            settings = settings_file.load(check)
    elif not os.path.lexists(path):
        with suppress(ValueError):  # the defaults hold with or without a file to edit
            settings_file.create(path)
    else:
        try:
            settings = settings_file.load(path)
        except ValueError as error:
            complain(f"{error} (so the defaults are in force)")
    click.echo(f"# {printable(str(path))}\n\n{writing.listing(settings)}", nl=False)
