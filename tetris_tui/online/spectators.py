"""Who watches whom."""

from collections import defaultdict

from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.online.views import Spectators


class SpectatorRegistry:
    def __init__(self) -> None:
        self._watched_by: dict[LobbyPlayer, LobbyPlayer] = {}
        self._spectators: defaultdict[LobbyPlayer, set[LobbyPlayer]] = defaultdict(set)

    def watched_by(self, spectator: LobbyPlayer) -> LobbyPlayer | None:
        return self._watched_by.get(spectator)

    def watch(self, spectator: LobbyPlayer, player: LobbyPlayer | None) -> None:
        if (before := self._watched_by.get(spectator)) is not player:
            if before:
                del self._watched_by[spectator]
                self._spectators[before].remove(spectator)
                self._count(before)
            if player:
                self._watched_by[spectator] = player
                self._spectators[player].add(spectator)
                self._count(player)
        if player:
            spectator.tell(player.sight)

    def spectators_of(self, player: LobbyPlayer) -> list[LobbyPlayer]:
        return list(self._spectators.get(player, ()))

    def show(self, player: LobbyPlayer) -> None:
        for spectator in self._spectators.get(player, ()):
            spectator.tell(player.sight)

    def _count(self, player: LobbyPlayer) -> None:
        count = len(self._spectators[player])
        if not count:
            del self._spectators[player]
            player.snapshot = None
        player.tell(Spectators(count))
