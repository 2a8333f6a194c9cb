"""Telling which games can be reviewed: all but those under the original rules."""

from tetris_tui.formats.imported import AnyReplay
from tetris_tui.rules.original import ORIGINAL


def is_reviewable(replay: AnyReplay) -> bool:
    return replay.start().rules.name != ORIGINAL.name


def check_reviewable(replay: AnyReplay) -> None:
    if not is_reviewable(replay):
        raise ValueError(
            f"the review is for modern, league and classic rules, not {replay.setup.mode}"
        )
