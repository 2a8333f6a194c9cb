"""A fumen's queue: the comment `#Q=[hold](current)next`, which advances as pieces lock."""

import re
from dataclasses import dataclass

PREFIX = "#Q="

_QUIZ = re.compile(r"#Q=\[([IOTSZJL]?)\]\(([IOTSZJL]?)\)(.*)", re.IGNORECASE | re.ASCII)
_PLAIN = re.compile(r"#Q=\[[IOTSZJL]?\]\([IOTSZJL]\)[IOTSZJL]*")
_PIECES = re.compile("[IOTSZJL]*")


@dataclass(frozen=True, slots=True)
class Quiz:
    """The held piece and the queue that a comment gives."""

    hold: str
    queue: str
    """The current piece comes first."""
    sequel: str = ""
    """A semicolon and the comment that takes over when the pieces are used up."""

    @classmethod
    def read(cls, comment: str) -> "Quiz | None":
        """Read a comment as a quiz. Return None if it is not one."""
        if not comment.startswith(PREFIX):
            return None
        found = _QUIZ.fullmatch("".join(comment.split()))
        if not found:
            return None
        hold, current, rest = found.groups()
        coming, semicolon, sequel = rest.partition(";")
        if not current:
            hold, current = "", hold
        return cls(hold, current + coming, semicolon + sequel)

    @property
    def pieces(self) -> str:
        """The queue in capitals, without any words that follow it."""
        found = _PIECES.match(self.queue.upper() if self.queue.islower() else self.queue)
        return found[0] if found else ""

    @property
    def comment(self) -> str:
        """The quiz as a comment. A held piece becomes the current one when no other is left."""
        hold, queue = (self.hold, self.queue) if self.queue else ("", self.hold)
        if not queue:
            return self.sequel[1:]
        return f"{PREFIX}[{hold}]({queue[0]}){queue[1:]}{self.sequel}"

    def without(self, kind: str) -> "Quiz":
        """Return the quiz after a piece is placed. One that is not on offer changes nothing."""
        current, coming = self.queue[:1], self.queue[1:]
        if kind == current:
            return Quiz(self.hold, coming, self.sequel)
        if kind == self.hold:
            return Quiz(current, coming, self.sequel)
        if not self.hold and kind == coming[:1]:
            return Quiz(current, coming[1:], self.sequel)
        return self


def carry_over(comment: str, placed: str | None) -> str:
    """Return the comment for a next page that has none of its own, after `placed` has locked."""
    quiz = Quiz.read(comment)
    if quiz and not quiz.queue:
        comment = quiz.comment
        quiz = Quiz.read(comment)
    if quiz is None:
        return comment
    return (quiz.without(placed) if placed else quiz).comment


def is_carried_unambiguously(comment: str) -> bool:
    """Tell whether all readers agree on what follows this comment. They differ on odd quizzes."""
    return not comment.startswith(PREFIX) or _PLAIN.fullmatch(comment) is not None
