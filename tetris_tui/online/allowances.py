"""Limits on chat and on wrong codes, which connecting again does not lift."""

from collections import OrderedDict

from tetris_tui.online.addresses import network_of
from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.rate_limit import RateLimit

_PLAYERS_PER_ADDRESS = 4
"""Friends often share an address, so it is allowed as much as this many accounts."""


class Allowance:
    """How often something may be done, counted for each account and for each address."""

    def __init__(self, at_once: int, seconds_each: int, refusal: str) -> None:
        self._at_once = at_once
        self._seconds_each = seconds_each
        self._refusal = refusal
        self._limits: OrderedDict[str, RateLimit] = OrderedDict()
        """The limits by account or address. The one that was used longest ago comes first."""

    def check(self, player: LobbyPlayer) -> None:
        """Raise `ValueError` if the player's account or address has nothing left."""
        if any(limit.allowance < 1 for limit in self._limits_for(player)):
            raise ValueError(self._refusal)

    def spend(self, player: LobbyPlayer) -> None:
        """Count one use. Raises `ValueError` if it comes too soon."""
        self.check(player)
        for limit in self._limits_for(player):
            limit.spend(1)

    def _limits_for(self, player: LobbyPlayer) -> tuple[RateLimit, RateLimit]:
        # A full limit is the same as a new one, so it need not be remembered.
        while self._limits and next(iter(self._limits.values())).is_full:
            self._limits.popitem(last=False)
        return (
            self._limit(f"account {player.lasting_id}", 1),
            self._limit(f"address {network_of(player.address)}", _PLAYERS_PER_ADDRESS),
        )

    def _limit(self, key: str, players: int) -> RateLimit:
        if key not in self._limits:
            self._limits[key] = RateLimit(players / self._seconds_each, players * self._at_once)
        self._limits.move_to_end(key)
        return self._limits[key]


def for_messages() -> Allowance:
    """Return the limit on chat lines and challenges together."""
    return Allowance(4, 3, "Not so fast: one message every 3 seconds.")


def for_wrong_codes() -> Allowance:
    """Return the limit on wrong room codes and key codes together."""
    return Allowance(5, 30, "Too many wrong codes. Try again in 30 seconds.")
