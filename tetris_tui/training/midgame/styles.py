"""The ways in which the games that puzzles come from are played.

These weights are apart from the bot's, which are tuned now and then. A change to any of them
changes the puzzle of every seed, which players share.
"""

from dataclasses import replace

from tetris_tui.search.goals import DigGoal, PuzzleGoal, SpinGoal
from tetris_tui.search.weights import Weights

STACKING = Weights(
    height=-15,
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
    single=-200,
    double=-200,
    triple=-200,
)
"""A tidy stack around a well, which is seldom cleared."""

T_SPINS = replace(
    STACKING,
    t_slot_open=60,
    t_slot_single=220,
    t_slot_double=450,
    held_t=60,
    tetris=200,
    mini_single=-200,
    mini_double=-200,
    mini_triple=-200,
    t_spin_single=100,
    t_spin_double=700,
    t_spin_triple=900,
    wasted_t=-200,
)

TRIPLES = replace(
    T_SPINS,
    t_slot_open=0,
    t_slot_single=0,
    t_slot_double=100,
    triple_slot_open=450,
    triple_slot_single=650,
    triple_slot_double=850,
    triple_slot_triple=1200,
    t_spin_single=-100,
    t_spin_double=100,
    t_spin_triple=1800,
)

OTHER_SPINS = replace(
    STACKING,
    spin_slot_open=60,
    spin_slot_single=150,
    spin_slot_double=350,
    mini_single=100,
    mini_double=600,
    mini_triple=700,
)
"""Spins of the pieces other than the T, which the league's rules count as minis."""

BEGINNER = Weights(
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
)
"""A copy of the weights of the level 2 bot."""

DIGGING = replace(
    BEGINNER, garbage_cover=-200, garbage_gap=-30, well_row=0, dug_row=2000, spared_piece=500
)


def style_for(goal: PuzzleGoal) -> Weights:
    """Return the weights that are most likely to lead to a goal."""
    match goal:
        case SpinGoal(kind="T", rows=3):
            return TRIPLES
        case SpinGoal(kind="T"):
            return T_SPINS
        case SpinGoal():
            return OTHER_SPINS
        case DigGoal():
            return DIGGING
    return BEGINNER
