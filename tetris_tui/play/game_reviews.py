"""Making the reviews that are kept with a game, for Insights."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from tetris_tui.bot.process import BotPool
from tetris_tui.coach.insights.examples import write_examples
from tetris_tui.coach.insights.reviewed import find_examples
from tetris_tui.coach.insights.season import SeasonRound
from tetris_tui.coach.review import JUDGE_VERSION, stored
from tetris_tui.coach.review.report import Review
from tetris_tui.play.reviewer import review_games
from tetris_tui.play.seasons import open_game
from tetris_tui.storage.insights import GameReview
from tetris_tui.storage.player_storage import PlayerStorage


async def review_rounds(
    rounds: Sequence[SeasonRound], storage: PlayerStorage, pool: BotPool
) -> AsyncGenerator[GameReview, None]:
    """Review some rounds of one stored game, and keep and yield each. Raises `BotError`."""
    background = storage.client.background
    await background.wait_for_turn()
    game = rounds[0].game.id
    opened = await open_game(storage, game)
    if not opened:  # its replay is gone, so it has nothing to find
        for played in rounds:
            yield GameReview(game, played.number, played.side, None, write_examples([]))
        return
    replays = [opened[played.number].seen_by(played.side) for played in rounds]
    reviews = review_games(
        replays, storage, pool, lambda _: None, keeps=False, background=background
    )
    async with aclosing(reviews):
        for played in rounds:
            yield _keep(storage, played, await anext(reviews))


def _keep(storage: PlayerStorage, played: SeasonRound, review: Review) -> GameReview:
    examples = find_examples(review)
    for example in examples:
        example.round_index = played.number
        example.side = played.side
    kept = GameReview(
        played.game.id, played.number, played.side, review.accuracy, write_examples(examples)
    )
    verdicts = stored.write_verdicts(review.verdicts)
    storage.insights.keep_review(kept, JUDGE_VERSION, stored.make_key(review), verdicts)
    return kept
