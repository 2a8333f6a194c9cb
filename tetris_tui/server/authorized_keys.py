"""The keys that a private server lets in, from a file in OpenSSH's format.

Each option is honoured as sshd(8) describes it, or else its line is refused. asyncssh's own reader
lets in an expired key, and fails the whole file for one bad line.
"""

import calendar
import ipaddress
import logging
import re
import time
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path

import asyncssh

from tetris_tui.formats.text import decode_text

log = logging.getLogger("tetris_tui.server")

_KEY = re.compile(r"(?:sk-|ssh-|ecdsa-)\S+\s+[A-Za-z0-9+/=]+(?=\s|$)")
_OPTION = re.compile(r'([A-Za-z0-9-]+)(?:="((?:\\"|[^"])*)")?(?:,|(\s+))')
_EXPIRY = re.compile(r"(\d{8}|\d{12}|\d{14})(Z|UTC)?", re.IGNORECASE)
_NEVER_OFFERED = ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")
_HARMLESS_FLAGS = {*_NEVER_OFFERED, *(f"no-{feature}" for feature in _NEVER_OFFERED)}
_HARMLESS_VALUES = {"environment", "permitopen", "permitlisten", "tunnel"}
_TERMINAL_FLAGS = {"pty": True, "no-pty": False, "restrict": False}


@dataclass(frozen=True, slots=True)
class _AuthorizedKey:
    """One line of the file: a key, and the limits that its options set."""

    fingerprint: str = ""
    sources: str | None = None
    """The patterns of the `from` option."""
    expires: float = float("inf")
    has_terminal: bool = True
    needs_touch: bool = True


def check(path: Path) -> None:
    """Raise `ValueError` if the file would let nobody in."""
    if not _read_keys(path):
        raise ValueError(f"{path} holds no usable public key in OpenSSH's format")


def why_refused(path: Path, fingerprint: str, address: str) -> str:
    """Return the reason that a key may not come in, or an empty string if it may.

    Raises `ValueError` if the file cannot be read.
    """
    keys = [key for key in _read_keys(path) if key.fingerprint == fingerprint]
    # One line that lets the key in is enough, and its empty reason sorts first.
    return min((_why_line_refuses(key, address) for key in keys), default="is not authorized")


def needs_touch(path: Path, fingerprint: str, address: str) -> bool:
    """Tell whether a security key must be touched, by the first line that lets it in.

    Raises `ValueError` if the file cannot be read.
    """
    for key in _read_keys(path):
        if key.fingerprint == fingerprint and not _why_line_refuses(key, address):
            return key.needs_touch
    return True


def _why_line_refuses(key: _AuthorizedKey, address: str) -> str:
    if time.time() > key.expires:
        return "has expired"
    if key.sources is not None and not _matches_sources(address, key.sources):
        return "is not authorized from there"
    if not key.has_terminal:
        return "may not have a terminal, which the game needs"
    return ""


def _read_keys(path: Path) -> tuple[_AuthorizedKey, ...]:
    try:
        return _parse_file(decode_text(path.read_bytes()), path)
    except OSError as error:
        raise ValueError(f"cannot read the authorized keys {path}: {error.strerror}") from None


@lru_cache(maxsize=1)  # so that a bad line is logged once for each change of the file
def _parse_file(text: str, path: Path) -> tuple[_AuthorizedKey, ...]:
    keys = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        try:
            keys.append(_parse_line(line))
        except ValueError as error:
            log.warning("%s, line %d, is refused: %s", path, number, error)
    return tuple(keys)


def _parse_line(line: str) -> _AuthorizedKey:
    key = _AuthorizedKey()
    position = 0
    has_more_options = not _KEY.match(line)
    while has_more_options:
        option = _OPTION.match(line, position)
        if option is None:
            raise ValueError("it is not a key, with or without options")
        name, value, space_after = option.groups()
        key = _apply_option(key, name.lower(), value)
        position = option.end()
        has_more_options = not space_after

    public_key = _KEY.match(line, position)
    if public_key is None:
        raise ValueError("there is no public key in it")
    try:
        return replace(key, fingerprint=asyncssh.import_public_key(public_key[0]).get_fingerprint())
    except ValueError:
        raise ValueError("its key is damaged, or of an unknown kind") from None


def _apply_option(key: _AuthorizedKey, name: str, value: str | None) -> _AuthorizedKey:
    """Return the key as limited by one option. Raises `ValueError` if that cannot be honoured."""
    if value is None:
        if name in _HARMLESS_FLAGS:
            return key
        if name == "no-touch-required":
            return replace(key, needs_touch=False)
        if name in _TERMINAL_FLAGS:
            return replace(key, has_terminal=_TERMINAL_FLAGS[name])
    elif name in _HARMLESS_VALUES:
        return key
    elif name == "from" and key.sources is None:
        for pattern in value.split(","):
            if "/" in pattern:
                ipaddress.ip_network(pattern.lstrip("!"))  # raises for an inconsistent mask
        return replace(key, sources=value)
    elif name == "expiry-time" and (expiry := _EXPIRY.fullmatch(value)):
        digits, is_utc = expiry.groups()
        moment = time.strptime(digits.ljust(14, "0"), "%Y%m%d%H%M%S")
        expires = calendar.timegm(moment) if is_utc else time.mktime(moment)
        return replace(key, expires=min(key.expires, expires))
    raise ValueError(f"the option {name:.40} cannot be honoured as it is written")


def _matches_sources(address: str, sources: str) -> bool:
    """Tell whether an address matches a pattern of a `from` option, and no negated one.

    No name is looked up, as with sshd's default of `UseDNS no`; but `localhost` is known.
    """
    client = ipaddress.ip_address(address.partition("%")[0])
    client = getattr(client, "ipv4_mapped", None) or client
    names = [str(client)]
    if client.is_loopback:
        names.append("localhost")

    def matches(pattern: str) -> bool:
        try:
            return client in ipaddress.ip_network(pattern)
        except ValueError:
            wildcard = pattern.lower().replace("[", "[[]")  # to sshd, only * and ? are special
            return any(fnmatchcase(name, wildcard) for name in names)

    matching = [pattern for pattern in sources.split(",") if matches(pattern.removeprefix("!"))]
    return bool(matching) and not any(pattern.startswith("!") for pattern in matching)
