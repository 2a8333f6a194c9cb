"""A player who has come over SSH, with their settings and games in the server's database."""

import logging
import secrets
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from tetris_tui.engine.actions import Action
from tetris_tui.formats.text import clock_text, label
from tetris_tui.online.client import PACED_ADVICE, LobbyClient, OnlinePlayer
from tetris_tui.server.names import GUEST_MARK, cleaned, free_name, likeness_to
from tetris_tui.server.state import ServerState
from tetris_tui.settings import reading, writing
from tetris_tui.settings.values import Settings
from tetris_tui.storage import accounts
from tetris_tui.storage.account_archive import AccountArchive
from tetris_tui.storage.accounts import Account, folded
from tetris_tui.storage.records import GameEntry, Standing
from tetris_tui.training.meter import measure

log = logging.getLogger("tetris_tui.server")


class _LoggedArchive(AccountArchive):
    def keep(self, entry: GameEntry) -> Future[Standing | None]:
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
    archive: AccountArchive

    def __init__(self, server_state: ServerState, fingerprint: str | None, address: str) -> None:
        """With no fingerprint, a guest."""
        super().__init__()
        self._server_state = server_state
        self._id: int | None = None
        self._name = ""
        self._has_account = False
        self.fingerprint, self.address = fingerprint, address
        self.open_saves = server_state.open_saves
        self.background = server_state.background_for(fingerprint or address)
        self.archive = _LoggedArchive(
            server_state.database,
            self.tell,
            measure,
            owner=fingerprint or accounts.GUEST + secrets.token_hex(8),
            worker=server_state.worker,
            warn=self._warn,
            replay_limit=server_state.limits.replays,
            background=self.background,
        )

    @property
    def name(self) -> str:
        return self._name

    @property
    def owner(self) -> str:
        return self.archive.owner

    @property
    def is_playing(self) -> bool:
        return self._id is not None and self._server_state.lobby.is_playing(self._id)

    @property
    def is_watching_a_game(self) -> bool:
        return self._id is not None and self._server_state.lobby.is_watching_a_game(self._id)

    def _warn(self, message: str) -> None:
        log.warning("%s", message)  # it names a path on the server, which is not for players
        self.tell("The server has trouble with its records, so your games may not be kept.")

    async def arrive(self, login: str) -> None:
        choose = partial(_free_among, login)
        if found := None if self.archive.is_guest else await self.archive.sign_in(choose):
            self._has_account = True
            self.follow(found[0])
            if found[1]:
                self._explain(login)
            elif login != self.name:
                self.tell(f"Your key is known here as {self.name}. Settings can change that.")
            await self._server_state.end_dead_visits(self.owner)
        else:
            self._take_a_guests_name(login)
        if self.link.is_paced and (found is None or found[1]):
            self.tell(PACED_ADVICE)
        lobby = self._server_state.lobby
        self.bot_pool = self._server_state.bots_for(
            self.owner if self.fingerprint else self.address
        )
        self.lobby = LobbyClient(lambda command: lobby.handle(player, command), self.tell)
        self._id = player = lobby.arrive(self.name, self.archive, self.bot_pool, self.lobby.receive)

    def depart(self) -> None:
        if self._id is not None:
            self._server_state.lobby.depart(self._id)
            self._id = None
        if self.archive.is_guest:
            self.archive.forget_guest()

    def follow(self, account: Account) -> None:
        if account.owner != self.owner or not self._name:
            self.settings = reading.parse(account.settings).settings
        self.archive.owner = account.owner
        self._rename(account.name)

    def _share(self, owner: str, account: Account) -> None:
        """One account can be connected more than once."""
        for member in self._server_state.members:
            if member.owner == owner:
                member.follow(account)

    # Names

    def _explain(self, wanted: str) -> None:
        if self.name != wanted:
            cause = "too long or odd" if self.name == _free_among(wanted, []) else "taken"
            self.tell(f"That name is {cause}, so you play as {self.name}.")

    def _take_a_guests_name(self, wanted: str) -> None:
        others = [it.name for it in self._server_state.lobby.view.players if it.id != self._id]
        self._rename(free_name(wanted, likeness_to(others), GUEST_MARK))
        advice = " With an SSH key, your name and games are kept." * self.archive.is_guest
        self.tell(f"You play as {self.name}.{advice}")

    async def _change_name(self, wanted: str) -> None:
        def choose(others: list[str]) -> str:
            name = cleaned(wanted)
            is_a_sham = likeness_to(others)(name) and folded(name) not in map(folded, others)
            return "" if is_a_sham else _free_among(wanted, others)

        if not self._has_account:
            self._take_a_guests_name(wanted)
        elif name := await self.archive.rename(choose):
            self._share(self.owner, Account(self.owner, name, ""))
            self._explain(wanted)
        elif name is not None:
            self.tell("That name looks too much like another player's.")

    def _rename(self, name: str) -> None:
        self._name = name
        if self._id is not None:
            self._server_state.lobby.rename(self._id, name)

    # Settings and keys

    async def change_settings(self, settings: Settings) -> None:
        if label(settings.name):
            await self._change_name(settings.name)
        old, new = self.settings, replace(settings, name="")  # the name is the account's
        self.settings = new

        def changed(stored: str) -> str:
            """Another connection may have changed the rest."""
            return writing.updated(
                "", Settings(), reading.parse(stored).settings.with_changes(old, new)
            )

        if self._has_account:
            self.archive.change_settings(changed)

    def code_for_another_key(self) -> str:
        self._check_for_an_account()
        return self._server_state.new_key_code(self.owner)

    async def join_account(self, code: str) -> None:
        self._check_for_an_account()
        if (other := self._server_state.use_key_code(code)) is None:
            raise ValueError("That code is wrong, used or too old.")
        if other == self.owner:
            raise ValueError("That code was this account's. Enter a new one with your other key.")
        if (account := await self.archive.join(other)) is None:
            raise ValueError("The keys could not be joined.")
        self._share(self.owner, account)

    def _check_for_an_account(self) -> None:
        if not self._has_account:
            raise ValueError("That needs an SSH key, and you play as a guest.")


def _free_among(wanted: str, others: list[str]) -> str:
    return free_name(wanted, likeness_to(others))
