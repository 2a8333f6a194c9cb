"""`tetris-tui play`: start a mode without the menu."""

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from tetris_tui.cli.common import opponent_option, pps_option, refusing, rules_option, run_app
from tetris_tui.cli.custom_flags import custom_flags, refuse_for_outside_bot, with_set
from tetris_tui.rules.modes import (
    CLASSIC,
    CUSTOM,
    MODES,
    OPENER,
    TRAINING_ROOM_MODES,
    Kind,
)
from tetris_tui.rules.setup import Setup

if TYPE_CHECKING:
    from tetris_tui.ui.messages import Navigate

_FLAGS_OF_OTHER_MODES = ("rules", "lines", "messiness", "garbage")
_MODE_LIST = "\b\nModes:\n" + "\n".join(
    f"  {mode.name:<10}{mode.summary}" for mode in MODES.values()
)


@click.command("play", epilog=_MODE_LIST)
@click.argument("mode", default="marathon")
@click.option("--seed", type=int, help="Fix the pieces. The game is then not ranked.")
@click.option(
    "--queue", default="", metavar="PIECES", help="The first pieces: ITO, or in practice I,*p4."
)
@rules_option
@click.option(
    "--level", type=int, help="marathon 1-20; classic, also in practice, 0-29; the bot's 1-10."
)
@click.option("--endless", is_flag=True, default=None, help="marathon and dig: play with no goal.")
@click.option("--fixed-level", is_flag=True, default=None, help="marathon: stay at one level.")
@click.option(
    "--lines", type=int, help="sprint (40), custom, versus: lines to clear; dig: rows (18)."
)
@click.option(
    "--messiness", type=int, help="How often in 100 a hole moves: dig (100); custom rules (0)."
)
@click.option("--tick", type=int, metavar="MS", help="original: the time of a tick (500).")
@click.option("--rounds", type=int, help="versus: the rounds to win (2).")
@pps_option
@opponent_option
@click.option("--fumen", metavar="TEXT", help="practice: start from this fumen or link.")
@click.option("--backfire", is_flag=True, default=None, help="practice: your attack comes back.")
@click.option(
    "--garbage", type=int, metavar="ROWS", help="practice, custom: rows that come each minute."
)
@click.option("--cheese", is_flag=True, default=None, help="practice: a new hole in each row.")
@click.option("--target", metavar="NAME", help="opener: drill this one, or this fumen's shape.")
@click.option("--later-bags", is_flag=True, default=None, help="opener: go on past the first bag.")
@click.option("--pieces", type=int, help="The pieces to place: pc 3-10 (4); tspin, downstack 2-7.")
@click.option("--loop", is_flag=True, default=None, help="pc: go on from each clear into the next.")
@custom_flags([option for option in CUSTOM.options if option.name not in _FLAGS_OF_OTHER_MODES])
def command(
    mode: str,
    seed: int | None,
    queue: str,
    fumen: str | None,
    target: str | None,
    opponent: tuple[str, ...],
    chosen_set: str | None,
    **options: object,
) -> None:
    """Play a mode, skipping the menu."""
    page = None
    topic = ""
    with refusing():
        setup = Setup.of(mode, seed, with_set(mode, chosen_set, options))
        if opponent and not setup.is_match:
            raise ValueError(f"--opponent is for versus, not for {setup.mode}")
        if opponent:
            refuse_for_outside_bot(dict(setup.options))
        if target is not None and setup.played_as is not OPENER:
            raise ValueError(f"--target is for opener, not for {setup.mode}")
        if queue and MODES[setup.mode] in TRAINING_ROOM_MODES:
            raise ValueError(f"{setup.mode} deals its own pieces, and takes no --queue")
        if options["loop"] and options["pieces"] is not None:
            raise ValueError("--loop begins on an empty board, and takes no --pieces")
        if setup.played_as.kind is Kind.PRACTICE:
            _refuse_idle_options(setup)
        shape = fumen if target is None else target
        if setup.played_as is OPENER and shape is not None:
            from tetris_tui.training.openers import read_opener_goal

            # The goal is read here only to refuse a bad one before the App starts.
            read_opener_goal(shape, with_later_bags=False)
            topic = shape
        elif setup.played_as.kind is Kind.PRACTICE and (queue or fumen is not None):
            from tetris_tui.formats.diagram import Diagram, FumenPosition
            from tetris_tui.formats.queue_pattern import Pattern

            page = None if fumen is None else FumenPosition.at(fumen)
            diagram = page.diagram if page else Diagram()
            topic = str(Pattern.read(queue or diagram.queue))
            drawn = replace(diagram, queue=topic).setup(setup.option("rules"), seed)
            setup = drawn.with_options(options)
        elif fumen is not None:
            raise ValueError(f"--fumen is for practice, not for {setup.mode}")
        else:
            setup = Setup.of(mode, setup.seed, dict(setup.options), queue)

    def opening() -> "Navigate":
        from tetris_tui.play.config import GameConfig
        from tetris_tui.ui.messages import Play

        config = GameConfig.of(setup, chosen_seed=seed is not None, opponent=opponent)
        return Play(replace(config, topic=topic), fumen=page)

    run_app(opening)


def _refuse_idle_options(practice: Setup) -> None:
    """Raise `ValueError` for an option of practice that would do nothing beside the others."""
    is_classic = practice.option("rules") == CLASSIC.name
    has_garbage = practice.option("backfire") or practice.option("garbage")
    if is_classic and has_garbage:
        raise ValueError("classic rules have no garbage, so they take no --backfire or --garbage")
    if practice.option("level") and not is_classic:
        raise ValueError("in practice, --level needs --rules classic")
    if practice.option("cheese") and not has_garbage:
        raise ValueError("--cheese needs --garbage or --backfire")
