"""Who watches whom."""

from collections import defaultdict

from tetris_tui.online.views import Spectators
from tetris_tui.online.visitor import Visitor


class Gallery:
    def __init__(self) -> None:
        self._watched_by: dict[Visitor, Visitor] = {}
        self._spectators: defaultdict[Visitor, set[Visitor]] = defaultdict(set)

    def watched_by(self, spectator: Visitor) -> Visitor | None:
        return self._watched_by.get(spectator)

    def watch(self, spectator: Visitor, player: Visitor | None) -> None:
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

    def spectators_of(self, player: Visitor) -> list[Visitor]:
        return list(self._spectators.get(player, ()))

    def show(self, player: Visitor) -> None:
        for spectator in self._spectators.get(player, ()):
            spectator.tell(player.sight)

    def _count(self, player: Visitor) -> None:
        count = len(self._spectators[player])
        if not count:
            del self._spectators[player]
            player.snapshot = None
        player.tell(Spectators(count))
