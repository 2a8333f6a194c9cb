"""Textual's Footer, with no more keys than fit and no work when they have not changed."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from textual.app import App
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widgets import Footer

from tetris_tui.ui.keymap import UNBOUND

_MOVES, _OTHERS, _HELP, _LEAVING = range(4)
_ALWAYS_SHOWN = {
    "undo_sudden_restart": _OTHERS,
    "help": _HELP,
    "back": _LEAVING,
    "back_down": _LEAVING,
    "give_up": _LEAVING,
    "app.quit": _LEAVING,
}
"""The actions that lead to the rest or save a game, each with its group in the footer."""
_DROPPED_FIRST = ("soft_drop", "pause", "hold")


class KeyFooter(Footer):
    """A compact footer that is composed again only when its keys change."""

    _shown: list[Binding] | None = None

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)

    def bindings_changed(self, screen: Screen[Any]) -> None:
        # Textual would mount every key anew at each change of focus.
        shown = [
            active.binding for active in screen.active_bindings.values() if active.binding.show
        ]
        if shown != self._shown:
            self._shown = shown
            super().bindings_changed(screen)


def for_the_footer(
    app: App[Any], bindings: Mapping[str, ActiveBinding]
) -> dict[str, ActiveBinding]:
    """Order the bindings that have a key, and hide those that do not fit. The help has them all."""
    moves = [binding.id for binding in app.BINDINGS if isinstance(binding, Binding)]

    def sort_key(active: ActiveBinding) -> tuple[int, int]:
        binding = active.binding
        if active.node is app and binding.id in moves:
            return _MOVES, moves.index(binding.id)
        # Within a group, the keys that a player can rebind come first. Those have an id.
        return _ALWAYS_SHOWN.get(binding.action, _OTHERS), 1 if binding.id is None else 0

    bound = [active for key, active in bindings.items() if not key.startswith(UNBOUND)]
    bound.sort(key=sort_key)
    shown = _choose_actions(app, [active.binding for active in bound])
    fitted = {}
    for active in bound:
        binding = active.binding
        if binding.show and binding.action not in shown:
            fitted[binding.key] = active._replace(binding=replace(binding, show=False))
        else:
            fitted[binding.key] = active
    return fitted


def _choose_actions(app: App[Any], bindings: list[Binding]) -> set[str]:
    """Return the actions that fit in the footer, leaving out the least needed first."""
    first_keys: dict[str, Binding] = {}  # as in the Footer, an action goes by its first key
    for binding in bindings:
        if binding.show:
            first_keys.setdefault(binding.action, binding)
    shown = list(first_keys.values())
    spare = [binding for name in _DROPPED_FIRST for binding in shown if binding.id == name]
    spare += [binding for binding in reversed(shown) if binding.action not in _ALWAYS_SHOWN]
    for dropped in spare:
        if _footer_width(app, shown) <= app.size.width:
            break
        # Keys with one description, such as left and right, go together.
        shown = [binding for binding in shown if binding.description != dropped.description]
    return {binding.action for binding in shown}


def _footer_width(app: App[Any], bindings: Collection[Binding]) -> int:
    keys = sum(len(app.get_key_display(binding)) + 1 for binding in bindings)
    descriptions = {binding.description for binding in bindings}
    return keys + sum(len(description) + 2 for description in descriptions)
