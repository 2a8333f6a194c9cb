"""Positions drawn as text, and short ways to play on from them."""

import json
from dataclasses import replace
from pathlib import Path

from tetris_tui import Action, Facing, Piece, new_game, reduce

MS = 1000
SECOND = 1_000_000


def cases(name):
    """Read the cases in one of the files of tests/cases/."""
    text = (Path(__file__).parents[1] / "cases" / f"{name}.jsonl").read_text()
    return [json.loads(line) for line in text.splitlines()]


def cells_of(rows, marks="X"):
    """Return the cells with one of these marks, in rows that are given top first."""
    return {
        (x, y)
        for y, row in enumerate(reversed(rows))
        for x, mark in enumerate(row)
        if mark in marks
    }


def hanging(picture, left, top):
    """Return the cells of a picture such as `XX./.XX` whose top left corner is at (left, top)."""
    rows = picture.split("/")
    return {(left + x, top - len(rows) + 1 + y) for x, y in cells_of(rows, "XO")}


def covering(game, kind, facing, cells):
    """Return the game with its piece replaced by the one that covers these cells."""
    piece = Piece(game.rules.new_piece(kind).shape, 0, 0, Facing[facing])
    x, y = min(cells)
    from_x, from_y = min(piece.cells)
    piece = piece.moved(x - from_x, y - from_y)
    assert piece.cells == set(cells), "the drawing is not of that piece"
    return replace(game, piece=piece, fall=replace(game.fall, lowest=piece.bottom))


def position(picture, kind, facing="N", mode="marathon", then="", **options):
    """Make a game from a drawing in which `#` is the piece in play. `then` are the next pieces."""
    rows = picture.split()
    board = [row.replace("#", ".") for row in rows]
    game = new_game(mode, seed=1, queue=kind + then, board=board, **options)
    return covering(game, kind, facing, cells_of(rows, "#"))


def play(game, *actions):
    """Make the moves, with no time between them."""
    for action in actions:
        game = reduce(game, action)
    return game


def until(game, time):
    """Leave the game alone until a game time."""
    return reduce(game, Action.TICK, time)


def swept_until(game, time):
    """Leave the game alone until a time, sweeping its stack away so that it cannot top out."""
    while game.now < time and not game.is_over:
        game = replace(game, board=game.board.with_rows([]))
        game = until(game, min(time, game.now + 30 * SECOND))
    return game


def left_edge(game):
    return min(x for x, _ in game.piece.cells)


def clearing(game, rows, *, perfect=False):
    """Return the game after an upright I has cleared this many rows, 0 to 4, at the left wall."""
    width = game.board.width
    stack = ["." + "X" * (width - 1)] * rows
    if not perfect:
        stack.append("." * (width - 1) + "X")
    board = game.board.with_rows(stack)
    facing = "N" if game.rules.name == "original" else "E"
    game = covering(replace(game, board=board), "I", facing, {(0, y) for y in range(4)})
    return play(game, Action.SOFT_DROP if game.rules.name == "classic" else Action.HARD_DROP)


# By the clear's name: a drawing, the facing of its T, and the turn that spins the T in.
_SPINS = {
    "T-SPIN": ("XX#....... X.##...... XX#X......", "E", Action.ROTATE),
    "T-SPIN SINGLE": ("XX#....... X.##...... XX#XXXXXXX", "E", Action.ROTATE),
    "T-SPIN DOUBLE": ("XX#....... X.##XXXXXX XX#XXXXXXX", "E", Action.ROTATE),
    "T-SPIN TRIPLE": (
        "XX#....... X###...... X.XXXXXXXX X..XXXXXXX X.XXXXXXXX",
        "N",
        Action.ROTATE,
    ),
    "MINI T-SPIN": (".#........ ###....... .XXXXXXXX.", "N", Action.ROTATE),
    "MINI T-SPIN SINGLE": (".#........ ###....... .XXXXXXXXX", "N", Action.ROTATE),
    "MINI T-SPIN DOUBLE": (
        ".X........ ###....... X#........ X..XXXXXXX X.XXXXXXXX",
        "S",
        Action.ROTATE_CCW,
    ),
}


def spinning(game, name):
    """Return the game after a T has been spun in and locked, to make the clear of this name."""
    picture, facing, turn = _SPINS[name]
    drawn = position(picture, "T", facing)
    return play(replace(game, board=drawn.board, piece=drawn.piece), turn, Action.HARD_DROP)
