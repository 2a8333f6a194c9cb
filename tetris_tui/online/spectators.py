"""The spectators of each player in the lobby."""

from collections import defaultdict

from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.online.views import Spectators


class SpectatorRegistry:
    """Keeps track of each player's spectators, and sends them the player's game."""

    def __init__(self) -> None:
        self._watching: dict[LobbyPlayer, LobbyPlayer] = {}
        self._spectators: defaultdict[LobbyPlayer, set[LobbyPlayer]] = defaultdict(set)

    def player_watched_by(self, spectator: LobbyPlayer) -> LobbyPlayer | None:
        return self._watching.get(spectator)

    def watch(self, spectator: LobbyPlayer, player: LobbyPlayer | None) -> None:
        """Let a spectator watch this player in place of any other, or nobody with None."""
        previous = self._watching.get(spectator)
        if previous is not player:
            if previous:
                del self._watching[spectator]
                self._spectators[previous].remove(spectator)
                self._send_count(previous)
            if player:
                self._watching[spectator] = player
                self._spectators[player].add(spectator)
                self._send_count(player)
        if player:
            spectator.send(player.spectator_view)

    def spectators_of(self, player: LobbyPlayer) -> list[LobbyPlayer]:
        return list(self._spectators.get(player, ()))

    def show(self, player: LobbyPlayer) -> None:
        """Send the player's game to each of their spectators."""
        for spectator in self._spectators.get(player, ()):
            spectator.send(player.spectator_view)

    def _send_count(self, player: LobbyPlayer) -> None:
        """Tell a player how many are watching, and forget their snapshot if nobody is."""
        count = len(self._spectators[player])
        if not count:
            del self._spectators[player]
            player.snapshot = None
        player.send(Spectators(count))
