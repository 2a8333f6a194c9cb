"""The attack and the worth of each clear, as tables that are made by asking the rule set."""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.search.core.bitboard import SPINS, Grid
from tetris_tui.search.weights import Weights

MOST_ROWS = 4
"""Only a given board can have more full rows, and they count as this many."""

_TETRIS_ATTACK = 4
_LINKS_THAT_COUNT = 5
"""A league chain of this length has charged its first surge."""


class ClearType(NamedTuple):
    """All that the search tells clears apart by, besides the combo and the chain before them."""

    rows: int
    spin: int
    is_perfect: bool
    takes_garbage: bool


_ROW_COUNTS = range(1, MOST_ROWS + 1)
_SPIN_INDEXES = range(len(SPINS))
_NO_AND_YES = (False, True)
CLEAR_TYPES = [
    ClearType(*fields) for fields in product(_ROW_COUNTS, _SPIN_INDEXES, _NO_AND_YES, _NO_AND_YES)
]


class ClearResult(NamedTuple):
    """What comes of a clear."""

    worth: int
    attack: int
    sure_attack: int
    """The part of the attack that is counted on to cancel garbage."""
    chain: int
    """The length of the back-to-back chain after it."""
    is_difficult: bool


@lru_cache(maxsize=512)
def weigh_clears(
    grid: Grid, weights: Weights, streak: int, chain: int
) -> dict[tuple[int, int, bool, bool], ClearResult]:
    """Weigh every type of clear, given the length of the combo and of the back-to-back chain."""
    worths_by_spin = (
        (weights.single, weights.double, weights.triple, weights.tetris),
        (weights.mini_single, weights.mini_double, weights.mini_triple, weights.mini_tetris),
        (weights.t_spin_single, weights.t_spin_double, *[weights.t_spin_triple] * 2),
    )
    old_chain_worth = _weigh_chain(grid, weights, chain)
    results: dict[tuple[int, int, bool, bool], ClearResult] = {}
    for clear_type, facts in zip(CLEAR_TYPES, _ask_rules(grid, streak, chain), strict=True):
        attack = facts.plain_attack + facts.bonus_attack + facts.digging_attack
        worth = (
            worths_by_spin[clear_type.spin][clear_type.rows - 1]
            + (weights.perfect_clear if clear_type.is_perfect else 0)
            + weights.combo * streak
            + weights.bonus_attack * facts.bonus_attack
            + weights.digging_attack * facts.digging_attack
            + weights.big_attack * max(0, attack - _TETRIS_ATTACK)
            + _weigh_chain(grid, weights, facts.chain)
            - old_chain_worth
        )
        sure_attack = attack if weights.digging_attack else attack - facts.digging_attack
        results[clear_type] = ClearResult(
            worth, attack, sure_attack, facts.chain, facts.is_difficult
        )
    return results


def list_chains_after(grid: Grid, streak: int, chain: int) -> list[int]:
    """Return the length of the back-to-back chain after each of the `CLEAR_TYPES`."""
    return [facts.chain for facts in _ask_rules(grid, streak, chain)]


def _weigh_chain(grid: Grid, weights: Weights, chain: int) -> int:
    """Return the worth of having a chain so long, with any surge that it has charged."""
    if not chain:
        return 0
    return (
        weights.back_to_back
        + weights.chain_link * min(chain, _LINKS_THAT_COUNT)
        + weights.charged_row * _count_surge(grid, chain)
    )


class _ClearFacts(NamedTuple):
    """What the rules say of a clear. Its attack is given in the parts that are weighed apart."""

    plain_attack: int
    bonus_attack: int
    digging_attack: int
    chain: int
    is_difficult: bool


@lru_cache(maxsize=512)
def _ask_rules(grid: Grid, streak: int, chain: int) -> list[_ClearFacts]:
    """Return the facts of each of the `CLEAR_TYPES`."""
    facts = []
    for rows, spin, is_perfect in product(_ROW_COUNTS, _SPIN_INDEXES, _NO_AND_YES):
        alone = Clear(rows, SPINS[spin], perfect=is_perfect)
        clear, new_chain = grid.rules.scoring.apply_chains(alone, streak, chain)
        plain = _count_plain_attack(grid, rows, spin)
        attack = _count_attack(grid, clear)
        extra = _count_attack(grid, replace(clear, dug=1)) - attack
        for digging in (0, extra):  # without garbage, and with it
            facts.append(_ClearFacts(plain, attack - plain, digging, new_chain, clear.is_difficult))
    return facts


@lru_cache(maxsize=256)
def _count_plain_attack(grid: Grid, rows: int, spin: int) -> int:
    return _count_attack(grid, Clear(rows, SPINS[spin]))


@lru_cache(maxsize=1024)
def _count_surge(grid: Grid, chain: int) -> int:
    return _count_attack(grid, Clear(1, Spin.NONE, broken_chain=chain))


def _count_attack(grid: Grid, clear: Clear) -> int:
    """Count a clear's rows of attack, without the multiplier of a long round."""
    return sum(grid.rules.attack.volleys(clear, 1))
