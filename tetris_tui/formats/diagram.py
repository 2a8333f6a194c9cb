"""A position to practise from: a stack, a held piece, and a queue that may be a pattern."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tetris_tui.engine.board import EMPTY, GARBAGE, GREY
from tetris_tui.engine.game import Game
from tetris_tui.formats import fumen
from tetris_tui.formats.fumen.finder_comment import FinderOptions, read_comment
from tetris_tui.formats.fumen.page import HEIGHT, Page
from tetris_tui.formats.fumen.quiz import Quiz
from tetris_tui.formats.queue_pattern import Pattern
from tetris_tui.rules.setup import Setup, fresh_seed
from tetris_tui.rules.srs import KINDS

_HOLD = re.compile(rf"^hold ([{KINDS}])\b")
_NEARBY_PAGES = 100


@dataclass(frozen=True, slots=True)
class Diagram:
    """A board, a held piece and a queue, with no game around them."""

    board: tuple[str, ...] = ()
    """The rows, top row first."""
    hold: str = ""
    queue: str = ""
    options: FinderOptions = FinderOptions()  # noqa: RUF009 (it is frozen)
    """How perfect clears are to be counted, if the fumen's comment says."""

    @classmethod
    def of_game(cls, game: Game) -> "Diagram":
        """Make a diagram of a game's board and the pieces that are in sight."""
        rows = (row.replace(GARBAGE, GREY) for row in reversed(game.board.rows[:HEIGHT]))
        in_sight = (game.piece.kind if game.piece else "") + game.previews
        return cls(tuple(rows), game.hold or "", in_sight)

    @classmethod
    def of_page(cls, pages: Sequence[Page], index: int = 0) -> "Diagram":
        """Make a diagram of one page of a fumen.

        The queue is the comment's, or else the pieces that the pages place from there on.
        """
        page = pages[index]
        pattern, options = read_comment(page.comment)
        quiz = Quiz.read(page.comment)
        if quiz and quiz.pieces:
            return cls(page.field, quiz.hold, quiz.pieces, options)
        found = _HOLD.search(page.comment)
        hold = found[1] if found else ""
        if pattern:  # solution-finder counts the page's piece as part of the board
            return cls(page.with_piece() if page.locks else page.field, hold, pattern, options)
        placed = "".join(later.piece.kind for later in pages[index:] if later.piece and later.locks)
        own_piece = page.piece.kind if page.piece else ""
        return cls(page.field, hold, placed or own_piece, options)

    @property
    def page(self) -> Page:
        """This diagram as a fumen page.

        What a quiz has no room for is written as solution-finder reads it.
        """
        options = str(self.options)
        if self.queue and not self.queue.strip(KINDS) and not options:
            return Page(self.board, Quiz(self.hold, self.queue).comment)
        hold = f"hold {self.hold}" if self.hold else ""
        queue = f"-p {self.queue}" if self.queue else ""
        return Page(self.board, " ".join(filter(None, (hold, queue, options))))

    def setup(self, rules: str, seed: int | None = None) -> Setup:
        """Set up a practice game with one of the pattern's queues, or raise `ValueError`.

        Full rows go first, as they would on the fumen's next page, and earn nothing.
        """
        seed = fresh_seed() if seed is None else seed
        queue = Pattern.read(self.queue).sample(seed)
        rows = [row for row in self.board if EMPTY in row]
        return Setup.of("practice", seed, {"rules": rules}, queue, rows, self.hold)


class FumenPosition(NamedTuple):
    """One page of a fumen. The others stay text, which takes a hundredth of the room."""

    fumen: str
    page: int
    pages: int
    comment: str
    diagram: Diagram

    @classmethod
    def at(cls, text: str, page: int = 0) -> "FumenPosition":
        """Read one page of a fumen, or raise `ValueError`. A long fumen takes a while."""
        bare_text, pages = fumen.find(text)
        return cls._of(bare_text, pages, max(0, min(page, len(pages) - 1)))

    @classmethod
    def around(cls, text: str, page: int) -> dict[int, "FumenPosition"]:
        """Read a page and its neighbours, so that most turns of a page need no decoding."""
        bare_text, pages = fumen.find(text)
        nearby = range(max(0, page - _NEARBY_PAGES), min(len(pages), page + _NEARBY_PAGES + 1))
        return {number: cls._of(bare_text, pages, number) for number in nearby}

    @classmethod
    def _of(cls, bare_text: str, pages: Sequence[Page], page: int) -> "FumenPosition":
        comment = pages[page].comment
        if comment.startswith("#Q="):  # a quiz, which shows as the queue; words may follow it
            comment = comment.partition(";")[2]
        return cls(bare_text, page, len(pages), comment, Diagram.of_page(pages, page))
