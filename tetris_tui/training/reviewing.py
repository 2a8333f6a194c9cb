"""Which games can be reviewed."""

from tetris_tui.formats.replay import Replay
from tetris_tui.rules.modern import MODERN


def is_reviewable(replay: Replay) -> bool:
    return replay.setup.start().rules.name == MODERN.name


def check_reviewable(replay: Replay) -> None:
    if not is_reviewable(replay):
        raise ValueError(f"the review is for the modern rules, not for {replay.setup.mode}")
