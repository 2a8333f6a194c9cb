"""A held hard drop without releases, where a held key is a tap, a delay, and then quick taps."""

import pytest

from tests.support.sessions import columns, new_player
from tests.support.wired import wired
from tests.ui.driving import playing

LEFT, UP = "\x1b[D", "\x1b[A"


def held(key, interval):
    """Return what a held key sends: a tap, half a second, and six repeats."""
    return [key, 0.5, *[key, interval] * 6]


@pytest.mark.parametrize(
    ("sends", "pieces"),
    [
        pytest.param(held(" ", 0.03), 2, id="quick repeats"),
        pytest.param(held(" ", 0.09), 2, id="slow repeats"),
        pytest.param([*held(" ", 0.03), 0.3, " " * 10], 2, id="repeats that a link holds up"),
        pytest.param([*held(" ", 0.03), 0.12, " "], 3, id="a tap after the repeats"),
        pytest.param([" ", 0.15] * 5, 5, id="taps"),
        pytest.param([" ", 0.45, " " * 3], 4, id="taps that a link holds up"),
        pytest.param([" ", 0.03, LEFT, 0.03, " "], 2, id="a move between two drops"),
    ],
)
async def test_a_held_space_drops_two_pieces_and_each_tap_drops_one(sends, pieces):
    async with wired(playing("practice", "I" * 20)) as ui:
        await ui.send(*sends)
        assert ui.app.game.tally.pieces == pieces


async def test_it_is_the_key_bound_to_hard_drop_that_does_not_repeat():
    player = new_player()
    player.settings = player.settings.with_keys("hard_drop", ("up",)).with_keys("left", ("space",))
    async with wired(playing("practice", "O" * 20), player) as ui:
        await ui.send(*held(UP, 0.03), *held(" ", 0.03))
        assert (ui.app.game.tally.pieces, columns(ui.app.game)) == (2, [0, 1])


async def test_a_held_arrow_repeats():
    async with wired(playing("practice", "O")) as ui:
        await ui.send(*held(LEFT, 0.03))
        assert columns(ui.app.game) == [0, 1]


async def test_a_held_space_repeats_in_a_text_field():
    async with wired(playing("practice", "O")) as ui:
        await ui.send("n", "I", *held(" ", 0.03), "T")
        assert ui.app.focused.value.endswith("I       T")
