"""Sets of custom options: finding one by name, and the line of text as which one is shared.

That line is the command that plays the set, so it can be pasted into a shell or into the game.
"""

import re
import unicodedata

from tetris_tui.rules.custom import MATCH_OPTIONS, PRESETS, OptionSet
from tetris_tui.rules.modes import CUSTOM
from tetris_tui.rules.options import Option, SwitchOption, Value, Values, number_in
from tetris_tui.rules.setup import Setup

STANDARD = "standard"
"""The name of the set that changes nothing."""

MAX_LINE_LENGTH = 1000
MAX_NAME_LENGTH = 20

_COMMAND = ("tetris-tui", "play", CUSTOM.name)
_OPTIONS = {option.name: option for option in CUSTOM.options}
# Chat and word processors put quotes around a line, and turn two hyphens into a dash.
_WORD = r"(?:[^\s=,;\"'`“”‘’\ufeff\u200b]|(?<=\d),(?=\d))+"
_DASHES = "-–—"


def flag_for(option: Option) -> str:
    """Return an option's flag on the command line, such as `--lock-delay`."""
    return "--" + option.name.replace("_", "-")


def changed_values(values: Values) -> OptionSet:
    """Return the set that these values of `custom`, of `versus` or of a room make."""
    return {
        name: values[name]
        for name, option in _OPTIONS.items()
        if values.get(name, option.default) != option.default
    }


def write_line(values: Values) -> str:
    """Write a set as one line, such as `tetris-tui play custom --width 4 --no-hold`."""
    words = list(_COMMAND)
    for name, value in changed_values(values).items():
        flag = flag_for(_OPTIONS[name])
        if isinstance(_OPTIONS[name], SwitchOption):
            words.append(flag if value else flag.replace("--", "--no-"))
        else:
            words += [flag, str(value)]
    return " ".join(words)


def read_line(line: str) -> OptionSet:
    """Read what `write_line` wrote, or options such as `width=4 hold=off`. Raises `ValueError`."""
    if len(line) > MAX_LINE_LENGTH:
        raise ValueError(f"a line of options has at most {MAX_LINE_LENGTH} characters")
    words = re.findall(_WORD, unicodedata.normalize("NFKC", line).lower())
    if not words:
        raise ValueError("the line has no options; one looks like --width 4 --height 26")
    while words and words[0] in ("$", *_COMMAND):
        del words[0]
    given: dict[str, Value] = {}
    while words:
        name, value = _take_option(words)
        if name in given:
            raise ValueError(f"the line gives {name} twice")
        given[name] = value
    return changed_values(dict(Setup.of(CUSTOM.name, 0, given).options))


def _take_option(words: list[str]) -> tuple[str, Value]:
    """Remove the first option from the words, and return its name and its value."""
    word = words.pop(0)
    name = word.lstrip(_DASHES).replace("-", "_")
    if isinstance(_OPTIONS.get(name.removeprefix("no_")), SwitchOption):
        if name.startswith("no_"):
            return name.removeprefix("no_"), False
        if words and words[0] in ("0", "1", "off", "on"):
            return name, words.pop(0) in ("1", "on")
        return name, True
    if name not in _OPTIONS:
        raise ValueError(f"unknown option {word!r:.40}; choose from {', '.join(_OPTIONS)}")
    if not words:
        raise ValueError(f"{name} has no value: the line may be cut short")
    return name, number_in(words.pop(0))


def read_custom_rules(text: str) -> OptionSet:
    """Read a room's custom rules, which may be none. Raises `ValueError`."""
    values = read_line(text) if text else {}
    if others := values.keys() - {option.name for option in MATCH_OPTIONS}:
        raise ValueError(f"{min(others)} is not one of a room's custom rules")
    return values


def find_set(name: str, saved: dict[str, OptionSet]) -> OptionSet | None:
    """Return the preset or the saved set that has this name, in any case, if there is one."""
    for known, values in {STANDARD: {}, **PRESETS, **saved}.items():
        if known.casefold() == name.strip().casefold():
            return values
    return None


def looks_like_a_line(text: str) -> bool:
    """Tell a shared line from the name of a set."""
    return any(sign in text for sign in ("=", "--", "–", "—", _COMMAND[0]))
