"""A first-time player is shown the keys, and once what terminal would let them hold keys."""

import pytest

from tests.support.games import entry
from tests.support.sessions import new_player
from tests.ui.driving import playing, running

KEYS = "← → move  Space drop"
ADVICE = "Alacritty"


def newcomer(**settings):
    """Return a player of whom nothing is known but what the database says."""
    player = new_player(**settings)
    player.tips_due = None
    return player


def above_footer(ui):
    return "\n".join(ui.text.splitlines()[:-1])


async def test_the_first_game_shows_both_tips_and_no_later_game_does():
    async with running(player=newcomer()) as ui:
        await ui.press("enter")
        await ui.until(ADVICE)
        await ui.press("space")
        assert KEYS in above_footer(ui)
        await ui.press("q down enter")
        assert ui.is_on("PlayScreen")
        assert ADVICE not in ui.text
    async with running(playing("marathon"), newcomer()) as ui:
        await ui.until(lambda: ui.app.player.tips_due is not None)
        assert not ui.app.player.tips_due


async def test_the_advice_waits_for_a_terminal_that_needs_it():
    async with running(playing("marathon"), newcomer(held_keys="on")) as ui:
        await ui.until(lambda: "drop" in above_footer(ui))
        assert ADVICE not in ui.text
    async with running(playing("marathon"), newcomer()) as ui:
        await ui.until(ADVICE)
        assert "drop" not in above_footer(ui)


async def test_a_player_with_games_from_a_release_is_not_taught_the_keys():
    player = newcomer()
    player.storage.games.keep(entry("marathon"))
    async with running(playing("marathon"), player) as ui:
        await ui.until(ADVICE)
        assert "drop" not in above_footer(ui)


@pytest.mark.parametrize(
    ("mode", "preset", "shown", "absent"),
    [
        ("marathon", "vim", "H L", "← →"),
        ("classic", "guideline", "turn", "drop"),
        ("versus", "guideline", "drop", ADVICE),
    ],
)
async def test_the_keys_are_the_players_own_and_the_modes(mode, preset, shown, absent):
    async with running(playing(mode), newcomer(preset=preset)) as ui:
        await ui.until(lambda: shown in above_footer(ui))
        assert absent not in above_footer(ui)


async def test_a_tip_that_had_no_room_is_still_due():
    async with running(playing("marathon"), newcomer(), size=(40, 14)) as ui:
        await ui.until(lambda: ui.app.player.tips_due)
        await ui.settled()
    async with running(playing("marathon"), newcomer()) as ui:
        await ui.until(KEYS)
