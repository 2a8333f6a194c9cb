"""The group of commands. Each is a module, imported only when it is asked for."""

import errno
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from tetris_tui import __version__
from tetris_tui.cli.common import ascii_option, run_app
from tetris_tui.cli.output import complain
from tetris_tui.rules.modes import MODES

_COMMANDS = (
    "play",
    "scores",
    "replay",
    "import",
    "insights",
    "bot",
    "puzzles",
    "openers",
    "solve",
    "analyse",
    "fumen",
    "config",
    "doctor",
    "join",
    "serve",
    "host",
)
_MODULES = {"import": "importing"}
"""The modules that cannot have their command's name."""
_INTERRUPTED = 130
"""The exit status that shells give to a program that Ctrl+C has ended."""


class _LazyCommands(click.Group):
    """A group that imports each command's module only when that command is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name in MODES.keys() - _COMMANDS:
            raise click.UsageError(f"{cmd_name} is a mode; use: tetris-tui play {cmd_name}")
        if cmd_name not in _COMMANDS:
            raise click.UsageError(
                f"unknown command {cmd_name!r:.40}; choose from {', '.join(_COMMANDS)}"
            )
        module = importlib.import_module(f"{__package__}.{_MODULES.get(cmd_name, cmd_name)}")
        command: click.Command = module.command
        if not any(parameter.name == "ascii" for parameter in command.params):
            ascii_option(command)
        return command


@click.group(
    cls=_LazyCommands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="tetris-tui %(version)s")
@ascii_option
@click.pass_context
def _tetris_tui(context: click.Context) -> None:
    """Tetris for the terminal. With no command, it opens the menu."""
    if context.invoked_subcommand is None:
        run_app()


def run_command(arguments: Sequence[str] | None) -> NoReturn:
    """Parse the arguments, run their command, and exit. Every error is told in one line."""
    try:
        status = _tetris_tui.main(arguments, "tetris-tui", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        complain(error.format_message())
        status = error.exit_code
    except click.Abort:
        status = _INTERRUPTED
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC):
            raise
        if error.errno == errno.ENOSPC:  # a closed pipe, as in `scores | head`, needs no words
            complain(f"cannot write the output: {error.strerror}")
        # Python flushes standard output as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status if isinstance(status, int) else 0)
