"""Positions for the bot's tests."""

from hypothesis import strategies as st

from tetris_tui.rules.setup import new_game

T_SLOT = [
    "XXXX......",
    "XXX...XXXX",
    "XXXX.XXXXX",
]
WELL = ["XXXXXXXXX."] * 4

# Mostly empty rows leave room for tucks and kicks; mostly filled ones make nooks and full rows.
_rows = st.one_of(*[st.text(marks, min_size=10, max_size=10) for marks in (".X", ".IO", ".IOTSZ")])
_sparse = st.sets(st.integers(0, 9), max_size=4).map(
    lambda filled: "".join("X" if x in filled else "." for x in range(10))
)
_drawn = st.lists(st.one_of(_sparse, _sparse, _rows), min_size=2, max_size=8)
boards = st.builds(
    lambda rows, base: rows + ["XXXXXXXXX."] * base, _drawn, st.sampled_from([0, 0, 0, 8, 12])
)
rule_sets = st.sampled_from(["modern", "league"])
kinds = st.sampled_from("TTTIOSZJL")


def practice(queue, board=(), **more):
    return new_game("practice", seed=1, queue=queue, board=board, **more)
