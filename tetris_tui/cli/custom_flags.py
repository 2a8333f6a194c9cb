"""The flags for custom rules, which are made from the list of those options."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from tetris_tui.cli.common import ask_records
from tetris_tui.rules import custom_sets
from tetris_tui.rules.custom import PRESETS, OptionSet, changes_a_match
from tetris_tui.rules.modes import CUSTOM, VERSUS, mode_named
from tetris_tui.rules.options import (
    AmountOption,
    ChoiceOption,
    NumberOption,
    Option,
    SwitchOption,
    Values,
    number_in,
)

Command = TypeVar("Command", bound=Callable[..., Any])


def custom_flags(options: Sequence[Option]) -> Callable[[Command], Command]:
    """Return a decorator that gives a command `--set`, and a flag for each of these options."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = _make_flag(option)(command)
        presets = ", ".join(PRESETS)
        about = f"Custom rules: {presets}, a set that you saved, or a shared line."
        return click.option("--set", "chosen_set", metavar="NAME", help=about)(command)

    return decorate


def _make_flag(option: Option) -> Callable[[Command], Command]:
    flag = custom_sets.flag_for(option)
    if isinstance(option, SwitchOption):
        both = f"{flag}/{flag.replace('--', '--no-')}"
        return click.option(both, default=None, help=f"{option.about}.")
    metavar = "N"
    if isinstance(option, ChoiceOption):
        metavar = "NAME"
        allowed = ", ".join(option.choices)
    elif isinstance(option, AmountOption):
        allowed = option.allowed
    else:
        assert isinstance(option, NumberOption)
        allowed = f"{option.low}-{option.high}"
    about = f"{option.about}: {allowed} ({option.default})."
    # The option checks the value, so that a bad one is refused with its range.
    return click.option(flag, type=number_in, metavar=metavar, help=about)


def with_set(mode: str, chosen_set: str | None, flags: Values) -> Values:
    """Return the options of a set, changed by any flags beside it. Raises `ValueError`."""
    if chosen_set is None:
        return flags
    played = mode_named(mode)
    if played not in (CUSTOM, VERSUS):
        raise ValueError(f"--set is for custom and versus, not for {played.name}")
    values = _find_set(chosen_set)
    fitting = {name: value for name, value in values.items() if name in played.defaults}
    return {**fitting, **{name: value for name, value in flags.items() if value is not None}}


def _find_set(text: str) -> OptionSet:
    from tetris_tui.storage.option_sets import load_sets

    if (preset := custom_sets.find_set(text, {})) is not None:
        return preset
    saved = ask_records(load_sets)
    if (values := custom_sets.find_set(text, saved)) is not None:
        return values
    if custom_sets.looks_like_a_line(text):
        return custom_sets.read_line(text)
    names = ", ".join([*PRESETS, *saved])
    raise ValueError(f"unknown set {text!r:.40}; choose from {names}")


def refuse_for_outside_bot(options: Values) -> None:
    """Raise `ValueError` for custom rules, which the Tetris Bot Protocol cannot name."""
    if changes_a_match(options):
        raise ValueError("the Tetris Bot Protocol needs the standard rules, in a well 10 wide")
