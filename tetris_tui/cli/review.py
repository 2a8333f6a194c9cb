"""`tetris-tui replay --review`."""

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
from tetris_tui.storage.archive import Archive
from tetris_tui.ui.text import review_words
from tetris_tui.ui.text.wording import percent

_BAR = 1000
_WIDTH = 78


def print_review(rounds: Sequence[AnyReplay], as_json: bool, *, is_own: bool) -> None:
    """Of one game, or of a whole match."""
    with refusing():
        check_reviewable(rounds[0])
    try:
        reviews = asyncio.run(_reviews(rounds, is_own))
    except BotError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        click.echo(json.dumps(review_as_json(reviews)))
        return
    tracks, pieces = rounds[0].tracks, sum(len(it.turns) for it in reviews)
    whose = f", as played by {tracks[0].name}" * (len(tracks) > 1)
    lines = [f"A review of {plural(pieces, 'piece')} of {reviews[0].mode.name}{whose}."]
    lines += describe_match(reviews) if len(reviews) > 1 else describe_game(reviews[0])
    encoding = "ascii" if only_ascii() else sys.stdout.encoding
    click.echo("\n".join(lines).replace("…", "...").encode(encoding, "replace").decode(encoding))


async def _reviews(rounds: Sequence[AnyReplay], is_own: bool) -> list[Review]:
    archive, done = Archive(places.database_file(), complain, measure), list[Review]()
    is_hidden = not sys.stderr.isatty()
    with click.progressbar(
        length=_BAR, label="Reviewing", hidden=is_hidden, file=sys.stderr
    ) as bar:

        def tell(review: Review) -> None:
            share = (len(done) + len(review.verdicts) / max(1, len(review.turns))) / len(rounds)
            bar.update(round(share * _BAR) - bar.pos)

        for each in rounds:
            tell(review := await reviewed(each, archive, BotPool(), tell, is_own=is_own))
            done.append(review)
    await archive.settled()
    return done


def describe_match(reviews: Sequence[Review]) -> list[str]:
    lines = [""]
    for number, it in enumerate(reviews, 1):
        figures = f"accuracy {percent(it.accuracy)}, {plural(len(it.mistakes), 'mistake')}"
        lines.append(f"Round {number}: {figures}{f', {it.opener}' * bool(it.opener)}")
    lines += ["", "The habits that cost most:" if habits(reviews) else "Nothing to fault."]
    lines += [f"{at}. {it.words}\n   {it.advice}" for at, it in enumerate(habits(reviews), 1)]
    return [*lines, "", "--round N shows one round's mistakes."]


def describe_game(review: Review) -> list[str]:
    lines = [""]
    for title, words in review_words.summary(review):
        lines += textwrap.wrap(
            f"{title}{': ' * bool(words)}{words}", _WIDTH, subsequent_indent="  "
        )
    for at in review.costliest:
        turn, verdict = review.turns[at], review.verdicts[at]
        game, played, better = turn.game, turn.lock.piece, turn.grid.piece(*verdict.better[0][:2])
        lines += ["", f"{review_words.when(review, at)}. {review_words.verdict(review, at).text}."]
        lines += review_words.remarks(review, at)
        seen = {"hold": game.hold, "next": game.previews, "garbage": game.incoming_rows}
        lines.append("  " + ", ".join(f"{name} {it}" for name, it in seen.items() if it))
        lines.append(f"  {'played':<{game.board.width}}   better")
        top = max(y for piece in (played, better) for _, y in piece.cells)
        for y in reversed(range(max(top + 1, len(game.board.rows)))):
            lines.append(f"  {_row(game, played, y)}   {_row(game, better, y)}")
    return lines


def _row(game: Game, piece: Piece, y: int) -> str:
    return "".join(
        piece.kind if (x, y) in piece.cells else EMPTY if game.board.is_free(x, y) else "#"
        for x in range(game.board.width)
    )
