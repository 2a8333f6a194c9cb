"""A player who has come over SSH, with their settings and games in the server's database."""

import logging
import secrets
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tetris_tui.engine.actions import Action
from tetris_tui.formats.text import clock_text, label
from tetris_tui.play.player import Player
from tetris_tui.server.names import GUEST_MARK, free_name
from tetris_tui.settings import reading, writing
from tetris_tui.settings.values import Settings
from tetris_tui.storage import accounts
from tetris_tui.storage.archive import Archive
from tetris_tui.storage.records import Entry, Standing

if TYPE_CHECKING:
    from tetris_tui.server.host import Host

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


class RemotePlayer(Player):
    def __init__(self, host: "Host", fingerprint: str | None) -> None:
        """With no fingerprint, a guest."""
        super().__init__()
        self._lobby = host.lobby
        self._players = host.players
        self._name = ""
        self.is_guest = fingerprint is None
        self.bot_pool = host.bot_pool
        self.archive = _LoggedArchive(
            host.database,
            self.tell,
            owner=fingerprint or accounts.GUEST + secrets.token_hex(8),
            worker=host.worker,
            warn=self._warn,
            replay_limit=host.limits.replays,
        )

    @property
    def name(self) -> str:
        return self._name

    def _warn(self, message: str) -> None:
        log.warning("%s", message)  # it names a path on the server, which is not for players
        self.tell("The server has trouble with its records, so your games may not be kept.")

    async def arrive(self, login: str) -> None:
        account = None if self.is_guest else await self.archive.account()
        if account:
            self._name = account.name
            self.settings = reading.parse(account.settings)
            if login != account.name:
                self.tell(f"Your key is known here as {self.name}. Settings can change that.")
        else:
            await self._take_name(login)
        self.visitor = self._lobby.arrive(self.name)
        self._players.add(self)

    def depart(self) -> None:
        self._players.discard(self)
        if self.visitor:
            self._lobby.depart(self.visitor)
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
            others = {it.name.casefold() for it in self._lobby.visitors if it is not self.visitor}
            self._name = free_name(wanted, lambda it: it.casefold() in others, GUEST_MARK)
            advice = " With an SSH key, your name and games are kept." if self.is_guest else ""
            self.tell(f"You play as {self.name}.{advice}")

    async def change_settings(self, settings: Settings) -> None:
        if label(settings.name) and self.visitor:
            await self._take_name(settings.name)
            for same in self._players:  # one key can be connected more than once
                if same.visitor and same.archive.owner == self.archive.owner:
                    same._name = same.visitor.name = self.name
            self._lobby.changed()
        self.settings = kept = replace(settings, name="")  # the name is the account's

        if not self.is_guest:
            self.archive.keep_settings(partial(writing.updated, "", Settings(), kept))
