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

from tetris_tui.formats.text import decoded

log = logging.getLogger("tetris_tui.server")

_KEY = re.compile(r"(?:sk-|ssh-|ecdsa-)\S+\s+[A-Za-z0-9+/=]+(?=\s|$)")
_OPTION = re.compile(r'([A-Za-z0-9-]+)(?:="((?:\\"|[^"])*)")?(?:,|(\s+))')
_EXPIRY = re.compile(r"(\d{8}|\d{12}|\d{14})(Z|UTC)?", re.IGNORECASE)
_NEVER_OFFERED = ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")
_HARMLESS_FLAGS = {*_NEVER_OFFERED, *(f"no-{it}" for it in _NEVER_OFFERED)}
_HARMLESS_VALUES = {"environment", "permitopen", "permitlisten", "tunnel"}
_TERMINAL_FLAGS = {"pty": True, "no-pty": False, "restrict": False}


@dataclass(frozen=True, slots=True)
class _AuthorizedKey:
    fingerprint: str = ""
    sources: str | None = None
    expires: float = float("inf")
    has_terminal: bool = True
    needs_touch: bool = True


def check(path: Path) -> None:
    """Raises `ValueError` if it would let nobody in."""
    if not _lines(path):
        raise ValueError(f"{path} holds no usable public key in OpenSSH's format")


def why_refused(path: Path, fingerprint: str, address: str) -> str:
    """Empty if the key may come in. Raises `ValueError` if the file cannot be read."""
    reasons = [_why_not(it, address) for it in _lines(path) if it.fingerprint == fingerprint]
    return min(reasons, default="is not authorized")


def needs_touch(path: Path, fingerprint: str, address: str) -> bool:
    """Tell whether a security key must be touched, by the first line that lets it in.

    Raises `ValueError` if the file cannot be read.
    """
    for line in _lines(path):
        if line.fingerprint == fingerprint and not _why_not(line, address):
            return line.needs_touch
    return True


def _why_not(line: _AuthorizedKey, address: str) -> str:
    if time.time() > line.expires:
        return "has expired"
    if line.sources is not None and not _is_among(address, line.sources):
        return "is not authorized from there"
    return "" if line.has_terminal else "may not have a terminal, which the game needs"


def _lines(path: Path) -> tuple[_AuthorizedKey, ...]:
    try:
        return _parsed(decoded(path.read_bytes()), path)
    except OSError as error:
        raise ValueError(f"cannot read the authorized keys {path}: {error.strerror}") from None


@lru_cache(maxsize=1)  # so that a bad line is logged once for each change of the file
def _parsed(text: str, path: Path) -> tuple[_AuthorizedKey, ...]:
    lines = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        try:
            lines += [_line(line)] if line and not line.startswith("#") else []
        except ValueError as error:
            log.warning("%s, line %d, is refused: %s", path, number, error)
    return tuple(lines)


def _line(text: str) -> _AuthorizedKey:
    line, place, has_options = _AuthorizedKey(), 0, not _KEY.match(text)
    while has_options:
        if (option := _OPTION.match(text, place)) is None:
            raise ValueError("it is not a key, with or without options")
        line = _with_option(line, option[1].lower(), option[2])
        place, has_options = option.end(), not option[3]
    if (key := _KEY.match(text, place)) is None:
        raise ValueError("there is no public key in it")
    try:
        return replace(line, fingerprint=asyncssh.import_public_key(key[0]).get_fingerprint())
    except ValueError:
        raise ValueError("its key is damaged, or of an unknown kind") from None


def _with_option(line: _AuthorizedKey, name: str, value: str | None) -> _AuthorizedKey:
    if name in (_HARMLESS_FLAGS if value is None else _HARMLESS_VALUES):
        return line
    if value is None and name == "no-touch-required":
        return replace(line, needs_touch=False)
    if value is None and name in _TERMINAL_FLAGS:
        return replace(line, has_terminal=_TERMINAL_FLAGS[name])
    if value is not None and name == "from" and line.sources is None:
        for network in (it.lstrip("!") for it in value.split(",") if "/" in it):
            ipaddress.ip_network(network)  # raises for a mask that is inconsistent
        return replace(line, sources=value)
    if name == "expiry-time" and (stamp := _EXPIRY.fullmatch(value or "")):
        moment = time.strptime(stamp[1].ljust(14, "0"), "%Y%m%d%H%M%S")
        expires = calendar.timegm(moment) if stamp[2] else time.mktime(moment)
        return replace(line, expires=min(line.expires, expires))
    raise ValueError(f"the option {name:.40} cannot be honoured as it is written")


def _is_among(address: str, sources: str) -> bool:
    """No name is looked up, as with sshd's default of `UseDNS no`; but `localhost` is known."""
    own = ipaddress.ip_address(address.partition("%")[0])
    own = getattr(own, "ipv4_mapped", None) or own
    names = [str(own), *["localhost"] * own.is_loopback]

    def matches(pattern: str) -> bool:
        try:
            return own in ipaddress.ip_network(pattern)
        except ValueError:
            return any(fnmatchcase(it, pattern.lower().replace("[", "[[]")) for it in names)

    found = [it for it in sources.split(",") if matches(it.removeprefix("!"))]
    return bool(found) and not any(it.startswith("!") for it in found)
