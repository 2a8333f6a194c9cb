"""A position to practise from: rubble, hold, and a queue that may be a pattern."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tetris_tui.engine.board import EMPTY, GARBAGE, GREY
from tetris_tui.engine.game import Game
from tetris_tui.formats import fumen
from tetris_tui.formats.fumen_page import HEIGHT, Page
from tetris_tui.formats.fumen_quiz import Quiz
from tetris_tui.formats.queue_pattern import KINDS, Pattern
from tetris_tui.rules.setup import Setup, fresh_seed

# A quiz has no room for a pattern. This is how solution-finder takes one from a comment.
_PATTERN = re.compile(r"(?:^|\s)(?:-p|--patterns) +(\S+)")
_HOLD = re.compile(rf"^hold ([{KINDS}])\b")
_NEARBY_PAGES = 100


@dataclass(frozen=True, slots=True)
class Diagram:
    board: tuple[str, ...] = ()
    """Top row first."""
    hold: str = ""
    queue: str = ""

    @classmethod
    def of_game(cls, game: Game) -> "Diagram":
        """With the pieces that are in sight."""
        rows = (row.replace(GARBAGE, GREY) for row in reversed(game.board.rows[:HEIGHT]))
        in_sight = (game.piece.kind if game.piece else "") + game.previews
        return cls(tuple(rows), game.hold or "", in_sight)

    @classmethod
    def of_page(cls, pages: Sequence[Page], index: int = 0) -> "Diagram":
        """The queue is the comment's, or else the pieces that the pages place from there on."""
        page = pages[index]
        if (quiz := Quiz.read(page.comment)) and quiz.pieces:
            return cls(page.field, quiz.hold, quiz.pieces)
        hold, queue = _HOLD.search(page.comment), _PATTERN.search(page.comment)
        placed = "".join(it.piece.kind for it in pages[index:] if it.piece and it.locks)
        own = page.piece.kind if page.piece else ""
        pattern = queue[1] if queue and _is_a_pattern(queue[1]) else placed or own
        return cls(page.field, hold[1] if hold else "", pattern)

    @property
    def page(self) -> Page:
        if self.queue and not self.queue.strip(KINDS):
            return Page(self.board, Quiz(self.hold, self.queue).comment)
        words = [f"hold {self.hold}"] * bool(self.hold) + [f"-p {self.queue}"] * bool(self.queue)
        return Page(self.board, " ".join(words))

    def setup(self, rules: str, seed: int | None = None) -> Setup:
        """Practice, with one of the pattern's queues. Raises `ValueError`.

        Full rows go first, as they would on the fumen's next page, and earn nothing.
        """
        seed = fresh_seed() if seed is None else seed
        queue, rows = (
            Pattern.read(self.queue).sample(seed),
            [it for it in self.board if EMPTY in it],
        )
        return Setup.of("practice", seed, {"rules": rules}, queue, rows, self.hold)


class Bookmark(NamedTuple):
    """One page of a fumen. The others stay text, which takes a hundredth of the room."""

    fumen: str
    page: int
    pages: int
    comment: str
    diagram: Diagram

    @classmethod
    def at(cls, text: str, page: int = 0) -> "Bookmark":
        """Raises `ValueError`. A long fumen takes a while."""
        bare, pages = fumen.found_in(text)
        return cls._of(bare, pages, max(0, min(page, len(pages) - 1)))

    @classmethod
    def around(cls, text: str, page: int) -> dict[int, "Bookmark"]:
        """Read that page and its neighbours, so that most turns of a page need no decoding."""
        bare, pages = fumen.found_in(text)
        nearby = range(max(0, page - _NEARBY_PAGES), min(len(pages), page + _NEARBY_PAGES + 1))
        return {number: cls._of(bare, pages, number) for number in nearby}

    @classmethod
    def _of(cls, bare: str, pages: Sequence[Page], page: int) -> "Bookmark":
        comment = pages[page].comment
        if comment.startswith("#Q="):  # a quiz, which shows as the queue; words may follow it
            comment = comment.partition(";")[2]
        return cls(bare, page, len(pages), comment, Diagram.of_page(pages, page))


def _is_a_pattern(text: str) -> bool:
    try:
        return bool(Pattern.read(text).parts)
    except ValueError:
        return False
