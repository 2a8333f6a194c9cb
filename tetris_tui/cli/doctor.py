"""`tetris-tui doctor`: say what this terminal offers, and what would improve it."""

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
from tetris_tui.search.speed import check_search_speed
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
_GENERAL_CURE = "use a terminal with the kitty keyboard protocol (kitty, foot, Ghostty, Alacritty)"
# The cures for missing key releases, by how a terminal's name for itself begins.
_CURES = {
    "tmux": "play outside tmux, which does not pass releases on",
    "gnu screen": "play outside screen, which does not pass releases on",
    "wezterm": "set enable_kitty_keyboard = true in WezTerm's configuration",
    "xterm.js": "update it; in VS Code, turn on terminal.integrated.enableKittyKeyboardProtocol",
    "konsole": "update Konsole",
}


_SUBJECT_WIDTH = 13
_CURE_WIDTH = 66


class _Check(NamedTuple):
    """One line of the diagnosis, with advice if something can be improved."""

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
    _print_check(_Check("Terminal", printable(term), cause or ""))
    with suppress(EOFError):
        report = None if cause else probe.ask_terminal(capabilities)
        for check in _run_checks(capabilities, report, settings):
            _print_check(check)
        _print_check(_check_search())
        for mistake in mistakes:
            _print_check(_Check("Settings", mistake))
        if shows_keys:
            _show_keys(replace(capabilities, forces_releases=settings.forces_releases))
        elif not cause:
            click.echo("\n`tetris-tui doctor --keys` shows keys as they arrive.")


def _check_search() -> _Check:
    speed = check_search_speed()
    if speed.is_compiled:
        return _Check("Search", "in C")
    return _Check("Search", f"in Python, which is slower: {speed.why_not}", speed.cure)


def _print_check(check: _Check) -> None:
    click.echo(f"{check.subject}:".ljust(_SUBJECT_WIDTH) + check.finding)
    if check.cure:
        advice = textwrap.fill(f"To improve it: {check.cure}.", _CURE_WIDTH)
        click.echo(textwrap.indent(advice, " " * _SUBJECT_WIDTH))


def _run_checks(
    capabilities: Capabilities, report: TerminalReport | None, settings: Settings
) -> Iterator[_Check]:
    """Yield each line of the diagnosis. `report` is None if there was no terminal to ask."""
    if report and report.name:
        yield _Check("Program", report.name)
    yield _check_size() if report else _Check("Size", "unknown")
    yield _Check("Colours", *_COLOURS[capabilities.depth])
    if not capabilities.unicode:
        yield _Check(
            "Unicode", "no, ASCII only", "use a UTF-8 terminal and locale, such as LANG=C.UTF-8"
        )
    elif report and report.is_ambiguous_wide:
        cure = "set the terminal's ambiguous-width characters to narrow (xterm: no -cjk_width)"
        yield _Check("Unicode", "yes, but blocks are too wide, so ASCII stands in for them", cure)
    else:
        yield _Check("Unicode", "yes")
    if report is None:
        yield _Check("Key release", "unknown")
        return
    yield _Check("Frames", "synchronized" if report.synchronizes else "drawn as they come")
    yield _check_key_release(report, settings.forces_releases)
    yield from _check_keys(report, settings)


def _check_size() -> _Check:
    size = terminal_size()
    whole = "make it {}x{} or more".format(*sizes.WHOLE)
    if sizes.holds(size, sizes.WHOLE):
        return _Check("Size", "{}x{}".format(*size))
    use = "enough for solo games only" if sizes.holds(size, sizes.SOLO) else "too small to play"
    return _Check("Size", "{}x{}, {}".format(*size, use), whole)


def _check_key_release(report: TerminalReport, forced: bool | None) -> _Check:
    if forced not in (None, report.reports_releases):
        finding = (
            "forced on, but not reported, so keys may stick" if forced else "reported, but off"
        )
        return _Check("Key release", finding, 'set held_keys = "auto" in the settings')
    if report.reports_releases:
        return _Check("Key release", "yes, so the game's own DAS and ARR apply")
    if "TMUX" in os.environ:
        name = "tmux"
    elif "STY" in os.environ:
        name = "gnu screen"
    else:
        name = report.name
    cures = (cure for start, cure in _CURES.items() if name.lower().startswith(start))
    return _Check("Key release", "no, so your system sets the repeat", next(cures, _GENERAL_CURE))


def _check_keys(report: TerminalReport, settings: Settings) -> Iterator[_Check]:
    key_support = KeySupport(
        report.gives_releases(settings.forces_releases), report.loses_shift, report.withheld_keys
    )
    if report.loses_shift:
        yield _Check(
            "Keys", "Shift with an arrow arrives as the arrow", "use Home, End and Page Down"
        )
    if report.withheld_keys:
        yield _Check("Keys", f"{', '.join(report.withheld_keys)} do not arrive")
        yield from _check_substitutes(key_support, settings)
    for name, key in key_support.lost_bindings(settings):
        finding = f"{key}, for {name}, cannot arrive: {key_support.why_lost(key)}"
        yield _Check("Keys", finding, "bind another key in the settings")
    if key_support.takes_control(settings):
        yield _Check("Keys", "Ctrl is a game key, so pause before you quit with Ctrl+C")


def _check_substitutes(key_support: KeySupport, settings: Settings) -> Iterator[_Check]:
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
            sent = repr(data[:40])[2:-1]  # without the b and the quotes
            strokes = [item for item in inputs if isinstance(item, Stroke)]
            if data and not inputs:
                click.echo(f"{'no key':<27}{sent}\r")
            for stroke in strokes:
                names = " or ".join(stroke.names())
                if not capabilities.unicode:
                    names = ascii(names)[1:-1]
                click.echo(f"{stroke.phase.name.lower():<9}{names:<17} {sent}\r")
                if names == "ctrl+c":
                    return
