"""A remote player's link, in words."""

from tetris_tui.online.client import PACED_ADVICE, Latency

_SHAKY = 15
"""Milliseconds of jitter at which one tap in some dozens goes too far."""


def delay(link: Latency) -> str:
    if link.delay is None:
        return "not measured yet"
    return f"{link.delay} ms" + f", jitter {link.jitter}" * (link.jitter > 0)


def advice(link: Latency) -> str:
    verdict = "Yours has enough to matter." if link.jitter >= _SHAKY else "Yours has little."
    words = (
        "Jitter spoils held keys: a release that comes late moves the piece too far.",
        verdict * (link.delay is not None),
        "For taps, set Held keys to off in Settings.",
        PACED_ADVICE * link.is_paced,
    )
    return " ".join(filter(None, words))


def brief(link: Latency) -> str:
    return f"Link {delay(link)}" + ": see Your profile" * (link.jitter >= _SHAKY)
