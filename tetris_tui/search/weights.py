"""What the bot cares about, for each aim. 100 is roughly one row of attack."""

from dataclasses import dataclass, replace

from tetris_tui.rules.modes import Aim


@dataclass(frozen=True, slots=True, kw_only=True)
class Weights:
    # The board.
    height: int
    upper_half: int
    """For each row of rubble or waiting garbage in the upper half of the well."""
    top_quarter: int
    hole: int
    """An empty cell with a block somewhere above it."""
    overhang: int
    """Given back for a hole that a piece can be tucked into."""
    holed_row: int
    cover: int
    """A block in the four rows above a hole."""
    transition: int
    """A change between filled and empty along a row."""
    steps: tuple[int, int, int]
    """For each row of a step between columns, for each past its first, and past its second."""
    well_row: int
    """A row that lacks only its cell in the well, the lowest column."""
    well_column: tuple[int, ...]
    """By the well's distance from the nearer wall."""
    slot: tuple[int, int, int]
    """A place for a T-spin, by the rows that it would clear."""
    back_to_back: int
    charged_row: int = 0
    """A row of the surge that breaking the chain would let loose."""

    # The move.
    clears: tuple[tuple[int, ...], ...]
    """By spin, then by rows. The last entry stands for any more."""
    bonus_attack: int
    """For each row that back-to-back, a combo or a perfect clear adds to the attack."""
    wasted_t: int
    dug_row: int = 0
    spared_piece: int = 0
    """In a race, for each piece by which the goal comes sooner."""


ATTACK = Weights(
    height=-30,
    upper_half=-100,
    top_quarter=-400,
    hole=-150,
    overhang=110,
    holed_row=-60,
    cover=-20,
    transition=-8,
    steps=(-28, -14, -16),
    well_row=50,
    well_column=(20, 0, 20, 50, 50),
    slot=(20, 150, 330),
    back_to_back=100,
    charged_row=90,
    clears=((0, -160, -130, -90, 390), (0, -120, -80, 20, 390), (0, 110, 420, 600)),
    bonus_attack=100,
    wasted_t=-130,
)

SCORE = replace(
    ATTACK,
    clears=((0, -140, -110, -70, 360), (0, -80, -40, -20, 360), (0, 200, 460, 640)),
    charged_row=80,
    bonus_attack=80,
)

LINES = Weights(
    height=-20,
    upper_half=-60,
    top_quarter=-400,
    hole=-250,
    overhang=80,
    holed_row=-150,
    cover=-25,
    transition=-20,
    steps=(-20, -14, -20),
    well_row=10,
    well_column=(30, 0),
    slot=(0, 0, 0),
    back_to_back=0,
    clears=((0,), (0,), (0,)),
    bonus_attack=0,
    wasted_t=0,
    spared_piece=100,
)

DIG = replace(LINES, upper_half=-20, cover=-50, well_row=0, well_column=(0,), dug_row=150)

CONSOLE = replace(
    LINES,
    height=-10,
    upper_half=-120,
    well_row=45,
    well_column=(60, 0),
    clears=((0, -70, -100, -110, 400), (0,), (0,)),
    spared_piece=0,
)
"""Tetrises down a side, where there are no spins."""

BY_AIM = {Aim.SCORE: SCORE, Aim.LINES: LINES, Aim.DIG: DIG, Aim.ATTACK: ATTACK}
