"""`tetris-tui replay --review`: print the review of a game or a match."""

import asyncio
import json
import sys
import textwrap
from collections.abc import Sequence
from contextlib import aclosing

import click

from tetris_tui.bot.process import BotError, BotPool
from tetris_tui.cli.common import only_ascii, refusing
from tetris_tui.cli.output import complain
from tetris_tui.cli.review_json import review_as_json
from tetris_tui.coach.review.habits import find_habits
from tetris_tui.coach.review.outcomes import LineStep
from tetris_tui.coach.review.report import Review
from tetris_tui.coach.review.story import tell_story
from tetris_tui.coach.reviewable import check_reviewable
from tetris_tui.engine.board import EMPTY, Board
from tetris_tui.formats.imported import AnyReplay
from tetris_tui.play.player import measure
from tetris_tui.play.reviewer import add_to_deck, review_games
from tetris_tui.rules.plural import plural
from tetris_tui.storage import places
from tetris_tui.storage.player_storage import PlayerStorage
from tetris_tui.ui.text import review_words
from tetris_tui.ui.text.wording import percent

_PROGRESS_STEPS = 1000
_WIDTH = 78
_GAP = "   "


def print_review(
    rounds: Sequence[AnyReplay], as_json: bool, *, is_own: bool, wants_puzzles: bool = False
) -> None:
    """Review one game, or all the rounds of a match, and print the result.

    The mistakes join the player's deck if the game `is_own`, or if they have asked for that.
    """
    with refusing():
        check_reviewable(rounds[0])
    try:
        reviews = asyncio.run(_review_all(rounds, is_own, wants_puzzles))
    except BotError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        click.echo(json.dumps(review_as_json(reviews)))
        return
    first = reviews[0]
    pieces = plural(sum(len(review.turns) for review in reviews), "piece")
    whose = f", as played by {first.player}" if len(rounds[0].tracks) > 1 else ""
    lines = [f"A review of {pieces} of {first.mode.name}{whose}."]
    lines += describe_match(reviews) if len(reviews) > 1 else describe_game(first)
    encoding = "ascii" if only_ascii() else sys.stdout.encoding
    click.echo("\n".join(lines).replace("…", "...").encode(encoding, "replace").decode(encoding))


async def _review_all(
    rounds: Sequence[AnyReplay], is_own: bool, wants_puzzles: bool
) -> list[Review]:
    storage = PlayerStorage(places.database_file(), complain, measure)
    done: list[Review] = []
    is_hidden = not sys.stderr.isatty()
    with click.progressbar(
        length=_PROGRESS_STEPS, label="Reviewing", hidden=is_hidden, file=sys.stderr
    ) as bar:

        def show_progress(review: Review) -> None:
            share = (len(done) + len(review.verdicts) / max(1, len(review.turns))) / len(rounds)
            bar.update(round(share * _PROGRESS_STEPS) - bar.pos)

        reviews = review_games(rounds, storage, BotPool(), show_progress, adds_puzzles=is_own)
        async with aclosing(reviews):
            async for review in reviews:
                show_progress(review)
                done.append(review)
    if wants_puzzles:
        click.echo(review_words.tell_of_new_puzzles(await add_to_deck(storage, done)), err=True)
    await storage.flush()
    return done


def describe_match(reviews: Sequence[Review]) -> list[str]:
    """Return the lines of a match's review: each round in brief, and the costliest habits."""
    lines = [""]
    for number, review in enumerate(reviews, 1):
        mistakes = plural(review.mistake_count, "mistake")
        opener = f", {review.opener}" if review.opener else ""
        lines.append(f"Round {number}: accuracy {percent(review.accuracy)}, {mistakes}{opener}")
        lines += _wrap(tell_story(review), indent="  ")
    habits = find_habits(reviews)
    lines += ["", "The habits that cost most:" if habits else "Nothing to fault."]
    for number, habit in enumerate(habits, 1):
        lines.append(f"{number}. {habit.words}\n   {habit.advice}")
    return [*lines, "", "--round N shows one round's mistakes."]


def describe_game(review: Review) -> list[str]:
    """Return the lines of a game's review: a summary, and the costliest moves with their boards."""
    lines = [""]
    if story := tell_story(review):
        lines += [f"{review.title}.", *_wrap(story), ""]
    grades = f"{review_words.count_grades(review)} {review_words.count_misdrops(review)}"
    accuracy = f"Accuracy {percent(review.accuracy)}"
    for title, words in [(accuracy, grades), *review_words.list_sections(review)]:
        lines += textwrap.wrap(f"{title}: {words}", _WIDTH, subsequent_indent="  ")
    for at in review.costliest:
        lines += ["", *_describe_fault(review, at)]
    return lines


def _describe_fault(review: Review, at: int) -> list[str]:
    """Return a fault's words, and four boards: the first move and the end of each line."""
    game = review.turns[at].game
    moment = review_words.describe_moment(review, at)
    lines = _wrap(f"{moment}. {review_words.describe_verdict(review, at).text}.")
    lines += _wrap(" ".join(review_words.list_remarks(review, at)))
    seen = {"hold": game.hold, "next": game.previews, "garbage": game.incoming_rows}
    lines.append("  " + ", ".join(f"{name} {value}" for name, value in seen.items() if value))

    two_lines = review.two_lines(at)
    played, better = two_lines.played, two_lines.better
    boards = {
        "played": _draw_move(played.first),
        "better": _draw_move(better.first),
        "yours ends": _draw_board(played.steps[-1].board_after),
        "this ends": _draw_board(better.steps[-1].board_after),
    }
    width = game.board.width
    lines.append("  " + _GAP.join(title.ljust(width) for title in boards).rstrip())
    for y in reversed(range(max(len(rows) for rows in boards.values()))):
        row_of_each = (rows[y] if y < len(rows) else EMPTY * width for rows in boards.values())
        lines.append("  " + _GAP.join(row_of_each))
    return lines


def _draw_board(board: Board) -> list[str]:
    """Return a board's rows, floor first, with `#` for every block."""
    return ["".join(EMPTY if mark == EMPTY else "#" for mark in row) for row in board.rows]


def _draw_move(step: LineStep) -> list[str]:
    """Return the rows of the board that a piece was placed on, with the piece in letters."""
    board = step.board.with_rows(_draw_board(step.board))
    return list(board.with_piece(step.placement.piece).rows)


def _wrap(words: str, indent: str = "") -> list[str]:
    return textwrap.wrap(words, _WIDTH, initial_indent=indent, subsequent_indent=indent)
