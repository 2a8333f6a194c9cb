"""What all the players of one server share."""

import asyncio
import gc
import secrets
import time
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Protocol
from weakref import WeakValueDictionary

from tetris_tui.background import Background
from tetris_tui.bot.process import BotPool
from tetris_tui.online.lobby import CODE_LETTERS, Lobby
from tetris_tui.server.background import MeteredBackground
from tetris_tui.server.limits import Limits
from tetris_tui.storage.accounts import Account
from tetris_tui.storage.archive import new_worker

_SETTLING_SECONDS = 0.2  # by then, the last writes for a player have let go of them
_KEY_CODE_LENGTH = 8
_QUIET_SECONDS = 10  # even a cancelled timer holds its App, in its context, until it is due
_KEY_CODE_SECONDS = 600


class ConnectedPlayer(Protocol):
    """A player who has been let in."""

    fingerprint: str | None
    address: str

    @property
    def owner(self) -> str: ...

    @property
    def name(self) -> str: ...

    def follow(self, account: Account) -> None:
        """Their account has another name now, or has become another."""


class PlayerConnection(Protocol):
    @property
    def member(self) -> ConnectedPlayer | None: ...

    def end(self, farewell: str) -> None: ...

    async def is_alive(self) -> bool: ...


class ServerState:
    def __init__(
        self, database: Path, limits: Limits, daily_seed: Callable[[str], int], *, only_ascii: bool
    ) -> None:
        self.database = database
        self.limits = limits
        self.only_ascii = only_ascii
        self.worker = new_worker()
        self.bot_pool = BotPool(limits.bots)
        self.lobby = Lobby(daily_seed, has_chat=limits.has_chat)
        self.visits: dict[asyncio.Task[None], PlayerConnection] = {}
        self.open_saves: set[int] = set()
        self.is_closing = False
        self._shares: WeakValueDictionary[str, BotPool] = WeakValueDictionary()
        self._backgrounds: WeakValueDictionary[str, Background] = WeakValueDictionary()
        self._key_codes: dict[str, tuple[str, float]] = {}
        """By owner: the code, and until when it holds."""
        self._departures = 0

    @property
    def members(self) -> list[ConnectedPlayer]:
        return [it.member for it in self.visits.values() if it.member]

    def bots_for(self, holder: str) -> BotPool:
        """However many connections they have."""
        each = self.limits.bots_each or max(1, self.limits.bots // 2)
        return self._shares.setdefault(holder, BotPool(each, self.bot_pool))

    def background_for(self, key_or_address: str) -> Background:
        """Give all the connections of one key, or one address's guests, the same budget."""
        return self._backgrounds.setdefault(key_or_address, MeteredBackground())

    def new_key_code(self, owner: str) -> str:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(_KEY_CODE_LENGTH))
        self._key_codes[owner] = code, time.monotonic() + _KEY_CODE_SECONDS
        return code

    def use_key_code(self, typed: str) -> str | None:
        """The owner who gave it. It works once."""
        wanted = "".join(filter(str.isalpha, typed)).upper()
        for owner, (code, until) in self._key_codes.items():
            if code == wanted and time.monotonic() < until:
                del self._key_codes[owner]
                return owner
        return None

    async def end_dead_visits(self, owner: str) -> None:
        """Their games are then saved, for the new visit to carry on."""
        earlier = {
            task: it for task, it in self.visits.items() if it.member and it.member.owner == owner
        }
        answers = await asyncio.gather(*(it.is_alive() for it in earlier.values()))
        for (task, visit), is_alive in zip(earlier.items(), answers, strict=True):
            if not is_alive:
                visit.end("This link went silent, and you have connected again.")
                await asyncio.wait([task])

    def run(self, work: Coroutine[None, None, None], visit: PlayerConnection) -> None:
        self.visits[task := asyncio.ensure_future(work)] = visit
        task.add_done_callback(self._forget)

    def _forget(self, visit: asyncio.Task[None]) -> None:
        del self.visits[visit]
        # An App is a web of cycles. A full collection stops every player for a time that grows
        # with their number, so one is made only when about as many have left as remain.
        self._departures += 1
        if self._departures > len(self.visits):
            self._departures = 0
            loop = asyncio.get_running_loop()
            loop.call_later(_SETTLING_SECONDS, gc.collect)
            loop.call_later(_QUIET_SECONDS, self._collect_if_empty)

    def _collect_if_empty(self) -> None:
        if not self.visits:
            gc.collect()
