"""What all the players of one server share."""

import asyncio
import gc
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Protocol
from weakref import WeakValueDictionary

from tetris_tui.background import Background
from tetris_tui.bot.process import BotPool
from tetris_tui.online.lobby import Lobby
from tetris_tui.server.background import MeteredBackground
from tetris_tui.server.limits import Limits
from tetris_tui.storage.accounts import Account
from tetris_tui.storage.client import new_worker
from tetris_tui.storage.server_storage import ServerStorage

_FIRST_COLLECTION_DELAY = 0.2
"""After this many seconds, the last writes for a player who has left no longer refer to them."""
_SECOND_COLLECTION_DELAY = 10
"""Even a cancelled timer keeps its App alive, through its context, until it is due."""


class ConnectedPlayer(Protocol):
    """A player who has been let in."""

    fingerprint: str | None
    address: str

    @property
    def account_id(self) -> str: ...

    @property
    def name(self) -> str: ...

    def use_account(self, account: Account) -> None:
        """Follow a change: their account has another name now, or has been joined to another."""


class PlayerSession(Protocol):
    """What the server needs of a running SSH session."""

    @property
    def player(self) -> ConnectedPlayer | None:
        """The session's player, from when they are signed in until they leave."""

    def end(self, farewell: str) -> None: ...

    async def is_alive(self) -> bool: ...


class ServerState:
    """A server's lobby, bots, database thread and running sessions."""

    def __init__(
        self, database: Path, limits: Limits, daily_seed: Callable[[str], int], *, only_ascii: bool
    ) -> None:
        self.database = database
        self.limits = limits
        self.only_ascii = only_ascii
        self.worker = new_worker()
        self.bot_pool = BotPool(limits.bots)
        self.lobby = Lobby(daily_seed, has_chat=limits.has_chat, on_join=self.update_account)
        self.sessions: dict[asyncio.Task[None], PlayerSession] = {}
        self.open_saves: set[int] = set()
        self.is_closing = False
        self._bot_pools: WeakValueDictionary[str, BotPool] = WeakValueDictionary()
        self._backgrounds: WeakValueDictionary[str, Background] = WeakValueDictionary()
        self._departures = 0

    @property
    def players(self) -> list[ConnectedPlayer]:
        """The signed-in players, one for each session."""
        return [session.player for session in self.sessions.values() if session.player]

    def bots_for(self, account_or_address: str) -> BotPool:
        """Give all the connections of one account, or one address's guests, the same bots."""
        limit = self.limits.bots_each or max(1, self.limits.bots // 2)
        return self._bot_pools.setdefault(account_or_address, BotPool(limit, self.bot_pool))

    def background_for(self, key_or_address: str) -> Background:
        """Give all the connections of one key, or one address's guests, the same budget."""
        return self._backgrounds.setdefault(key_or_address, MeteredBackground())

    def update_account(self, account_id: str, account: Account) -> None:
        """Give `account` to everyone who is signed in to `account_id`."""
        for player in self.players:
            if player.account_id == account_id:
                player.use_account(account)

    async def has_room_for(self, storage: ServerStorage) -> bool:
        """Tell whether a session that has just started may stay.

        On a full server, it can take the place of a silent session of the same account.
        """
        if len(self.sessions) > self.limits.players and (account := await storage.accounts.find()):
            await self.end_dead_sessions(account.id)
        return len(self.sessions) <= self.limits.players

    async def end_dead_sessions(self, account_id: str) -> None:
        """End an account's silent sessions, which saves their games for a new one to carry on."""
        earlier = {
            task: session
            for task, session in self.sessions.items()
            if session.player and session.player.account_id == account_id
        }
        answers = await asyncio.gather(*(session.is_alive() for session in earlier.values()))
        for (task, session), is_alive in zip(earlier.items(), answers, strict=True):
            if not is_alive:
                session.end("This link went silent, and you have connected again.")
                await asyncio.wait([task])

    def start_session(self, session: PlayerSession, work: Coroutine[None, None, None]) -> None:
        """Run a session's work as a task, and list it in `sessions` until that ends."""
        task = asyncio.ensure_future(work)
        self.sessions[task] = session
        task.add_done_callback(self._forget_session)

    def _forget_session(self, task: asyncio.Task[None]) -> None:
        del self.sessions[task]
        # An App is a web of cycles. A full collection stops every player for a time that grows
        # with their number, so one is made only when about as many have left as remain.
        self._departures += 1
        if self._departures > len(self.sessions):
            self._departures = 0
            loop = asyncio.get_running_loop()
            loop.call_later(_FIRST_COLLECTION_DELAY, gc.collect)
            loop.call_later(_SECOND_COLLECTION_DELAY, self._collect_if_empty)

    def _collect_if_empty(self) -> None:
        if not self.sessions:
            gc.collect()
