"""Challenges: who has challenged whom, and what the two of them are told."""

from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.online.room import Room
from tetris_tui.online.views import Challengers


class ChallengeRegistry:
    """Keeps the two players of each challenge for as long as its room is open."""

    def __init__(self) -> None:
        self._players: dict[Room, list[LobbyPlayer]] = {}

    def add(self, room: Room, challenger: LobbyPlayer, challenged: LobbyPlayer) -> None:
        self._players[room] = [challenger, challenged]

    def forget_room(self, room: Room) -> None:
        self._players.pop(room, None)

    def forget_player(self, player: LobbyPlayer) -> None:
        for room in self.rooms_of(player):
            self._players[room].remove(player)

    def rooms_of(self, player: LobbyPlayer) -> list[Room]:
        """List the rooms of the player's challenges, whether they are in them or not."""
        return [room for room, players in self._players.items() if player in players]

    def players_of(self, room: Room) -> list[LobbyPlayer]:
        return self._players.get(room, [])

    def waiting_for(self, player: LobbyPlayer) -> list[Room]:
        """List the challenges that the player has not answered."""
        return [room for room in self._players if room.invited is player]

    def shown_to(self, player: LobbyPlayer) -> list[Room]:
        """List the unanswered challenges from those whom the player has not muted."""
        waiting = self.waiting_for(player)
        return [room for room in waiting if room.host.lasting_id not in player.muted]

    def remind(self, player: LobbyPlayer, *, is_in_lobby: bool) -> None:
        """Tell a player who is waiting for them. The lobby lists that itself; a game never does."""
        rooms = [] if player.mode or is_in_lobby else self.shown_to(player)
        names = tuple(room.host.name for room in rooms)
        if names != player.challengers:
            player.challengers = names
            player.send(Challengers(names))
