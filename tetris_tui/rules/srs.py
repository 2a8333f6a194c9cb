"""The Super Rotation System's shapes and kicks, with TETR.IO's half turns; and its SRS+."""

from dataclasses import replace

from tetris_tui.engine.piece import Facing, Kicks, Offsets, Shape
from tetris_tui.engine.turning import Turning

KINDS = "IOTSZJL"


def _kicks(table: dict[str, Offsets]) -> Kicks:
    """Make a kick table, in which every turn tries (0, 0) before the given offsets. +y is up."""
    return tuple(
        tuple(((0, 0), *table.get(old.name + new.name, ())) for new in Facing) for old in Facing
    )


_JLSTZ_KICKS = _kicks(
    {
        "NE": ((-1, 0), (-1, 1), (0, -2), (-1, -2)),
        "EN": ((1, 0), (1, -1), (0, 2), (1, 2)),
        "ES": ((1, 0), (1, -1), (0, 2), (1, 2)),
        "SE": ((-1, 0), (-1, 1), (0, -2), (-1, -2)),
        "SW": ((1, 0), (1, 1), (0, -2), (1, -2)),
        "WS": ((-1, 0), (-1, -1), (0, 2), (-1, 2)),
        "WN": ((-1, 0), (-1, -1), (0, 2), (-1, 2)),
        "NW": ((1, 0), (1, 1), (0, -2), (1, -2)),
        "NS": ((0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)),
        "SN": ((0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)),
        "EW": ((1, 0), (1, 2), (1, 1), (0, 2), (0, 1)),
        "WE": ((-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)),
    }
)

_I_HALF_TURNS: dict[str, Offsets] = {
    "NS": ((0, 1),),
    "SN": ((0, -1),),
    "EW": ((1, 0),),
    "WE": ((-1, 0),),
}

_I_KICKS = _kicks(
    {
        "NE": ((-2, 0), (1, 0), (-2, -1), (1, 2)),
        "EN": ((2, 0), (-1, 0), (2, 1), (-1, -2)),
        "ES": ((-1, 0), (2, 0), (-1, 2), (2, -1)),
        "SE": ((1, 0), (-2, 0), (1, -2), (-2, 1)),
        "SW": ((2, 0), (-1, 0), (2, 1), (-1, -2)),
        "WS": ((-2, 0), (1, 0), (-2, -1), (1, 2)),
        "WN": ((1, 0), (-2, 0), (1, -2), (-2, 1)),
        "NW": ((-1, 0), (2, 0), (-1, 2), (2, -1)),
        **_I_HALF_TURNS,
    }
)

# TETR.IO's kicks for the I, which are the same to the left as to the right.
_SYMMETRIC_I_KICKS = _kicks(
    {
        "NE": ((1, 0), (-2, 0), (-2, -1), (1, 2)),
        "EN": ((-1, 0), (2, 0), (-1, -2), (2, 1)),
        "ES": ((-1, 0), (2, 0), (-1, 2), (2, -1)),
        "SE": ((-2, 0), (1, 0), (-2, 1), (1, -2)),
        "SW": ((2, 0), (-1, 0), (2, 1), (-1, -2)),
        "WS": ((1, 0), (-2, 0), (1, 2), (-2, -1)),
        "WN": ((1, 0), (-2, 0), (1, -2), (-2, 1)),
        "NW": ((-1, 0), (2, 0), (2, -1), (-1, 2)),
        **_I_HALF_TURNS,
    }
)

_MIDDLE = (1, 1)

SHAPES = (
    Shape.drawn(
        "I",
        "..../XXXX/..../.... ..X./..X./..X./..X. ..../..../XXXX/.... .X../.X../.X../.X..",
        _MIDDLE,
        _I_KICKS,
    ),
    Shape.drawn("O", "XX/XX", (0, 1)),
    Shape.drawn("T", ".X./XXX/... .X./.XX/.X. .../XXX/.X. .X./XX./.X.", _MIDDLE, _JLSTZ_KICKS),
    Shape.drawn("S", ".XX/XX./... .X./.XX/..X .../.XX/XX. X../XX./.X.", _MIDDLE, _JLSTZ_KICKS),
    Shape.drawn("Z", "XX./.XX/... ..X/.XX/.X. .../XX./.XX .X./XX./X..", _MIDDLE, _JLSTZ_KICKS),
    Shape.drawn("J", "X../XXX/... .XX/.X./.X. .../XXX/..X .X./.X./XX.", _MIDDLE, _JLSTZ_KICKS),
    Shape.drawn("L", "..X/XXX/... .X./.X./.XX .../XXX/X.. XX./.X./.X.", _MIDDLE, _JLSTZ_KICKS),
)

SRS = Turning(SHAPES)
SRS_PLUS = Turning((replace(SHAPES[0], kicks=_SYMMETRIC_I_KICKS), *SHAPES[1:]))
