"""`tetris-tui replay --review`: print the review of a game or a match."""

import asyncio
import json
import sys
import textwrap
from collections.abc import Sequence

import click

from tetris_tui.bot.process import BotError, BotPool
from tetris_tui.cli.common import complain, only_ascii, refusing
from tetris_tui.cli.review_json import review_as_json
from tetris_tui.coach.review.habits import habits
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.reviewable import check_reviewable
from tetris_tui.engine.board import EMPTY
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Piece
from tetris_tui.formats.imported import AnyReplay
from tetris_tui.play.player import measure
from tetris_tui.play.reviewer import reviewed
from tetris_tui.rules.plural import plural
from tetris_tui.storage import places
from tetris_tui.storage.player_storage import PlayerStorage
from tetris_tui.ui.text import review_words
from tetris_tui.ui.text.wording import percent

_PROGRESS_STEPS = 1000
_WIDTH = 78


def print_review(rounds: Sequence[AnyReplay], as_json: bool, *, is_own: bool) -> None:
    """Review one game, or all the rounds of a match, and print the result."""
    with refusing():
        check_reviewable(rounds[0])
    try:
        reviews = asyncio.run(_review_all(rounds, is_own))
    except BotError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        click.echo(json.dumps(review_as_json(reviews)))
        return
    tracks = rounds[0].tracks
    pieces = sum(len(review.turns) for review in reviews)
    whose = f", as played by {tracks[0].name}" if len(tracks) > 1 else ""
    lines = [f"A review of {plural(pieces, 'piece')} of {reviews[0].mode.name}{whose}."]
    lines += describe_match(reviews) if len(reviews) > 1 else describe_game(reviews[0])
    encoding = "ascii" if only_ascii() else sys.stdout.encoding
    click.echo("\n".join(lines).replace("…", "...").encode(encoding, "replace").decode(encoding))


async def _review_all(rounds: Sequence[AnyReplay], is_own: bool) -> list[Review]:
    storage = PlayerStorage(places.database_file(), complain, measure)
    done: list[Review] = []
    is_hidden = not sys.stderr.isatty()
    with click.progressbar(
        length=_PROGRESS_STEPS, label="Reviewing", hidden=is_hidden, file=sys.stderr
    ) as bar:

        def show_progress(review: Review) -> None:
            share = (len(done) + len(review.verdicts) / max(1, len(review.turns))) / len(rounds)
            bar.update(round(share * _PROGRESS_STEPS) - bar.pos)

        for replay in rounds:
            review = await reviewed(replay, storage, BotPool(), show_progress, is_own=is_own)
            show_progress(review)
            done.append(review)
    await storage.flush()
    return done


def describe_match(reviews: Sequence[Review]) -> list[str]:
    """Return the lines of a match's review: each round in brief, and the costliest habits."""
    lines = [""]
    for number, review in enumerate(reviews, 1):
        mistakes = plural(len(review.mistakes), "mistake")
        opener = f", {review.opener}" if review.opener else ""
        lines.append(f"Round {number}: accuracy {percent(review.accuracy)}, {mistakes}{opener}")
    lines += ["", "The habits that cost most:" if habits(reviews) else "Nothing to fault."]
    for number, habit in enumerate(habits(reviews), 1):
        lines.append(f"{number}. {habit.words}\n   {habit.advice}")
    return [*lines, "", "--round N shows one round's mistakes."]


def describe_game(review: Review) -> list[str]:
    """Return the lines of a game's review: a summary, and the costliest moves with their boards."""
    lines = [""]
    for title, words in review_words.summarise(review):
        paragraph = f"{title}: {words}" if words else title
        lines += textwrap.wrap(paragraph, _WIDTH, subsequent_indent="  ")
    for at in review.costliest:
        turn, verdict = review.turns[at], review.verdicts[at]
        game = turn.game
        played = turn.lock.piece
        better = verdict.better[0].piece
        moment = review_words.describe_moment(review, at)
        lines += ["", f"{moment}. {review_words.describe_verdict(review, at).text}."]
        lines += review_words.list_remarks(review, at)
        seen = {"hold": game.hold, "next": game.previews, "garbage": game.incoming_rows}
        lines.append("  " + ", ".join(f"{name} {value}" for name, value in seen.items() if value))
        lines.append(f"  {'played':<{game.board.width}}   better")
        top = max(y for piece in (played, better) for _, y in piece.cells)
        for y in reversed(range(max(top + 1, len(game.board.rows)))):
            lines.append(f"  {_draw_row(game, played, y)}   {_draw_row(game, better, y)}")
    return lines


def _draw_row(game: Game, piece: Piece, y: int) -> str:
    cells = [EMPTY if game.board.is_free(x, y) else "#" for x in range(game.board.width)]
    for x, piece_y in piece.cells:
        if piece_y == y:
            cells[x] = piece.kind
    return "".join(cells)
