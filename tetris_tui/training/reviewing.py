"""Which games can be reviewed."""

from tetris_tui.formats.imported import Watchable
from tetris_tui.rules.starts import RULE_SETS


def is_reviewable(replay: Watchable) -> bool:
    return replay.start().rules.name in RULE_SETS


def check_reviewable(replay: Watchable) -> None:
    if not is_reviewable(replay):
        raise ValueError(f"the review is for modern and league rules, not {replay.setup.mode}")
