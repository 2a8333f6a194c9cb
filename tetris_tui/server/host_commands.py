"""A running server's side of `tetris-tui host`, which talks to it through the database."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from tetris_tui.online.addresses import guests_at
from tetris_tui.server.state import ServerState
from tetris_tui.storage import hosting
from tetris_tui.storage.client import result_of
from tetris_tui.storage.database import Database, StorageError

BANNED = "The host has banned this key."
GUESTS_BANNED = "The host has banned guests from your address."

_POLL_SECONDS = 1.0

log = logging.getLogger("tetris_tui.server")


async def follow(server_state: ServerState) -> None:
    """Keep the stored list of connected players up to date, and disconnect those who are banned."""
    stored: list[tuple[str, str, str]] | None = None
    while True:
        connected = [
            (player.account_id, player.name, player.address) for player in server_state.players
        ]
        with suppress(StorageError):  # each player's own storage reports such errors
            if connected != stored and (connected or server_state.database.exists()):
                await store_connected_players(server_state, connected)
                stored = connected
            if connected:
                await _disconnect_banned_players(server_state)
        await asyncio.sleep(_POLL_SECONDS)


async def store_connected_players(
    server_state: ServerState, players: list[tuple[str, str, str]]
) -> None:
    """Store each connected player's account, name and address. Raises `StorageError`."""
    store = partial(hosting.set_visits, visits=players)
    await result_of(server_state.worker.submit(_database(server_state).write, store))


async def _disconnect_banned_players(server_state: ServerState) -> None:
    banned = await result_of(
        server_state.worker.submit(_database(server_state).read, hosting.banned_ids)
    )
    for session in list(server_state.sessions.values()):
        player = session.player
        if player and (player.account_id in banned or player.fingerprint in banned):
            session.end(BANNED)
        elif player and not player.fingerprint and guests_at(player.address) in banned:
            session.end(GUESTS_BANNED)


def _database(server_state: ServerState) -> Database:
    return Database(server_state.database, partial(log.warning, "%s"))
