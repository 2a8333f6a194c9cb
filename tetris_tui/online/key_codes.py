"""The codes with which a second SSH key joins an account."""

import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

from tetris_tui.online import commands, views
from tetris_tui.online.allowances import Allowance
from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.storage.accounts import Account

CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # no I or O, which pass for digits

_CODE_LENGTH = 8
_CODE_SECONDS = 600


def random_code(length: int) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


class _IssuedCode(NamedTuple):
    """A code, and the time at which it stops working."""

    code: str
    expires_at: float


class KeyCodes:
    """Gives out codes, says what entering one would do, and joins the accounts."""

    def __init__(self, wrong_codes: Allowance, on_join: Callable[[str, Account], None]) -> None:
        """`on_join` is given the id of the account that has gone, and the account that stays."""
        self._wrong_codes = wrong_codes
        self._on_join = on_join
        self._codes: dict[str, _IssuedCode] = {}
        """The latest code of each account."""

    async def answer(self, player: LobbyPlayer, question: commands.KeyQuestion) -> views.View:
        """Answer a question about codes. Raises `ValueError`, with a message for the player."""
        if player.storage.is_guest:
            raise ValueError("That needs an SSH key, and you play as a guest.")
        match question:
            case commands.AskKeyCode():
                code = random_code(_CODE_LENGTH)
                self._codes[player.account_id] = _IssuedCode(code, time.monotonic() + _CODE_SECONDS)
                return views.KeyCode(code)
            case commands.CheckKeyCode(code):
                preview = await player.storage.accounts.preview_join(self._find(player, code))
                if preview is None:
                    raise ValueError("The keys cannot be joined.")
                return views.JoinOffer(preview.name, preview.restarts_rating)
            case commands.JoinAccount(code):
                return await self._join(player, self._find(player, code))

    def _find(self, player: LobbyPlayer, typed: str) -> str:
        """Return the id of the account that gave a code."""
        self._wrong_codes.check(player)
        wanted = "".join(filter(str.isalpha, typed)).upper()
        for account_id, (code, expires_at) in self._codes.items():
            if code == wanted and time.monotonic() < expires_at:
                if account_id == player.account_id:
                    raise ValueError("That code is this account's. Enter it with your other key.")
                return account_id
        self._wrong_codes.spend(player)
        raise ValueError("That code is wrong, used or too old.")

    async def _join(self, player: LobbyPlayer, staying_id: str) -> views.AccountJoined:
        old_id = player.account_id
        del self._codes[staying_id]
        self._codes.pop(old_id, None)
        account = await player.storage.accounts.join(staying_id)
        if account is None:
            raise ValueError("The keys could not be joined.")
        self._on_join(old_id, account)
        return views.AccountJoined(account.name)
