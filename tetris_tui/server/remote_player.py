"""A player who has come over SSH, with their settings and games in the server's database."""

import logging
import secrets
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from tetris_tui.engine.actions import Action
from tetris_tui.formats.text import clock_text, label
from tetris_tui.online.client import Client, OnlinePlayer
from tetris_tui.server.commons import Commons
from tetris_tui.server.names import GUEST_MARK, free_name
from tetris_tui.settings import reading, writing
from tetris_tui.settings.values import Settings
from tetris_tui.storage import accounts
from tetris_tui.storage.archive import Archive
from tetris_tui.storage.records import Entry, Standing
from tetris_tui.training.meter import measure

log = logging.getLogger("tetris_tui.server")


class _LoggedArchive(Archive):
    def keep(self, entry: Entry) -> Future[Standing | None]:
        track, result = entry.replay.tracks[0], entry.replay.result
        gave_up = any(move is Action.RESIGN for _, move in track.moves[-1:])
        outcome = "gave_up" if gave_up else result.outcome
        log.info(
            "result: %s, %s, %s, score %d, lines %d, time %s",
            *(track.name, entry.replay.setup.mode, outcome, result.score, result.lines),
            clock_text(result.time, exact=True),
        )
        return super().keep(entry)


class RemotePlayer(OnlinePlayer):
    def __init__(self, commons: Commons, fingerprint: str | None) -> None:
        """With no fingerprint, a guest."""
        super().__init__()
        self._commons = commons
        self._id: int | None = None
        self._name = ""
        self.is_guest = fingerprint is None
        self.bot_pool = commons.bot_pool
        self.archive = _LoggedArchive(
            commons.database,
            self.tell,
            measure,
            owner=fingerprint or accounts.GUEST + secrets.token_hex(8),
            worker=commons.worker,
            warn=self._warn,
            replay_limit=commons.limits.replays,
        )

    @property
    def name(self) -> str:
        return self._name

    @property
    def is_watching_a_game(self) -> bool:
        return self._id is not None and self._commons.lobby.is_watching_a_game(self._id)

    def _warn(self, message: str) -> None:
        log.warning("%s", message)  # it names a path on the server, which is not for players
        self.tell("The server has trouble with its records, so your games may not be kept.")

    async def arrive(self, login: str) -> None:
        account = None if self.is_guest else await self.archive.account()
        if account:
            self._name = account.name
            self.settings = reading.parse(account.settings).settings
            if login != account.name:
                self.tell(f"Your key is known here as {self.name}. Settings can change that.")
        else:
            await self._take_name(login)
        lobby = self._commons.lobby
        self.lobby = Client(lambda command: lobby.handle(player, command))
        self._id = player = lobby.arrive(self.name, self.archive, self.lobby.receive)
        self._commons.renamers[player] = (self.archive.owner, self._rename)

    def depart(self) -> None:
        if self._id is not None:
            del self._commons.renamers[self._id]
            self._commons.lobby.depart(self._id)
            self._id = None
        if self.is_guest:
            self.archive.forget_guest()

    async def _take_name(self, wanted: str) -> None:
        if not self.is_guest and (
            name := await self.archive.claim_name(partial(free_name, wanted))
        ):
            self._name = name
            if name != wanted:
                cause = "taken" if name != free_name(wanted, lambda _: False) else "too long or odd"
                self.tell(f"That name is {cause}, so you play as {name}.")
        else:
            here = self._commons.lobby.view.players
            others = {it.name.casefold() for it in here if it.id != self._id}
            self._name = free_name(wanted, lambda it: it.casefold() in others, GUEST_MARK)
            advice = " With an SSH key, your name and games are kept." if self.is_guest else ""
            self.tell(f"You play as {self.name}.{advice}")

    def _rename(self, name: str) -> None:
        self._name = name
        if self._id is not None:
            self._commons.lobby.rename(self._id, name)

    async def change_settings(self, settings: Settings) -> None:
        if label(settings.name):
            await self._take_name(settings.name)
            for owner, rename in self._commons.renamers.values():
                if owner == self.archive.owner:  # one key can be connected more than once
                    rename(self.name)
        self.settings = kept = replace(settings, name="")  # the name is the account's

        if not self.is_guest:
            self.archive.keep_settings(partial(writing.updated, "", Settings(), kept))
