"""What has been said in the lobby, or in one room. None of it is stored."""

from collections import deque

from tetris_tui.formats.text import label
from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.online.views import MAX_CHAT_LENGTH, ChatLine

_LINES_KEPT = 30


class Chat:
    """The latest lines of one chat."""

    def __init__(self, *, is_on: bool) -> None:
        self._is_on = is_on
        self._lines: deque[tuple[str, ChatLine]] = deque(maxlen=_LINES_KEPT)
        """Each line, with the id of the account that wrote it."""
        self._unfiltered: tuple[ChatLine, ...] = ()
        """The lines as one tuple, shared by all the players who have muted nobody."""

    def say(self, player: LobbyPlayer, text: str) -> None:
        """Add a line. Raises `ValueError` if chat is off, or the player writes too fast."""
        if not self._is_on:
            raise ValueError("The host has turned chat off.")
        if clean_text := label(text, MAX_CHAT_LENGTH):
            player.count_message()
            self._lines.append((player.account_id, ChatLine(player.name, clean_text)))
            self._unfiltered = tuple(line for _, line in self._lines)

    def lines_for(self, player: LobbyPlayer) -> tuple[ChatLine, ...] | None:
        """Return the lines of everyone whom the player has not muted, or None if chat is off."""
        if not self._is_on:
            return None
        if not player.muted:
            return self._unfiltered
        return tuple(line for author_id, line in self._lines if author_id not in player.muted)
