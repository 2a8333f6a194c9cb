"""`tetris-tui replay`: watch, export, verify or review a game."""

import json
import re
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tetris_tui.cli.common import ask_records, refusing, run_app
from tetris_tui.cli.imported import verify_rounds
from tetris_tui.coach.insights.season import find_my_side
from tetris_tui.engine.actions import SECOND
from tetris_tui.formats.any_replay import MAX_BYTES
from tetris_tui.formats.imported import AnyReplay, Rounds, place_of
from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.values import Replay, Result
from tetris_tui.formats.text import clock_text, label
from tetris_tui.formats.verifying import play_through
from tetris_tui.formats.work_limit import WorkLimit
from tetris_tui.play.replay_files import read_file
from tetris_tui.rules.options import in_range
from tetris_tui.storage import replays

if TYPE_CHECKING:
    from tetris_tui.ui.messages import Navigate


@click.command("replay")
@click.argument("which", default="last", metavar="[last|ID|FILE]")
@click.option(
    "--export", type=click.Path(path_type=Path), metavar="FILE", help="Write it to a file."
)
@click.option("--verify", is_flag=True, help="Run it again; exit 0 only if the result matches.")
@click.option("--review", is_flag=True, help="Print a review of it, or of a whole match.")
@click.option(
    "--add-puzzles", is_flag=True, help="With --review: add its mistakes to your puzzles."
)
@click.option("--json", "as_json", is_flag=True, help="With --verify or --review: print JSON.")
@click.option("--round", "round_number", type=int, metavar="N", help="Which round of a match.")
@click.option(
    "--player", metavar="N|NAME", help="Whose side: a name, or from 1 in the file's order."
)
def command(
    which: str,
    export: Path | None,
    verify: bool,
    review: bool,
    add_puzzles: bool,
    as_json: bool,
    round_number: int | None,
    player: str | None,
) -> None:
    """Watch, export, verify or review a game.

    FILE is one of our replays, TETR.IO's .ttr or .ttrm, or a Jstris solo replay.
    """
    if as_json and verify == review:
        raise click.UsageError("--json goes with either --verify or --review")
    if add_puzzles and not review:
        raise click.UsageError("--add-puzzles goes with --review")
    with refusing():
        found, limit = _read_source(which)
        rounds = (found,) if isinstance(found, Replay) else found
        replay = rounds[_index("--round", round_number, len(rounds))]
        chosen = _read_player(player, replay)
        if isinstance(chosen, str):
            side = place_of(chosen, replay)
        elif chosen is None and not (export or verify or review) and Path(which).is_file():
            side = _find_my_side(replay)
        else:
            side = _index("--player", chosen, len(replay.tracks))
        replay = replay.seen_by(side)
    if export:
        if not isinstance(replay, Replay):
            raise click.UsageError(f"--export is for our own games, not for {replay.source}'s")
        _export(replay, export)
    with refusing():
        if verify and isinstance(replay, Replay):
            _verify(replay, as_json, limit)
        elif verify and not isinstance(found, Replay):
            verify_rounds(found, round_number, chosen, as_json, limit)
    if review:
        from tetris_tui.cli.review import print_review

        if isinstance(found, Replay) or round_number:
            reviewed: list[AnyReplay] = [replay]
        else:
            name = replay.tracks[0].name
            reviewed = [played.seen_by(place_of(name, played)) for played in found]
        is_own = isinstance(found, Replay) and side == 0
        print_review(reviewed, as_json, is_own=is_own, wants_puzzles=add_puzzles)
    if not (export or verify or review):
        asks_which = len(rounds) > 1 and round_number is None
        run_app(
            partial(
                _opening, replay, found if asks_which and isinstance(found, tuple) else None, side
            )
        )


def _index(flag: str, number: int | None, count: int) -> int:
    """Turn a flag's number, which counts from 1, into an index. Without the flag it is 0."""
    return 0 if number is None else in_range(f"in this replay, {flag}", number, 1, count) - 1


