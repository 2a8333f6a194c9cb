"""Knowing when Textual has finished with a key.

A key travels from the focused widget up to the App, and what it causes travels the same way, each
widget working through its own queue. The next key does not wait for that, so one typed ahead of a
change of screen or focus would land on the old one.
"""

import asyncio
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.dom import DOMNode

_MAX_WAIT = 2.0
"""A handler that takes more seconds than this no longer holds up the keys behind it."""

_QUIET_ROUNDS = 2
"""One for the key to reach its binding, and one for the binding's message to reach its handler."""


async def wait_until_handled(app: App[Any]) -> None:
    """Follow the last key up through the widgets, until screen and focus stay as they are."""
    quiet_rounds = 0
    previous_start = None
    while quiet_rounds < _QUIET_ROUNDS and app.is_running and app.screen_stack:
        start = app.focused or app.screen
        if start is not previous_start:
            quiet_rounds = 0
        previous_start = start
        for node in start.ancestors_with_self:
            await _wait_for_queue(node)
        has_focus_moved = app.screen_stack and (app.focused or app.screen) is not start
        quiet_rounds = 0 if has_focus_moved else quiet_rounds + 1


async def _wait_for_queue(node: DOMNode) -> None:
    """Wait until the node has handled all that is in its queue now."""
    reached = asyncio.Event()
    if node.call_later(reached.set):
        with suppress(TimeoutError):
            async with asyncio.timeout(_MAX_WAIT):
                await reached.wait()
