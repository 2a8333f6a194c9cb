"""`tetris-tui doctor`."""

import os
import textwrap
from collections.abc import Iterator

import click

from tetris_tui.cli.common import only_ascii
from tetris_tui.formats.text import printable
from tetris_tui.terminal.abilities import (
    MIN_COLUMNS,
    MIN_ROWS,
    Abilities,
    Depth,
    is_too_small,
    why_unplayable,
)

_COLOURS = {
    Depth.TRUE: ("true colour", ""),
    Depth.XTERM: ("256", "if the terminal has true colour, set COLORTERM=truecolor"),
    Depth.ANSI: ("16", "if the terminal has more, set TERM=xterm-256color or COLORTERM=truecolor"),
    Depth.NONE: ("none", "unset NO_COLOR, or use a colour terminal; pieces differ by pattern"),
}


@click.command("doctor")
@click.option("--keys", "shows_keys", is_flag=True, help="Show keys as they arrive.")
def command(shows_keys: bool) -> None:
    """Say what this terminal offers, and what would improve it."""
    cause = why_unplayable()
    if cause and shows_keys:
        raise click.ClickException(cause)
    for subject, finding, advice in _findings(cause):
        click.echo(f"{subject + ':':<13}{finding}")
        if advice:
            click.echo(textwrap.indent(textwrap.fill(f"To improve it: {advice}.", 66), " " * 13))
    if shows_keys:
        _show_keys()
    elif not cause:
        click.echo("\n`tetris-tui doctor --keys` shows keys as they arrive.")


def _findings(cause: str | None) -> Iterator[tuple[str, str, str]]:
    abilities = Abilities.here()
    yield "Terminal", printable(os.environ.get("TERM", "TERM is not set")), cause or ""
    if cause:
        yield "Size", "unknown", ""
    else:
        columns, rows = os.get_terminal_size()
        is_small = is_too_small(columns, rows)
        yield "Size", f"{columns}x{rows}", f"make it {MIN_COLUMNS}x{MIN_ROWS} or more" * is_small
    yield "Colours", *_COLOURS[abilities.depth]
    if abilities.unicode and not only_ascii():
        yield "Unicode", "yes", ""
    else:
        yield "Unicode", "no, ASCII only", "use a UTF-8 terminal and locale, such as LANG=C.UTF-8"
    yield "Key release", *(("unknown", "") if cause else _key_release(abilities))


def _key_release(abilities: Abilities) -> tuple[str, str]:
    if os.name == "posix" and not abilities.is_basic:
        from tetris_tui.terminal.probe import reports_releases

        if reports_releases():
            return "yes, so the game's own DAS and ARR apply", ""
    advice = "use a terminal with the kitty keyboard protocol (kitty, foot, Ghostty, Alacritty)"
    inside = ", outside tmux or screen" if {"TMUX", "STY"} & set(os.environ) else ""
    return "no, so your system sets the repeat", advice + inside


def _show_keys() -> None:
    from tetris_tui.terminal.probe import listening
    from tetris_tui.terminal.strokes import Stroke

    click.echo("\nPress keys. Ctrl+C ends.")
    with listening() as arrivals:
        for data, inputs in arrivals:
            for stroke in (item for item in inputs if isinstance(item, Stroke)):
                name = ascii(stroke.names()[0])[1:-1]
                click.echo(f"{stroke.phase.name.lower():<9}{name:<14}{repr(data[:40])[2:-1]}\r")
                if name == "ctrl+c":
                    return
