"""Keeping the second half of a double click off whatever the first half put under the pointer."""

import weakref
from typing import Any, NamedTuple

from textual import errors, events
from textual.app import App
from textual.geometry import Offset
from textual.screen import Screen
from textual.widgets import Footer

_MAX_SLIP = 1
"""How many columns the pointer may slip between the halves of a double click."""


class _Press(NamedTuple):
    """A press of a mouse button, and what it landed on."""

    position: Offset
    time: float
    target: object


class DoubleClickGuard:
    """A filter that drops a second click if its target has changed since the first."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._last: _Press | None = None
        self._is_dropping = False

    def is_stray(self, event: events.Event) -> bool:
        """Say whether to drop this event. The guard must see every mouse press and release."""
        if isinstance(event, events.MouseUp):
            was_dropping, self._is_dropping = self._is_dropping, False
            return was_dropping
        if not isinstance(event, events.MouseDown):
            return False
        self._is_dropping = self._has_target_changed(event)
        if not self._is_dropping:
            target = _target_at(self._app.screen, event.offset)
            self._last = _Press(event.offset, event.time, target)
        return self._is_dropping

    def _has_target_changed(self, event: events.MouseDown) -> bool:
        last = self._last
        if last is None or event.time - last.time >= self._app.CLICK_CHAIN_TIME_THRESHOLD:
            return False
        is_near = event.y == last.position.y and abs(event.x - last.position.x) <= _MAX_SLIP
        return is_near and _target_at(self._app.screen, last.position) != last.target


def _target_at(screen: Screen[Any], position: Offset) -> object:
    """Identify what a click here would act on, without keeping a closed screen alive."""
    try:
        widget, _ = screen.get_widget_at(*position)
    except errors.NoWidget:
        return weakref.ref(screen)
    if any(isinstance(node, Footer) for node in widget.ancestors_with_self):
        # A footer's keys are replaced a moment after its bindings, so the bindings are compared.
        bindings = (active.binding for active in screen.active_bindings.values())
        return weakref.ref(screen), [binding for binding in bindings if binding.show]
    return weakref.ref(widget)
