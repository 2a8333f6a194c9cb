"""A running server's side of its host's commands: it lists who is here, and ends banned visits."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from tetris_tui.server.state import ServerState
from tetris_tui.storage import hosting
from tetris_tui.storage.archive import answer
from tetris_tui.storage.database import Database, StorageError

BANNED = "The host has banned this key."

_SECONDS_A_ROUND = 1.0

log = logging.getLogger("tetris_tui.server")


async def keep_watch(server_state: ServerState) -> None:
    database = Database(server_state.database, partial(log.warning, "%s"))
    noted: list[tuple[str, str, str]] | None = None
    while True:
        here = [(it.owner, it.name, it.address) for it in server_state.members]
        with suppress(StorageError):  # the players' own archives tell of that
            if here != noted and (here or server_state.database.exists()):
                await note_visits(server_state, here)
                noted = here
            banned = (
                await answer(server_state.worker.submit(database.read, hosting.banned))
                if here
                else ()
            )
            for visit in list(server_state.visits.values()):
                if (it := visit.member) and (it.owner in banned or it.fingerprint in banned):
                    visit.end(BANNED)
        await asyncio.sleep(_SECONDS_A_ROUND)


async def note_visits(server_state: ServerState, here: list[tuple[str, str, str]]) -> None:
    """Raises `StorageError`."""
    database = Database(server_state.database, partial(log.warning, "%s"))
    await answer(
        server_state.worker.submit(database.write, partial(hosting.note_visits, visits=here))
    )
