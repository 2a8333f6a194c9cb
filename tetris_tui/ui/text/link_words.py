"""A remote player's link, in words."""

from tetris_tui.online.client import PACED_ADVICE, Latency

JOINED = "Your game runs on this machine, so your keys never wait for the link."

_HARMFUL_JITTER = 15
"""The milliseconds of jitter at which one tap in some dozens goes too far."""


def describe_delay(link: Latency) -> str:
    if link.delay is None:
        return "not measured yet"
    if link.jitter > 0:
        return f"{link.delay} ms, jitter {link.jitter}"
    return f"{link.delay} ms"


def describe_briefly(link: Latency) -> str:
    """Describe a link in a few words, for the lobby."""
    if link.delay is None:
        return ""
    words = f"Link {describe_delay(link)}"
    return f"{words}: see Your profile" if link.jitter >= _HARMFUL_JITTER else words


def give_advice(link: Latency) -> str:
    """Explain what jitter does to play, and what a player can do about it."""
    sentences = ["Jitter spoils held keys: a release that comes late moves the piece too far."]
    if link.delay is not None:
        is_harmful = link.jitter >= _HARMFUL_JITTER
        sentences.append("Yours has enough to matter." if is_harmful else "Yours has little.")
    sentences.append("`tetris-tui join` has no such lag.")
    if link.is_paced:
        sentences.append(PACED_ADVICE)
    return " ".join(sentences)
