"""The servers' keys that the player trusts: those in ~/.ssh, which is only read, and our own."""

from contextlib import suppress
from pathlib import Path

import asyncssh

from tetris_tui.formats.text import decode_text
from tetris_tui.online.joining.servers import ServerAddress
from tetris_tui.storage import places

_SSH_PORT = 22


def is_known(address: ServerAddress, key: asyncssh.SSHKey) -> bool:
    """Tell whether a server's key is trusted, or else new.

    Raises `ValueError` if it is revoked, or if the server is known by another key.
    """
    files_with_other_keys = []
    is_trusted = False
    for path in (_own_file(), Path.home() / ".ssh" / "known_hosts"):
        # With the port in the name, the key of the same machine's sshd is not taken for this one.
        trusted, _, revoked, *_ = _read(path).match(_name_of(address), "", None)
        if key in revoked:
            raise ValueError(f"The key of {address.place} is revoked in {path}.")
        if key in trusted:
            is_trusted = True
        elif trusted:
            files_with_other_keys.append(path)
    if files_with_other_keys and not is_trusted:
        raise ValueError(
            f"The key of {address.place} has changed, so this may be another machine. It is now "
            f"{key.get_fingerprint()}. If the host confirms that, delete the line for "
            f"{_name_of(address)} in {files_with_other_keys[0]}."
        )
    return is_trusted


def trust(address: ServerAddress, key: asyncssh.SSHKey) -> None:
    """Add a server's key to our own file. Raises `OSError`."""
    path = _own_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    kind, data, *_comment = key.export_public_key().decode().split()
    has_open_line = path.exists() and path.read_bytes()[-1:] not in (b"", b"\n")
    with path.open("a", encoding="utf-8") as file:
        if has_open_line:
            file.write("\n")
        file.write(f"{_name_of(address)} {kind} {data}\n")


def _own_file() -> Path:
    return places.data_dir() / "known_hosts"


def _name_of(address: ServerAddress) -> str:
    return address.host if address.port == _SSH_PORT else f"[{address.host}]:{address.port}"


def _read(path: Path) -> asyncssh.SSHKnownHosts:
    """Read a file of known hosts. Like ssh, pass over a damaged line, and go on."""
    known_hosts = asyncssh.SSHKnownHosts()
    try:
        text = decode_text(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return known_hosts
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    for line in text.splitlines():
        with suppress(ValueError):
            known_hosts.load(line)
    return known_hosts
