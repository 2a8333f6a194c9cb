"""A chat line that has not been sent, and the keys that still belong to it when a match starts.

Space, Z and C are both text and moves, so the timing decides. Keys go to the line for as long as
the typing goes on. After a pause, a key that is a move is played.
"""

import math

from tetris_tui.online.views import MAX_SAID

_PAUSE_SECONDS = 0.6
_MOVES_TO_CLOSE = 8
"""After this many moves in a row, the player is playing and not just between two words."""


class Draft:
    def __init__(self) -> None:
        self.text = ""
        self.is_open = False
        """Whether it takes keys in the match that is being played."""
        self._typed_at = -math.inf
        self._moves = 0

    def edit(self, text: str, now: float) -> None:
        """Follow the chat's field."""
        if text != self.text:
            self.text, self._typed_at = text, now if text else -math.inf

    def open(self) -> None:
        self.is_open, self._moves = True, 0

    def close(self) -> None:
        self.is_open = False

    def offer(self, edited: str | None, now: float, *, is_move: bool) -> bool:
        """Offer a key in a match, and return whether the line took it.

        `edited` is the text as the key would leave it, or None for a key that types nothing.
        """
        is_typing = now - self._typed_at < _PAUSE_SECONDS
        if is_move and (edited is None or not is_typing):
            self._typed_at = -math.inf
            self._moves += 1
            self.is_open = self._moves < _MOVES_TO_CLOSE
            return False
        if edited is None:
            return False
        # One letter among moves may be a slip of the finger, and must not cost the next move.
        if not self._moves:
            self._typed_at = now
        self.text, self._moves = edited[:MAX_SAID], 0
        return True
