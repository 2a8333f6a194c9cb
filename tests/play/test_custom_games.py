"""The bot, replays, saves, records and the review, at the corners of the custom rules."""

import pytest

from tests.support.games import bot_game, replay_of
from tests.support.reviews import review_of
from tests.support.sessions import (
    config_of,
    continue_saved_game,
    kept_games,
    new_player,
    open_session,
    press,
    top_out,
)
from tetris_tui.coach.puzzles import make_puzzles
from tetris_tui.engine.actions import SECOND, Action
from tetris_tui.formats.fumen import games
from tetris_tui.formats.replay import replay_text
from tetris_tui.play.practice import practice_from
from tetris_tui.rules.setup import Setup

CORNERS = [
    {"width": 4, "height": 10},
    {"width": 4, "height": 40, "rules": "league", "half_turns": False},
    {"width": 20, "height": 40, "lines": 40},
    {"width": 20, "height": 10, "gravity": 0, "spins": "none"},
    {"gravity": 20, "lock_delay": 100, "garbage": 60, "messiness": 50, "multiplier": 2},
    {"previews": 0, "dealer": "random"},
    {"previews": 0, "hold": False, "time": 60},
]


@pytest.mark.parametrize("options", CORNERS, ids=str)
def test_the_bot_plays_a_game_that_is_written_read_and_reviewed(options):
    replay = bot_game(Setup.of("custom", 1, options), pieces=6, level=5)
    assert (replay.result.pieces, replay.result.outcome) == (6, "unfinished")
    text = replay_text.write(replay)
    assert "\nformat 5\n" in text
    assert replay_text.parse(text) == replay
    assert len(review_of(replay).verdicts) == 6


def test_custom_rules_give_no_puzzles():
    def count_puzzles(options):
        moves = [(second * SECOND, Action.HARD_DROP) for second in range(1, 7)]
        return len(list(make_puzzles(review_of(replay_of(Setup.of("custom", 1, options), moves)))))

    assert count_puzzles({}) > 0
    assert count_puzzles({"hold": False}) == 0


def test_versus_keeps_its_old_text_until_a_rule_is_changed():
    text = replay_text.write(bot_game(Setup.of("versus", 1), pieces=1))
    assert "\nformat 1\n" in text
    assert "\noptions level=3 rounds=2\n" in text
    text = replay_text.write(bot_game(Setup.of("versus", 1, {"width": 4}), pieces=1))
    assert "\nformat 5\n" in text
    assert "\noptions level=3 rounds=2 width=4\n" in text


@pytest.mark.parametrize("options", [{"width": 20}, {"spins": "none"}], ids=str)
def test_the_bot_attacks_at_least_as_well_as_doubles_would(options):
    result = bot_game(Setup.of("versus", 1, options), pieces=70, level=7).result
    assert result.pieces == 70
    assert result.attack > result.lines / 2 > 0


async def test_a_saved_game_keeps_its_rules_and_each_set_has_its_own_records():
    player = new_player(countdown_ms=0)
    config = config_of("custom", is_fair=True, width=4, hold=False)
    session = await open_session(config, player)
    press(session, "hard_drop")
    before = session.game
    session.close()
    session = await continue_saved_game(player)
    assert (session.game.rules, session.game.board) == (before.rules, before.board)
    session.resume()
    top_out(session)
    top_out(await open_session(config_of("custom", is_fair=True, height=10), player))
    games = await kept_games(player)
    assert [game.category for game in games] == ["width=4 hold=0", "height=10"]
    assert all(game.merit for game in games)


def test_fumens_and_practice_say_what_width_they_need():
    game = Setup.of("custom", 1, {"width": 4}).start()
    with pytest.raises(ValueError, match="a fumen holds a well 10 wide, and this one is 4"):
        games.pages_of_game(game)
    with pytest.raises(ValueError, match="practice needs a well 10 wide, and this one is 4"):
        practice_from(game, "I")
