"""What has been said in the lobby, or in one room. None of it is stored."""

from collections import deque
from typing import NamedTuple

from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.online.views import ChatLine

_LINES_KEPT = 30


class _KeptLine(NamedTuple):
    """A line, with who wrote it and who may read it."""

    line: ChatLine
    account_id: str
    lasting_id: str
    only_for: str | None
    """The id of the one account that may read it, or None if all may."""

    def is_shown_to(self, player: LobbyPlayer) -> bool:
        is_muted = self.lasting_id in player.muted and self.account_id != player.account_id
        return not is_muted and self.only_for in (None, player.account_id)


class Chat:
    """The latest lines of one chat."""

    def __init__(self, *, is_on: bool) -> None:
        self._is_on = is_on
        self._lines: deque[_KeptLine] = deque(maxlen=_LINES_KEPT)
        self._public: tuple[ChatLine, ...] = ()
        """The lines that all may read, as one tuple that most players share."""
        self._private_readers: set[str | None] = set()

    def add(self, author: LobbyPlayer, text: str, only_for: LobbyPlayer | None = None) -> None:
        """Add a line for everyone here, or for one player."""
        name = f"{author.name} (to you)" if only_for else author.name
        reader = only_for.account_id if only_for else None
        line = ChatLine(name, text)
        self._lines.append(_KeptLine(line, author.account_id, author.lasting_id, reader))
        self._public = tuple(kept.line for kept in self._lines if kept.only_for is None)
        self._private_readers = {kept.only_for for kept in self._lines}

    def lines_for(self, player: LobbyPlayer) -> tuple[ChatLine, ...] | None:
        """Return the lines that the player may read and has not muted, or None if chat is off."""
        if not self._is_on:
            return None
        if not player.muted and player.account_id not in self._private_readers:
            return self._public
        return tuple(kept.line for kept in self._lines if kept.is_shown_to(player))
