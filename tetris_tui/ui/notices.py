"""Short messages in a corner. They belong to the screen on which they appeared."""

import time
from typing import Any

from textual.app import App

_MOST_AT_ONCE = 3
_SECONDS_SHOWN = 8
_SECONDS_PINNED = 24 * 3600


class Notices:
    """Shows the App's notifications, and remembers which of them are on the screen."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._expiry_times: dict[str, float] = {}
        self._pinned = ""

    @property
    def latest(self) -> list[str]:
        """The notices that appeared in the last second."""
        recent = time.monotonic() + _SECONDS_SHOWN - 1
        return [text for text, expiry in self._expiry_times.items() if expiry > recent]

    def show(self, text: str) -> None:
        """Show a notice. Each costs a layout, so repeats are dropped and few show at once."""
        now = time.monotonic()
        self._expiry_times = {
            shown: expiry for shown, expiry in self._expiry_times.items() if expiry > now
        }
        if text not in self._expiry_times:
            if len(self._expiry_times) >= _MOST_AT_ONCE:
                self.clear()
            self._expiry_times[text] = now + _SECONDS_SHOWN
            self._app.notify(text, timeout=_SECONDS_SHOWN, markup=False)

    def pin(self, text: str) -> None:
        """Show a notice on every screen until another is pinned. An empty one shows nothing."""
        self._pinned = text
        self._start_afresh()

    def clear(self) -> None:
        """Remove all notices but the pinned one."""
        if self._expiry_times:
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._expiry_times.clear()
        self._app.call_later(self._show_only_pinned)  # after any that are on their way

    def _show_only_pinned(self) -> None:
        self._app.clear_notifications()
        if self._pinned:
            self._app.notify(self._pinned, timeout=_SECONDS_PINNED, markup=False)
