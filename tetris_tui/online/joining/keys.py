"""The player's SSH keys, in the order in which ssh offers them, since the first is the account."""

import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import asyncssh

from tetris_tui.online.key_file import create_key_file
from tetris_tui.storage import places

AskPassphrase = Callable[[Path, Callable[[str], None]], Awaitable[bool]]
"""Asks for a key's passphrase until the given function takes it, which raises `ValueError` for a
wrong one. Returns False if the player gives up."""

_USUAL_FILES = ("id_rsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk")


def own_key_file() -> Path:
    """Return the place of the key that is made for a player who has none."""
    return places.data_dir() / "id_ed25519"


async def find_keys(
    identity: Path | None, agent: asyncssh.SSHAgentClient, ask_passphrase: AskPassphrase
) -> list[asyncssh.SSHKeyPair]:
    """Return the keys to offer, making one if there is none. Raises `ValueError`."""
    in_agent: list[asyncssh.SSHKeyPair] = []
    with suppress(OSError, ValueError):  # there is no agent
        in_agent += await agent.get_keys()
    if identity:
        unlocked = [key for key in in_agent if key.public_data == _public_half(identity)]
        return unlocked or [await _load(identity, ask_passphrase)]

    keys = []
    # Our own key exists only for a player who once had no other. It keeps them that account.
    if os.path.lexists(own_key_file()):
        keys.append(await _load(own_key_file(), ask_passphrase))
    files = [path for name in _USUAL_FILES if (path := Path.home() / ".ssh" / name).exists()]
    usual_keys = {_public_half(path) for path in files}
    keys += [key for key in in_agent if key.public_data in usual_keys]
    keys += [key for key in in_agent if key.public_data not in usual_keys]
    for path in files:
        if not keys:
            keys.append(await _load(path, ask_passphrase))
        else:  # only a private server looks past the first key, so nobody is asked about these
            with suppress(OSError, ValueError):
                keys.append(_read(path))
    return keys or [_create_own_key()]


def _public_half(path: Path) -> bytes | None:
    with suppress(OSError, ValueError):
        return asyncssh.read_public_key(path.with_name(f"{path.name}.pub")).public_data
    return None


def _read(path: Path, passphrase: str | None = None) -> asyncssh.SSHKeyPair:
    key = asyncssh.import_private_key(path.read_bytes(), passphrase)
    return asyncssh.load_keypairs([key])[0]


async def _load(path: Path, ask_passphrase: AskPassphrase) -> asyncssh.SSHKeyPair:
    """Read a key. To pass over one that is locked would make the player somebody else."""
    try:
        return _read(path)
    except OSError as error:
        raise ValueError(f"Cannot read the key {path}: {error.strerror}.") from None
    except ValueError as error:
        if "passphrase" not in str(error).lower():  # asyncssh has no error of its own for this
            raise ValueError(f"{path} is not a private SSH key.") from None

    unlocked: list[asyncssh.SSHKeyPair] = []

    def unlock(passphrase: str) -> None:
        try:
            unlocked.append(_read(path, passphrase))
        except (OSError, ValueError):
            raise ValueError("That passphrase does not open the key.") from None

    if not await ask_passphrase(path, unlock):
        raise ValueError(f"The key {path} stays locked, so the server was not joined.")
    return unlocked[0]


def _create_own_key() -> asyncssh.SSHKeyPair:
    path = own_key_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        create_key_file(path)
        key = asyncssh.read_private_key(path)
        key.write_public_key(path.with_suffix(".pub"))  # to give to a private server's host
    except OSError as error:
        raise ValueError(f"Cannot make a key in {path.parent}: {error.strerror}.") from None
    return _read(path)
