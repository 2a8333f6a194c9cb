"""The reviews that Insights makes, and keeps with their games."""

from dataclasses import replace

from tests.support.bot_rounds import play_round
from tests.support.sessions import new_player
from tetris_tui.bot.levels import LEVELS
from tetris_tui.coach.insights.examples import SkillName
from tetris_tui.play.reviewer import review_game
from tetris_tui.play.season_reviews import SeasonReviews
from tetris_tui.play.seasons import load_season
from tetris_tui.storage.records import GameEntry


async def test_a_review_gives_positions_and_touches_neither_the_deck_nor_other_reviews():
    player = new_player()
    storage = player.storage
    clumsy = replace(LEVELS[2], misdrops=60)
    replay = play_round((clumsy, LEVELS[1]), seed=1, most_pieces=14)
    storage.games.keep(GameEntry(replay, "", True))
    season = (await load_season(storage)).season
    await SeasonReviews(storage, season).review_the_rest(player.bot_pool, lambda: None)

    reviews = SeasonReviews(storage, season)
    await reviews.load()
    _, clearest = reviews.clearest(SkillName.OPENER)[0]
    assert (reviews.share_done, clearest.is_reviewed, len(clearest.better)) == (1, True, 4)
    assert await storage.client.fetch_all("SELECT 1 FROM reviews UNION SELECT 1 FROM puzzles") == []

    progress = []
    review = await review_game(replay, storage, player.bot_pool, progress.append)
    assert progress == []  # it was found, and not made again
    assert review.verdicts[clearest.piece_number - 1].is_fault
