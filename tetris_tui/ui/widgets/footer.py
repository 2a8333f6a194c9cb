"""Textual's Footer, with no more keys than fit and no work when they have not changed."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from textual.app import App
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widgets import Footer

from tetris_tui.ui.keymap import UNBOUND

_LAST = {
    "undo_sudden_restart": 1,
    "help": 2,
    "back": 3,
    "back_down": 3,
    "give_up": 3,
    "app.quit": 3,
}
"""These lead to the rest or save a game, so they stand at the end and are always shown."""
_DROPPED_FIRST = ("soft_drop", "pause", "hold")


class KeyFooter(Footer):
    _shown: object = None

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)

    def bindings_changed(self, screen: Screen[Any]) -> None:
        """Textual would mount every key anew at each change of focus."""
        shown = [it.binding for it in screen.active_bindings.values() if it.binding.show]
        if shown != self._shown:
            self._shown = shown
            super().bindings_changed(screen)


def for_the_footer(app: App[Any], active: Mapping[str, ActiveBinding]) -> dict[str, ActiveBinding]:
    """The bindings that have a key, the moves first. Those that do not fit are left to the help."""

    moves = [it.id for it in app.BINDINGS if isinstance(it, Binding)]

    def place(it: ActiveBinding) -> tuple[int, int]:
        if it.node is app and it.binding.id in moves:
            return 0, moves.index(it.binding.id)
        return _LAST.get(it.binding.action, 1), it.binding.id is None

    ordered = sorted((it for key, it in active.items() if not key.startswith(UNBOUND)), key=place)
    shown: dict[str, Binding] = {}  # as in the Footer, an action goes by its first key
    for it in ordered:
        if it.binding.show:
            shown.setdefault(it.binding.action, it.binding)
    spare = [it for name in _DROPPED_FIRST for it in shown.values() if it.id == name]
    spare += [it for it in reversed(shown.values()) if it.action not in _LAST]
    while spare and _width(app, shown.values()) > app.size.width:
        words = spare.pop(0).description
        shown = {action: it for action, it in shown.items() if it.description != words}
    return {
        it.binding.key: it
        if it.binding.action in shown or not it.binding.show
        else it._replace(binding=replace(it.binding, show=False))
        for it in ordered
    }


def _width(app: App[Any], bindings: Collection[Binding]) -> int:
    keys = sum(len(app.get_key_display(it)) + 1 for it in bindings)
    return keys + sum(len(words) + 2 for words in {it.description for it in bindings})
