"""Telling apart players who have no key, by where they connect from."""

from ipaddress import IPv6Address, IPv6Network

GUESTS_AT = "guests@"
"""The start of the id that all the guests of one address share in bans, mutes and limits."""

_HOUSEHOLD_PREFIX = 64
"""One IPv6 customer can use any address that begins with the same 64 bits."""


def network_of(address: str) -> str:
    """Return an IPv4 address as it is, and for an IPv6 address its owner's whole network."""
    try:
        ipv6 = IPv6Address(address)
    except ValueError:
        return address
    return str(ipv6.ipv4_mapped or IPv6Network((int(ipv6), _HOUSEHOLD_PREFIX), strict=False))


def guests_at(address: str) -> str:
    """Return the id of an address's guests. A guest's own id lasts for only one connection."""
    return GUESTS_AT + network_of(address)
