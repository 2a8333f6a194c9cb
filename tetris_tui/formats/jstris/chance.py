"""Jstris's random numbers, and the bags that it draws with them."""

from collections.abc import Iterator

_WORD = 2**32


def bags(seed: str, *, avoids_sz: bool) -> Iterator[str]:
    """Deal bags without end. With `avoids_sz`, the first piece is never an S or a Z."""
    draws = alea(seed)
    while True:
        left = list("IOTLJSZ")
        bag = [left.pop(int(next(draws) * len(left))) for _ in range(7)]
        if avoids_sz:
            first = next(place for place, kind in enumerate(bag) if kind not in "SZ")
            bag[0], bag[first] = bag[first], bag[0]
        avoids_sz = False
        yield "".join(bag)


def alea(seed: str) -> Iterator[float]:
    """Yield the numbers of Johannes Baagøe's generator, a multiply-with-carry of lag 3."""
    mashed = list(_mash([" "] * 3 + [seed] * 3))
    lagged = [(mashed[index] - mashed[index + 3]) % 1 for index in range(3)]
    carry = 1
    while True:
        product = 2_091_639 * lagged.pop(0) + carry / _WORD
        carry = int(product)
        lagged.append(product - carry)
        yield lagged[-1]


def _mash(texts: list[str]) -> Iterator[float]:
    """Hash each text as Alea does for its seed. The state runs on from one text to the next."""
    state = float(0xEFC8249D)
    for text in texts:
        for character in text:
            scaled = 0.02519603282416938 * (state + ord(character))
            whole = int(scaled) % _WORD
            product = (scaled - whole) * whole
            state = int(product) % _WORD
            state += (product - state) * _WORD
        yield int(state) % _WORD / _WORD
