"""`tetris-tui doctor`."""

import os
import sys
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import click

from tetris_tui.cli.common import only_ascii
from tetris_tui.formats.text import printable
from tetris_tui.settings import file as settings_file
from tetris_tui.settings.key_support import KeySupport
from tetris_tui.settings.values import Settings
from tetris_tui.storage import places
from tetris_tui.terminal import probe
from tetris_tui.terminal.capabilities import Capabilities, ColourDepth
from tetris_tui.terminal.own import terminal_size, why_unplayable
from tetris_tui.terminal.questions import TerminalReport
from tetris_tui.terminal.strokes import Stroke
from tetris_tui.ui import sizes

_COLOURS = {
    ColourDepth.TRUE: ("true colour", ""),
    ColourDepth.XTERM: ("256", "if the terminal has true colour, set COLORTERM=truecolor"),
    ColourDepth.ANSI: (
        "16",
        "if the terminal has more, set TERM=xterm-256color or COLORTERM=truecolor",
    ),
    ColourDepth.NONE: (
        "none",
        "unset NO_COLOR, or use a colour terminal; pieces differ by pattern",
    ),
}
_PROTOCOL = "use a terminal with the kitty keyboard protocol (kitty, foot, Ghostty, Alacritty)"
# By how a terminal's name for itself begins.
_CURES = {
    "tmux": "play outside tmux, which does not pass releases on",
    "gnu screen": "play outside screen, which does not pass releases on",
    "wezterm": "set enable_kitty_keyboard = true in WezTerm's configuration",
    "xterm.js": "update it; in VS Code, turn on terminal.integrated.enableKittyKeyboardProtocol",
    "konsole": "update Konsole",
}


class _Check(NamedTuple):
    subject: str
    finding: str
    cure: str = ""


@click.command("doctor")
@click.option("--keys", "shows_keys", is_flag=True, help="Show keys as they arrive.")
def command(shows_keys: bool) -> None:
    """Say what this terminal offers, and what would improve it."""
    cause = why_unplayable()
    if cause and shows_keys:
        raise click.ClickException(cause)
    path = places.config_file()
    settings, mistakes = settings_file.load(path) if os.path.lexists(path) else (Settings(), ())
    capabilities = Capabilities.here()
    capabilities = replace(capabilities, unicode=capabilities.unicode and not only_ascii())

    term = "Windows" if sys.platform == "win32" else os.environ.get("TERM", "TERM is not set")
    _say(_Check("Terminal", printable(term), cause or ""))
    with suppress(EOFError):
        for line in _lines(
            capabilities, None if cause else probe.ask_terminal(capabilities), settings
        ):
            _say(line)
        for mistake in mistakes:
            _say(_Check("Settings", mistake))
        if shows_keys:
            _show_keys(replace(capabilities, forces_releases=settings.forces_releases))
        elif not cause:
            click.echo("\n`tetris-tui doctor --keys` shows keys as they arrive.")


def _say(line: _Check) -> None:
    click.echo(f"{line.subject + ':':<13}{line.finding}")
    if line.cure:
        click.echo(textwrap.indent(textwrap.fill(f"To improve it: {line.cure}.", 66), " " * 13))


def _lines(
    capabilities: Capabilities, found: TerminalReport | None, settings: Settings
) -> Iterator[_Check]:
    """With no report, there was no terminal to ask."""
    if found and found.name:
        yield _Check("Program", found.name)
    yield _size() if found else _Check("Size", "unknown")
    yield _Check("Colours", *_COLOURS[capabilities.depth])
    if not capabilities.unicode:
        yield _Check(
            "Unicode", "no, ASCII only", "use a UTF-8 terminal and locale, such as LANG=C.UTF-8"
        )
    elif found and found.is_ambiguous_wide:
        cure = "set the terminal's ambiguous-width characters to narrow (xterm: no -cjk_width)"
        yield _Check("Unicode", "yes, but blocks are too wide, so ASCII stands in for them", cure)
    else:
        yield _Check("Unicode", "yes")
    if found is None:
        yield _Check("Key release", "unknown")
        return
    yield _Check("Frames", "synchronized" if found.synchronizes else "drawn as they come")
    yield _key_release(found, settings.forces_releases)
    yield from _keys(found, settings)


def _size() -> _Check:
    size = terminal_size()
    whole = "make it {}x{} or more".format(*sizes.WHOLE)
    if sizes.holds(size, sizes.WHOLE):
        return _Check("Size", "{}x{}".format(*size))
    use = "enough for solo games only" if sizes.holds(size, sizes.SOLO) else "too small to play"
    return _Check("Size", "{}x{}, {}".format(*size, use), whole)


def _key_release(found: TerminalReport, forced: bool | None) -> _Check:
    if forced not in (None, found.reports_releases):
        finding = (
            "forced on, but not reported, so keys may stick" if forced else "reported, but off"
        )
        return _Check("Key release", finding, 'set held_keys = "auto" in the settings')
    if found.reports_releases:
        return _Check("Key release", "yes, so the game's own DAS and ARR apply")
    name = "tmux" if "TMUX" in os.environ else "gnu screen" if "STY" in os.environ else found.name
    cures = (cure for start, cure in _CURES.items() if name.lower().startswith(start))
    return _Check("Key release", "no, so your system sets the repeat", next(cures, _PROTOCOL))


def _keys(found: TerminalReport, settings: Settings) -> Iterator[_Check]:
    key_support = KeySupport(
        found.gives_releases(settings.forces_releases), found.loses_shift, found.withheld_keys
    )
    if found.loses_shift:
        yield _Check(
            "Keys", "Shift with an arrow arrives as the arrow", "use Home, End and Page Down"
        )
    if found.withheld_keys:
        yield _Check("Keys", f"{', '.join(found.withheld_keys)} do not arrive")
        yield from _substitutes(key_support, settings)
    for name, key in key_support.lost_bindings(settings):
        finding = f"{key}, for {name}, cannot arrive: {key_support.why_lost(key)}"
        yield _Check("Keys", finding, "bind another key in the settings")
    if key_support.takes_control(settings):
        yield _Check("Keys", "Ctrl is a game key, so pause before you quit with Ctrl+C")


def _substitutes(key_support: KeySupport, settings: Settings) -> Iterator[_Check]:
    """Name the keys that are left to each command that loses one in this terminal."""
    for name, keys in settings.keys.items():
        if not any(key in key_support.withheld for key in keys):
            continue
        if arriving := key_support.working_keys(keys):
            yield _Check("Keys", f"for {name}, use {' or '.join(arriving)}")
        else:
            yield _Check("Keys", f"for {name}, no key arrives", "bind another key in the settings")


def _show_keys(capabilities: Capabilities) -> None:
    click.echo("\nPress keys. Ctrl+C ends.")
    with probe.listening(capabilities) as arrivals:
        for data, inputs in arrivals:
            sent = repr(data[:40])[2:-1]
            strokes = [item for item in inputs if isinstance(item, Stroke)]
            if data and not inputs:
                click.echo(f"{'no key':<27}{sent}\r")
            for stroke in strokes:
                names = " or ".join(stroke.names())
                names = names if capabilities.unicode else ascii(names)[1:-1]
                click.echo(f"{stroke.phase.name.lower():<9}{names:<17} {sent}\r")
                if names == "ctrl+c":
                    return
