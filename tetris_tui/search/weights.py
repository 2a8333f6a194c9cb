"""What the search cares about, for each aim."""

import json
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path
from typing import Any

from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.rules.modes import Aim

VERSUS_WEIGHTS_FILE = Path(__file__).with_name("versus_weights.json")
"""The weights that the bot plays versus with, by name, for "modern" and for "league" rules."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Weights:
    """The worth of each feature of a board and of a move. 100 is roughly one row of attack."""

    # The height of the stack.
    height: int = 0
    """Each row, up to the highest block."""
    upper_half: int = 0
    """Each row of the stack, or of the garbage that waits, in the upper half of the well."""
    top_quarter: int = 0
    """Each such row in the top quarter, in addition."""
    high_middle: int = 0
    """Each row by which the columns where pieces appear reach into the upper half."""

    # Holes. A hole is an empty cell with a block somewhere above it.
    hole: int = 0
    overhang: int = 0
    """Given back for a hole that a piece can be tucked into."""
    holed_row: int = 0
    """A row with any other hole in it."""
    cover: int = 0
    """A block in the four rows above a hole."""

    # The surface.
    transition: int = 0
    """A change between filled and empty along a row."""
    step: int = 0
    """Each row of a step between two columns."""
    tall_step: int = 0
    """Each row of a step past its first, in addition."""
    cliff: int = 0
    """Each row of a step past its second, in addition."""

    # The well, which here is the lowest column. Its place counts once it has a row ready.
    well_row: int = 0
    """A row that lacks only its cell in the well."""
    well_at_wall: int = 0
    well_one_from_wall: int = 0
    well_two_from_wall: int = 0
    well_three_from_wall: int = 0
    well_in_middle: int = 0

    # Slots for spins, by the rows that the spin would clear. An open slot would clear none yet.
    t_slot_open: int = 0
    t_slot_single: int = 0
    t_slot_double: int = 0
    triple_slot_open: int = 0
    """The upright slot of a T-spin triple."""
    triple_slot_single: int = 0
    triple_slot_double: int = 0
    triple_slot_triple: int = 0
    spin_slot_open: int = 0
    """A slot for an S, Z, J or L."""
    spin_slot_single: int = 0
    spin_slot_double: int = 0

    # The way down to the garbage.
    garbage_cover: int = 0
    """Each row that has to be cleared to open the hole in the top row of garbage."""
    garbage_gap: int = 0
    """Each cell that has to be filled to clear those rows."""
    next_garbage_cover: int = 0
    """Each block that has been stacked over the next hole down."""

    # What is kept for later.
    held_t: int = 0
    held_i: int = 0
    back_to_back: int = 0
    """Having a back-to-back chain at all."""
    chain_link: int = 0
    """Each of a chain's first few clears, which lead up to a surge."""
    charged_row: int = 0
    """A row of the surge that breaking the chain would let loose."""

    # Clears.
    single: int = 0
    double: int = 0
    triple: int = 0
    tetris: int = 0
    mini_single: int = 0
    mini_double: int = 0
    mini_triple: int = 0
    mini_tetris: int = 0
    t_spin_single: int = 0
    t_spin_double: int = 0
    t_spin_triple: int = 0
    perfect_clear: int = 0
    combo: int = 0
    """Each clear that came straight before this one."""

    # Attack and defence.
    bonus_attack: int = 0
    """Each row that back-to-back, a surge, a combo or a perfect clear adds to the attack."""
    digging_attack: int = 0
    """Each row that the rules add for clearing garbage. At 0, it is not counted on to cancel."""
    big_attack: int = 0
    """Each row by which one clear's attack is more than a Tetris."""
    early_attack: int = 0
    """Each row of attack, for each piece by which it comes before the end of the line."""
    cancelled_row: int = 0
    risen_row: int = 0
    dug_row: int = 0

    # Pieces.
    wasted_t: int = 0
    """A T that clears no row with a spin."""
    wasted_i: int = 0
    """An I that makes neither a Tetris nor a clear with a spin."""
    spared_piece: int = 0
    """In a race, each piece by which the goal comes sooner."""

    refuses_fatal_moves: bool = False
    """Whether a move that loses the game at once, if the waiting garbage rises, is never the best
    while there is another. It is then so even if every line seems lost a few pieces later."""


def versus_weights(rules: RuleSet) -> Weights:
    """Return the weights with which the bot attacks under these rules."""
    return _read_versus_weights("league" if rules.spins.by_being_stuck else "modern")


@cache
def _read_versus_weights(name: str) -> Weights:
    by_name = json.loads(VERSUS_WEIGHTS_FILE.read_bytes())
    return Weights(**by_name[name], refuses_fatal_moves=True)


@cache
def without_spins(weights: Weights) -> Weights:
    """Return weights that build no slots and save no T, for rules under which nothing spins."""
    of_slots = [field.name for field in fields(Weights) if "_slot_" in field.name]
    zeros: dict[str, Any] = dict.fromkeys([*of_slots, "held_t", "wasted_t"], 0)
    return replace(weights, **zeros)


ATTACK = Weights(
    height=-30,
    upper_half=-100,
    top_quarter=-400,
    hole=-150,
    overhang=110,
    holed_row=-60,
    cover=-20,
    transition=-8,
    step=-28,
    tall_step=-14,
    cliff=-16,
    well_row=50,
    well_at_wall=20,
    well_two_from_wall=20,
    well_three_from_wall=50,
    well_in_middle=50,
    t_slot_open=20,
    t_slot_single=150,
    t_slot_double=330,
    back_to_back=100,
    charged_row=90,
    single=-160,
    double=-130,
    triple=-90,
    tetris=390,
    mini_single=-120,
    mini_double=-80,
    mini_triple=20,
    mini_tetris=390,
    t_spin_single=110,
    t_spin_double=420,
    t_spin_triple=600,
    bonus_attack=100,
    wasted_t=-130,
)
"""Tetrises and T-spins, for the rows that they send. These are set by hand, and the review
uses them."""

SCORE = replace(
    ATTACK,
    charged_row=80,
    single=-140,
    double=-110,
    triple=-70,
    tetris=360,
    mini_single=-80,
    mini_double=-40,
    mini_triple=-20,
    mini_tetris=360,
    t_spin_single=200,
    t_spin_double=460,
    t_spin_triple=640,
    bonus_attack=80,
)
"""Tetrises and T-spins, for their points."""

LINES = Weights(
    height=-20,
    upper_half=-60,
    top_quarter=-400,
    hole=-250,
    overhang=80,
    holed_row=-150,
    cover=-25,
    transition=-20,
    step=-20,
    tall_step=-14,
    cliff=-20,
    well_row=10,
    well_at_wall=30,
    spared_piece=100,
)
"""A low, clean stack, where one clear is as good as another."""

DIG = replace(LINES, upper_half=-20, cover=-50, well_row=0, well_at_wall=0, dug_row=150)
"""Getting through garbage."""

CONSOLE = replace(
    LINES,
    height=-10,
    upper_half=-120,
    well_row=45,
    well_at_wall=60,
    single=-70,
    double=-100,
    triple=-110,
    tetris=400,
    spared_piece=0,
)
"""Tetrises down a side, where there are no spins."""

BY_AIM = {Aim.SCORE: SCORE, Aim.LINES: LINES, Aim.DIG: DIG, Aim.ATTACK: ATTACK}
