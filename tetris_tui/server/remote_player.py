"""A player who has come over SSH, with their settings and games in the server's database."""

import logging
import secrets
from dataclasses import replace
from functools import partial

from tetris_tui.engine.actions import Action
from tetris_tui.formats.text import clock_text, label
from tetris_tui.online.client import PACED_ADVICE, LobbyClient, OnlinePlayer
from tetris_tui.online.commands import Question
from tetris_tui.online.views import View
from tetris_tui.server.names import GUEST_MARK, clean_name, free_name, lookalike_test
from tetris_tui.server.state import ServerState
from tetris_tui.settings import reading, writing
from tetris_tui.settings.values import Settings
from tetris_tui.storage import accounts
from tetris_tui.storage.accounts import Account, fold_name
from tetris_tui.storage.records import GameEntry
from tetris_tui.storage.server_storage import ServerStorage
from tetris_tui.training.meter import measure

log = logging.getLogger("tetris_tui.server")


def _log_result(entry: GameEntry) -> None:
    track = entry.replay.tracks[0]
    result = entry.replay.result
    outcome = result.outcome
    if track.moves and track.moves[-1][1] is Action.RESIGN:
        outcome = "beaten" if entry.replay.is_decided_by_goal else "gave_up"
    log.info(
        "result: %s, %s, %s, score %d, lines %d, time %s",
        track.name,
        entry.replay.setup.mode,
        outcome,
        result.score,
        result.lines,
        clock_text(result.time, exact=True),
    )


class RemotePlayer(OnlinePlayer):
    """The player of one SSH session. One who has no key's fingerprint is a guest."""

    storage: ServerStorage

    def __init__(self, server_state: ServerState, fingerprint: str | None, address: str) -> None:
        super().__init__()
        self._server_state = server_state
        self._lobby_id: int | None = None
        self._name = ""
        self._has_account = False
        self.fingerprint = fingerprint
        self.address = address
        self.open_saves = server_state.open_saves
        self.background = server_state.background_for(fingerprint or address)
        self.storage = ServerStorage(
            server_state.database,
            self.tell,
            measure,
            account_id=fingerprint or accounts.GUEST + secrets.token_hex(8),
            worker=server_state.worker,
            warn=self._warn,
            on_repair=self._report_repair,
            replay_limit=server_state.limits.replays,
            background=self.background,
            on_keep=_log_result,
        )

    @property
    def name(self) -> str:
        return self._name

    @property
    def account_id(self) -> str:
        return self.storage.account_id

    @property
    def is_playing(self) -> bool:
        return self._lobby_id is not None and self._server_state.lobby.is_playing(self._lobby_id)

    @property
    def is_watching_a_game(self) -> bool:
        return self._lobby_id is not None and self._server_state.lobby.is_watching_a_game(
            self._lobby_id
        )

    def _warn(self, message: str) -> None:
        log.warning("%s", message)  # it names a path on the server, which is not for players
        self.tell("The server has trouble with its records, so your games may not be kept.")

    def _report_repair(self, message: str) -> None:
        log.warning("%s", message)
        self.tell("The server has repaired its records. Some earlier games may be missing.")

    async def arrive(self, login: str) -> None:
        """Sign in with the key, or else as a guest, and enter the lobby."""
        signed_in = None
        if not self.storage.is_guest:
            signed_in = await self.storage.accounts.sign_in(partial(_free_name_among, login))

        if signed_in:
            account, is_newcomer = signed_in
            self._has_account = True
            self.use_account(account)
            if is_newcomer:
                self._explain_changed_name(login)
            elif login != self.name:
                self.tell(f"Your key is known here as {self.name}. Settings can change that.")
            await self._server_state.end_dead_sessions(self.account_id)
        else:
            is_newcomer = True
            self._take_guest_name(login)
        if self.link.is_paced and is_newcomer:
            self.tell(PACED_ADVICE)
        self._enter_lobby(await self.storage.mutes.all() if signed_in else set())

    def _enter_lobby(self, muted: set[str]) -> None:
        lobby = self._server_state.lobby
        account_or_address = self.account_id if self.fingerprint else self.address
        self.bot_pool = self._server_state.bots_for(account_or_address)
        self.lobby = LobbyClient(lambda command: lobby.handle(lobby_id, command), self.tell)
        lobby_id = lobby.arrive(
            self.name, self.storage, self.bot_pool, self.lobby.receive, self.address, muted
        )
        self._lobby_id = lobby_id

    async def ask_lobby(self, question: Question) -> View:
        """Return the lobby's answer to a question, or its refusal."""
        assert self._lobby_id is not None
        return await self._server_state.lobby.answer(self._lobby_id, question)

    def depart(self) -> None:
        """Leave the lobby. A guest's games are deleted."""
        if self._lobby_id is not None:
            self._server_state.lobby.depart(self._lobby_id)
            self._lobby_id = None
        if self.storage.is_guest:
            self.storage.accounts.forget_guest()

    def use_account(self, account: Account) -> None:
        """Take an account's name, and its settings too unless it is already this player's."""
        if account.id != self.account_id or not self._name:
            self.settings = reading.parse(account.settings).settings
        self.storage.account_id = account.id
        self._rename(account.name)

    # Names

    def _explain_changed_name(self, wanted: str) -> None:
        if self.name != wanted:
            is_only_cleaned = self.name == _free_name_among(wanted, [])
            cause = "too long or odd" if is_only_cleaned else "taken"
            self.tell(f"That name is {cause}, so you play as {self.name}.")

    def _take_guest_name(self, wanted: str) -> None:
        players = self._server_state.lobby.view.players
        others = [player.name for player in players if player.id != self._lobby_id]
        self._rename(free_name(wanted, lookalike_test(others), GUEST_MARK))
        advice = " With an SSH key, your name and games are kept." if self.storage.is_guest else ""
        self.tell(f"You play as {self.name}.{advice}")

    async def _change_name(self, wanted: str) -> None:
        def choose(others: list[str]) -> str:
            """Return a free name, or an empty string if the wanted one imitates another's."""
            name = clean_name(wanted)
            is_imitation = lookalike_test(others)(name) and fold_name(name) not in map(
                fold_name, others
            )
            return "" if is_imitation else _free_name_among(wanted, others)

        if not self._has_account:
            self._take_guest_name(wanted)
            return
        name = await self.storage.accounts.rename(choose)
        if name:
            self._server_state.update_account(self.account_id, Account(self.account_id, name, ""))
            self._explain_changed_name(wanted)
        elif name == "":  # None is an error of the database, which the storage has reported
            self.tell("That name looks too much like another player's.")

    def _rename(self, name: str) -> None:
        self._name = name
        if self._lobby_id is not None:
            self._server_state.lobby.rename(self._lobby_id, name)

    # Settings

    async def change_settings(self, settings: Settings) -> None:
        if label(settings.name):
            await self._change_name(settings.name)
        old = self.settings
        new = replace(settings, name="")  # the name is the account's
        self.settings = new

        def apply_changes(stored: str) -> str:
            """Store only these changes, since another connection may have made others."""
            merged = reading.parse(stored).settings.with_changes(old, new)
            return writing.update_text("", Settings(), merged)

        if self._has_account:
            self.storage.accounts.change_settings(apply_changes)


def _free_name_among(wanted: str, others: list[str]) -> str:
    return free_name(wanted, lookalike_test(others))
