"""`tetris-tui config`: print or check the settings."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import click

from tetris_tui.cli.output import complain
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
    path = check or places.config_file()
    if check or os.path.lexists(path):
        settings, mistakes = settings_file.load(path)
    else:
        settings, mistakes = Settings(), ()
        with suppress(ValueError):  # the defaults hold with or without a file to edit
            settings_file.create(path)
    for mistake in mistakes:
        complain(mistake)
    if check and mistakes:
        sys.exit(1)
    click.echo(f"# {printable(str(path))}\n\n{writing.format_settings(settings)}", nl=False)
