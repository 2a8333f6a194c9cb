"""Short messages in a corner. They belong to the screen on which they appeared."""

import time
from typing import Any

from textual.app import App

_MOST_AT_ONCE = 3
_SECONDS = 8


class Notices:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._until: dict[str, float] = {}

    @property
    def latest(self) -> list[str]:
        """Those of the last second."""
        return [it for it, until in self._until.items() if until - time.monotonic() > _SECONDS - 1]

    def show(self, text: str) -> None:
        """Each notice costs a layout, so repeats are dropped and only a few show at once."""
        now = time.monotonic()
        self._until = {it: until for it, until in self._until.items() if until > now}
        if text not in self._until:
            if len(self._until) >= _MOST_AT_ONCE:
                self.clear()
            self._until[text] = now + _SECONDS
            self._app.notify(text, timeout=_SECONDS, markup=False)

    def clear(self) -> None:
        if self._until:
            self._until.clear()
            self._app.call_later(self._app.clear_notifications)  # after any that are on their way
