"""The host's own key, and the list of keys that a private server lets in."""

import os
from pathlib import Path

import asyncssh

from tetris_tui.formats.text import decoded

HOST_KEY_NAME = "ssh_host_ed25519_key"


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Made the first time. Raises `ValueError`; a key that cannot be read is never replaced."""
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


def authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    """Raises `ValueError`."""
    try:
        return asyncssh.import_authorized_keys(decoded(path.read_bytes()))
    except OSError as error:
        raise ValueError(f"cannot read the authorized keys {path}: {error.strerror}") from None
    except ValueError:
        raise ValueError(f"{path} holds no public key in OpenSSH's format") from None
