"""Letting in a player who has logged in, whether they came with plain ssh or have joined."""

from typing import Protocol

import asyncssh

from tetris_tui.online.addresses import guests_at
from tetris_tui.server.host_commands import BANNED, GUESTS_BANNED
from tetris_tui.server.remote_player import RemotePlayer
from tetris_tui.server.state import ServerState

SHUTTING_DOWN = "The server is shutting down."


class ClientConnection(Protocol):
    """What a session needs of the connection that it came by."""

    login: str
    fingerprint: str | None
    address: str
    ssh: asyncssh.SSHServerConnection

    def log(self, outcome: str) -> None: ...

    def set_deadline(self, seconds: float | None) -> None: ...

    def hang_up(self) -> None: ...


async def admit(
    server_state: ServerState, connection: ClientConnection, player: RemotePlayer
) -> str | None:
    """Sign a player in and put them in the lobby, or else return why they are kept out."""
    key = player.fingerprint or "no key"
    if refusal := await _why_kept_out(server_state, player):
        connection.log(f"refused. {refusal} ({key})")
        return refusal
    await player.arrive(connection.login)
    connection.log(f"{player.name} ({key})")
    return None


async def _why_kept_out(server_state: ServerState, player: RemotePlayer) -> str | None:
    if not await server_state.has_room_for(player.storage):
        limit = server_state.limits.players
        return f"The server is full (the limit is {limit} players). Try again soon."
    if await player.storage.accounts.is_banned(player.fingerprint or guests_at(player.address)):
        return BANNED if player.fingerprint else GUESTS_BANNED
    return None
