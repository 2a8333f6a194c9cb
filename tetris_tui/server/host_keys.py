"""The server's SSH host key."""

import os
from pathlib import Path

import asyncssh

from tetris_tui.online.key_file import create_key_file

HOST_KEY_NAME = "ssh_host_ed25519_key"


def load_or_create(folder: Path) -> asyncssh.SSHKey:
    """Return the folder's host key, which is made the first time.

    Raises `ValueError` for a key that cannot be read, and never replaces it.
    """
    path = folder / HOST_KEY_NAME
    try:
        if not os.path.lexists(path):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            create_key_file(path)
        return asyncssh.import_private_key(path.read_bytes())
    except OSError as error:
        raise ValueError(f"cannot use the host key {path}: {error.strerror}") from None
    except ValueError as error:
        raise ValueError(f"cannot read the host key {path}: {error}") from None
