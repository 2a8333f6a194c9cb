"""Servers' addresses, and the list of those that the player has joined."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from tetris_tui.formats.text import decode_text
from tetris_tui.storage import places

DEFAULT_PORT = 2222

_MAX_PORT = 65535
_MAX_LENGTH = 320
_HOST_AND_PORT = re.compile(
    r"(?:\[(?P<bracketed>[\w:.%]+)\]|(?P<host>\w[\w.-]*))(?::(?P<port>[0-9]{1,5}))?"
)
_IPV6 = re.compile(r"[0-9a-fA-F]*:[0-9a-fA-F]*:[\w:.%]*")


@dataclass(frozen=True, slots=True)
class ServerAddress:
    """A server's address, and the name and key with which the player logs in there."""

    host: str
    port: int = DEFAULT_PORT
    name: str = ""
    """The name to ask for. If it is empty, the player's own is used."""
    identity: Path | None = None
    """The only key to offer, if the player has named one."""

    @classmethod
    def parse(cls, text: str, identity: Path | None = None) -> "ServerAddress":
        """Read `[NAME@]HOST[:PORT]`. Raises `ValueError`."""
        name, _, place = text.strip().removeprefix("ssh://").rpartition("@")
        found = _HOST_AND_PORT.fullmatch(f"[{place}]" if _IPV6.fullmatch(place) else place)
        if found is None or len(text) > _MAX_LENGTH or not name.isprintable():
            raise ValueError(f"{text!r:.60} is not an address, such as ann@example.org:2222")
        port = int(found["port"] or DEFAULT_PORT)
        if not 0 < port <= _MAX_PORT:
            raise ValueError(f"a port is a number from 1 to {_MAX_PORT}, not {port}")
        return cls((found["bracketed"] or found["host"]).lower(), port, name, identity)

    @property
    def place(self) -> str:
        """The host, and the port unless it is the usual one."""
        if self.port == DEFAULT_PORT:
            return self.host
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}"

    def __str__(self) -> str:
        return f"{self.name}@{self.place}" if self.name else self.place


def remembered() -> list[ServerAddress]:
    """List the servers that have been joined, the latest first."""
    with suppress(OSError):
        return [address for line in _read_lines() if (address := _parse_line(line))]
    return []


def remember(address: ServerAddress) -> None:
    """Put a server at the top of the list. Raises `OSError`."""
    line = f"{address}\t{address.identity}" if address.identity else str(address)
    _replace(address, [line])


def forget(address: ServerAddress) -> None:
    """Take a server off the list. Raises `OSError`."""
    _replace(address, [])


def _file() -> Path:
    """The list has a line for each server: its address, and after a tab any key file."""
    return places.data_dir() / "servers.txt"


def _read_lines() -> list[str]:
    return decode_text(_file().read_bytes()).splitlines() if _file().exists() else []


def _parse_line(line: str) -> ServerAddress | None:
    text, _, identity = line.partition("\t")
    with suppress(ValueError):
        return ServerAddress.parse(text, Path(identity) if identity else None)
    return None


def _replace(address: ServerAddress, first_lines: list[str]) -> None:
    """Rewrite the list without an address. Lines that cannot be read are left as they are."""
    path = _file()
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        others = [line for line in _read_lines() if _parse_line(line) != address]
        draft = path.with_suffix(".new")
        text = "".join(f"{line}\n" for line in (*first_lines, *others))
        draft.write_text(text, encoding="utf-8", errors="replace")
        draft.replace(path)
