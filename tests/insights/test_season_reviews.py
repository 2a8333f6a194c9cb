"""The reviews that Insights makes, and keeps with their games."""

from dataclasses import replace

from tests.support.bot_rounds import play_round
from tests.support.outside import as_file, key, stream
from tests.support.sessions import new_player
from tetris_tui.bot.levels import LEVELS
from tetris_tui.coach.insights.examples import SkillName
from tetris_tui.play.importing import ImportReport, import_files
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


async def test_a_piece_that_was_never_steered_is_no_position(tmp_path):
    # The second piece takes 5 seconds and falls straight down. The third takes 1, and is shifted.
    keys = [*key(10, "hardDrop"), *key(310, "hardDrop"), *key(360, "moveLeft")]
    played = stream([*keys, *key(370, "hardDrop")], pieces=3, lines=0, end=400)
    left = stream([], pieces=0, lines=0, reason="disconnect", end=400)
    players = [{"username": "ann", "replay": played}, {"username": "bo", "replay": left}]
    path = tmp_path / "match.ttrm"
    path.write_bytes(as_file({"replay": {"rounds": [players]}}))
    player = new_player()
    storage = player.storage
    storage.imports.set_my_names(["ann"])
    await import_files([path], storage.imports, player.bot_pool, ImportReport())

    reviews = SeasonReviews(storage, (await load_season(storage)).season)
    await reviews.load()
    found = [example.words for _, example in reviews.clearest(SkillName.SPEED)]
    assert found == ["This piece took 1.0 seconds."]
