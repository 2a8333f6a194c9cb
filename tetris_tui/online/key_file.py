"""Making an SSH key, for a server or for a player who has none."""

import os
from pathlib import Path

import asyncssh


def create_key_file(path: Path) -> None:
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
