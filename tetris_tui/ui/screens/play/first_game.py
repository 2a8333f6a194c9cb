"""The tips beside the well in a player's first game: the keys, and how to get held keys."""

import math

from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.play.player import Player
from tetris_tui.settings.values import Settings
from tetris_tui.storage.notes import Note
from tetris_tui.terminal.app import TerminalApp
from tetris_tui.ui.drawing.lines import Line, line, width_of
from tetris_tui.ui.drawing.panels import wrap_text
from tetris_tui.ui.keymap import allows, first_key

_KEYS = {
    "move": ("left", "right"),
    "turn": ("rotate", "rotate_ccw"),
    "down": ("soft_drop",),
    "drop": ("hard_drop",),
    "hold": ("hold",),
    "help": ("help",),
}
_HELD_KEYS = (
    "This terminal cannot tell that a key is held. kitty, Alacritty and foot can, outside tmux."
)
_BETWEEN_COLUMNS = 2
_WIDEST = 34
_MARGIN = 2


class FirstGameTips:
    """Draws the tips that a player is due, and remembers those that there was room for."""

    def __init__(self, player: Player, app: TerminalApp, rules: RuleSet, *, has_help: bool) -> None:
        self._player = player
        self._app = app
        self._rules = rules
        self._has_help = has_help
        self._shown: set[Note] = set()

    def draw(self, columns: int, rows: int) -> list[Line]:
        settings = self._player.settings
        due = set(self._player.tips_due or ())
        if self._app.reports_releases or settings.held_keys == "off":
            due.discard(Note.HELD_KEYS_SHOWN)
        keys = _list_keys(settings, self._rules, has_help=self._has_help)
        tips = _draw_tips(due, keys, min(columns, _WIDEST), rows)
        self._shown = set(tips)
        lines = [spans for tip in tips.values() for spans in tip]
        # The tips stand against the well, which is to their right.
        indent = " " * max(0, columns - max(map(width_of, lines), default=0) - _MARGIN)
        above: list[Line] = [()] * ((rows - len(lines)) // 2)
        return above + [((indent, "text"), *spans) for spans in lines]

    def mark_as_seen(self) -> None:
        for tip in self._shown:
            self._player.storage.notes.write(tip)
        self._player.tips_due = (self._player.tips_due or set()) - self._shown


def _draw_tips(
    due: set[Note], keys: list[tuple[str, str]], columns: int, rows: int
) -> dict[Note, list[Line]]:
    """Draw those of the tips that fit. The keys come first."""
    if Note.KEYS_SHOWN not in due:
        keys = []
    texts = (_HELD_KEYS, "") if Note.HELD_KEYS_SHOWN in due else ("",)
    for text in texts:
        for key_lines in (_draw_keys(keys, 1), _draw_keys(keys, 2), _wrap_keys(keys, columns - 1)):
            advice = wrap_text(text, columns, "text")
            if advice and key_lines:
                advice.insert(0, ())
            is_narrow_enough = all(width_of(spans) <= columns for spans in key_lines)
            if is_narrow_enough and len(key_lines) + len(advice) <= rows:
                drawn = {Note.KEYS_SHOWN: key_lines, Note.HELD_KEYS_SHOWN: advice}
                return {tip: lines for tip, lines in drawn.items() if lines}
    return {}


def _list_keys(settings: Settings, rules: RuleSet, *, has_help: bool) -> list[tuple[str, str]]:
    """List the player's own keys with what they do, for the moves that these rules have."""
    listed = []
    for words, commands in _KEYS.items():
        keys = [first_key(settings, command) for command in commands if allows(rules, command)]
        if any(keys) and (has_help or words != "help"):
            listed.append((" ".join(keys).strip(), words))
    return listed


def _draw_keys(keys: list[tuple[str, str]], columns: int) -> list[Line]:
    """Set the keys in this many columns."""
    rows = math.ceil(len(keys) / columns)
    lines: list[Line] = [()] * rows
    for column in range(columns):
        entries = keys[column * rows : (column + 1) * rows]
        width = max((len(names) for names, _ in entries), default=0)
        indent = " " * _BETWEEN_COLUMNS if column else ""
        for y, (names, words) in enumerate(entries):
            lines[y] += ((indent + names.ljust(width), "accent"), (f" {words}", "strong"))
    return lines


def _wrap_keys(keys: list[tuple[str, str]], width: int) -> list[Line]:
    """Set the keys for a very narrow place, where a long name has a line to itself."""
    lines: list[Line] = []
    for names, words in keys:
        if len(names) + 1 + len(words) <= width:
            lines.append(((names, "accent"), (words.rjust(width - len(names)), "strong")))
        else:
            lines += [line(names, "accent"), line(words.rjust(width), "strong")]
    return lines
