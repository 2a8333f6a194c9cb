"""A chat line that has not been sent, and the keys that still belong to it when a match starts.

Space, Z and C are both text and moves, so the timing decides. Keys go to the line for as long as
the typing goes on. After a pause, a key that is a move is played.
"""

import math

from tetris_tui.online.views import MAX_CHAT_LENGTH

_PAUSE_SECONDS = 0.6
_MOVES_TO_CLOSE = 8
"""The number of moves in a row which shows that the player is playing, and not between words."""


class Draft:
    """The text of the unsent line, and the timing of the keys that typed it."""

    def __init__(self) -> None:
        self.text = ""
        self.is_open = False
        """Whether it takes keys in the match that is being played."""
        self._typed_at = -math.inf
        self._moves_in_a_row = 0

    def edit(self, text: str, now: float) -> None:
        """Take the text of the chat's input field, as it is now."""
        if text != self.text:
            self.text = text
            self._typed_at = now if text else -math.inf

    def open(self) -> None:
        self.is_open = True
        self._moves_in_a_row = 0

    def close(self) -> None:
        self.is_open = False

    def offer(self, edited: str | None, now: float, *, is_move: bool) -> bool:
        """Offer a key in a match, and return whether the line took it.

        `edited` is the text as the key would leave it, or None for a key that types nothing.
        """
        is_typing = now - self._typed_at < _PAUSE_SECONDS
        if is_move and (edited is None or not is_typing):
            self._typed_at = -math.inf
            self._moves_in_a_row += 1
            self.is_open = self._moves_in_a_row < _MOVES_TO_CLOSE
            return False
        if edited is None:
            return False
        # One letter among moves may be a slip of the finger, and must not cost the next move.
        if not self._moves_in_a_row:
            self._typed_at = now
        self.text = edited[:MAX_CHAT_LENGTH]
        self._moves_in_a_row = 0
        return True
