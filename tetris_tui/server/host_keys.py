"""The server's SSH host key."""

import os
from pathlib import Path

import asyncssh

HOST_KEY_NAME = "ssh_host_ed25519_key"


def load_or_create(folder: Path) -> asyncssh.SSHKey:
    """Return the folder's host key, which is made the first time.

    Raises `ValueError` for a key that cannot be read, and never replaces it.
    """
    path = folder / HOST_KEY_NAME
    try:
        if not os.path.lexists(path):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            _create(path)
        return asyncssh.import_private_key(path.read_bytes())
    except OSError as error:
        raise ValueError(f"cannot use the host key {path}: {error.strerror}") from None
    except ValueError as error:
        raise ValueError(f"cannot read the host key {path}: {error}") from None


def _create(path: Path) -> None:
    """Write a new key that only this user can read. It appears whole, or not at all."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.touch(mode=0o600, exist_ok=False)
        with draft.open("wb") as file:
            file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            file.flush()
            os.fsync(file.fileno())
        draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
