"""The review of a round, on the screen."""

import re

from tests.support.games import topped_out
from tests.support.outside import as_file, key, ttr, ttrm
from tests.support.scripted import Script
from tests.ui.driving import running
from tetris_tui.engine.actions import Action, Attack
from tetris_tui.formats import any_replay
from tetris_tui.ui.destinations import ToReview
from tetris_tui.ui.messages import Go

DROP = Action.HARD_DROP
WON_ROUND = any_replay.read(as_file(ttrm()))[0]


def round_with_a_spike():
    """Return a round whose first O covers the well, and whose second takes seven rows."""
    script = Script("versus", 1, queue="OOOOOOOO", board=["XXXXXXXXX."] * 4, hold="O")
    script.press([Action.TO_RIGHT_WALL, DROP, Attack(7)]).wait(2)
    return script.press([Action.TO_LEFT_WALL, DROP, DROP]).replay


async def test_the_summary_names_the_round_and_a_piece_shows_the_opponent_and_the_best_line():
    async with running(Go(ToReview(WON_ROUND))) as ui:
        await ui.until("You won: bo lost")
        assert "ann against bo, round 1" in ui.text
        await ui.press("right")
        await ui.until("B shows the best line.")
        assert "▝bo" in ui.text  # the name is set into the floor of their well
        assert "BEST" not in ui.text
        await ui.press("b")
        assert await ui.until("BEST: ")


async def test_another_games_mistakes_join_the_deck_at_a_key():
    drops = [event for frame in range(10, 80, 10) for event in key(frame, "hardDrop")]
    (blind_drops,) = any_replay.read(as_file(ttr(drops, 7, 0)))
    async with running(Go(ToReview(blind_drops))) as ui:
        await ui.until("REVIEW  accuracy")
        puzzles = ui.app.player.storage.puzzles
        assert ui.app.screen.review.mistakes
        assert (await puzzles.deck()).size == 0
        await ui.until("D add puzzles")  # the footer has room for it at 80 columns
        await ui.press("d")
        assert (await puzzles.deck()).size > 0


async def test_the_footer_offers_to_scroll_only_the_summary():
    async with running(Go(ToReview(round_with_a_spike()))) as ui:
        await ui.until("REVIEW  accuracy")
        await ui.until("PgDn scroll")
        await ui.press("right")
        await ui.until("Enter practise")
        assert "PgDn" not in ui.text


async def test_the_spike_is_on_the_timeline_and_comes_again_in_practice():
    async with running(Go(ToReview(round_with_a_spike()))) as ui:
        await ui.until("REVIEW  accuracy")
        assert "▼7" in ui.text
        await ui.press("right a")
        await ui.until(lambda: ui.app.session is not None)
        assert ui.app.game.incoming_rows == 0
        await ui.press("space")
        assert (ui.app.game.tally.pieces, ui.app.game.incoming_rows) == (1, 7)


async def test_a_grades_bar_stays_on_its_line_in_the_narrowest_of_three_columns():
    async with running(Go(ToReview(topped_out("versus"))), size=(140, 33)) as ui:
        await ui.until("bad decision")
        grades = [line for line in ui.text.splitlines() if "━" in line]
        assert grades
        assert all(re.search(r"[a-z] +\d+ ━", line) for line in grades)
