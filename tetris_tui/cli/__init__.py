"""The command line. `group.py` lists the commands, and each has a module of its own."""

import sys
from collections.abc import Sequence
from typing import NoReturn

from tetris_tui.cli.launch import launch
from tetris_tui.cli.output import configure_output
from tetris_tui.terminal.own import why_unplayable


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command line, and exit."""
    configure_output()
    has_arguments = bool(sys.argv[1:] if arguments is None else arguments)
    if not has_arguments and not why_unplayable():
        launch()  # with nothing to parse, the menu need not wait for click to be imported

    from tetris_tui.cli.group import run_command

    run_command(arguments)
