"""What has been said in the lobby, or in one room. None of it is stored."""

from collections import deque

from tetris_tui.formats.text import label
from tetris_tui.online.lobby_player import SECONDS_PER_MESSAGE, LobbyPlayer
from tetris_tui.online.views import MAX_SAID, ChatLine

_LINES_KEPT = 30


class Chat:
    def __init__(self, *, is_on: bool) -> None:
        self._is_on = is_on
        self._lines: deque[tuple[str, ChatLine]] = deque(maxlen=_LINES_KEPT)
        self._all: tuple[ChatLine, ...] = ()

    def say(self, speaker: LobbyPlayer, text: str) -> None:
        """Raises `ValueError`."""
        if not self._is_on:
            raise ValueError("The host has turned chat off.")
        if words := label(text, MAX_SAID):
            take_a_turn(speaker)
            self._lines.append((speaker.archive.owner, ChatLine(speaker.name, words)))
            self._all = tuple(said for _, said in self._lines)

    def heard_by(self, listener: LobbyPlayer) -> tuple[ChatLine, ...] | None:
        if listener.muted and self._is_on:
            return tuple(said for owner, said in self._lines if owner not in listener.muted)
        return self._all if self._is_on else None


def take_a_turn(speaker: LobbyPlayer) -> None:
    """Charge a player for a message or invitation. Raises `ValueError` if it comes too soon."""
    if not speaker.message_limit.try_spend(1):
        raise ValueError(f"Not so fast: one message every {SECONDS_PER_MESSAGE} seconds.")