def _read_player(given: str | None, replay: AnyReplay) -> int | str | None:
    """Turn `--player` into a number, or into a name as the replay spells it."""
    if given is None:
        return None
    names = [track.name for track in replay.tracks]
    try:
        number = int(given)
    except ValueError:
        number = None
    if number is not None and (1 <= number <= len(names) or given not in names):
        return number
    side = find_my_side(names, [label(given)])
    if side is None:
        raise ValueError(f"this replay has no player {given!r:.40}; it has {' and '.join(names)}")
    return names[side]


def _find_my_side(replay: AnyReplay) -> int:
    """Return the side of the player whose games are imported, or else the first."""
    from tetris_tui.play.seasons import select_me, side_to_follow

    try:
        return side_to_follow(replay, ask_records(select_me))
    except click.ClickException:  # a file can be watched without the database
        return 0


def _opening(replay: AnyReplay, rounds: Rounds | None, side: int) -> "Navigate":
    from tetris_tui.ui.destinations import ToReplay, ToRounds
    from tetris_tui.ui.messages import Go

    if rounds:
        return Go(ToRounds(rounds, side))
    return Go(ToReplay(replay))


def _read_source(which: str) -> tuple[Replay | Rounds, WorkLimit]:
    """Read the replay, and say how much work it may take to verify."""
    if which == "last" or re.fullmatch("[0-9]{1,18}", which):
        game_id = None if which == "last" else int(which)
        if text := ask_records(lambda db, owner: replays.find_text(db, owner, game_id)):
            return replay_text.parse(text), WorkLimit()
        if not Path(which).is_file():
            missing = (
                "no game has been kept yet" if game_id is None else f"no game has the ID {which}"
            )
            raise ValueError(f"{missing}; `tetris-tui scores` lists the games")
    path = Path(which)
    found = read_file(path)
    # A pipe has no size, so it gets the limit of the largest file.
    return found, WorkLimit(path.stat().st_size if path.is_file() else MAX_BYTES)


def _read_head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(256)


def _export(replay: Replay, path: Path) -> None:
    text = replay_text.write(replay)
    if str(path) == "-":
        click.echo(text, nl=False)
        return
    try:
        _check_may_replace(path)
        path.write_bytes(text.encode())
    except OSError as error:
        raise click.ClickException(f"cannot write {path}: {error.strerror}") from None
    click.echo(f"Wrote {click.format_filename(path)}", err=True)


def _check_may_replace(path: Path) -> None:
    """Refuse to overwrite any file but a replay, and ask first if there is someone to ask."""
    head = _read_head(path) if path.is_file() else b""
    if not head:
        return
    if not replay_text.looks_like_one(head):
        raise click.ClickException(f"{path} exists and is not a replay, so it is left alone")
    can_ask = sys.stdin and sys.stdin.isatty()
    if can_ask and not click.confirm(f"Replace {click.format_filename(path)}?", err=True):
        raise click.ClickException(f"{path} is left alone")


def _verify(replay: Replay, as_json: bool, limit: WorkLimit) -> None:
    results = []
    for side, track in enumerate(replay.tracks):
        found = play_through(replay, side, limit)
        results.append(found)
        if found != track.result:
            raise click.ClickException(
                f"the replay does not match its result: it claims {_describe(track.result)}, "
                f"but its moves give {_describe(found)}"
            )
    if as_json:
        figures = asdict(results[0])
        seconds = figures.pop("time") / SECOND
        click.echo(json.dumps({"mode": replay.setup.mode, **figures, "seconds": seconds}))
    else:
        click.echo(f"Verified {replay.setup.mode}: {_describe(results[0])}")


def _describe(result: Result) -> str:
    return (
        f"score {result.score}, lines {result.lines}, pieces {result.pieces}, "
        f"attack {result.attack}, time {clock_text(result.time, exact=True)} "
        f"({result.outcome.replace('_', ' ')})"
    )
