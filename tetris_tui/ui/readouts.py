"""What is written in and beside the well, worked out from a game and its session's status."""

from tetris_tui.engine.game import Game
from tetris_tui.formats.text import printable
from tetris_tui.play.status import DrillScore, Status
from tetris_tui.settings.values import Settings
from tetris_tui.ui import effects
from tetris_tui.ui.disciplines import Measures
from tetris_tui.ui.keymap import first_key, keystrokes
from tetris_tui.ui.lines import Figure, Line, Words, line

PAUSED = line("PAUSED", "accent")
GAME_OVER = line("GAME OVER", "bad")


_MOST_COMMENT = 400


def banner(game: Game, status: Status, settings: Settings) -> tuple[Line, ...]:
    pause = (PAUSED,) * status.is_paused
    if (match := status.match) and match.winner is not None:
        if match.winner == match.seat:
            return (line("YOU WIN THE ROUND", "good"), *pause)
        return (line(match.names[match.winner], "strong"), line("WINS THE ROUND", "bad"), *pause)
    if game.is_over and not pause:
        if match or not game.rules.gravity.floats:
            return (line("OUT", "bad"),) if match else ()
        ways = (f"{key} {it}" for it in ("undo", "restart") if (key := first_key(settings, it)))
        return (GAME_OVER, *(line(way, "dim") for way in ways))
    if status.countdown:
        undo = first_key(settings, "undo") if status.can_undo_restart else ""
        return (line(f"{undo}: the last run", "dim"),) if undo else ()
    return pause


def measures(status: Status) -> Measures:
    more = [Figure("PAGE", "{}/{}".format(*status.page))] if status.page else []
    if drill := status.drill:
        tally = (
            Figure("RIGHT", drill.hits),
            Figure("FAULTS", drill.misses),
            Figure("STREAK", drill.streak),
        )
        return Measures(more=tally)
    return Measures(status.counts, status.recent, status.gap, tuple(more))


def next_frame(game: Game, status: Status, *, step: int, motion: bool) -> int:
    """The game time at which the picture next changes, even if the game does not."""
    due = (game.now // step + 1) * step
    for each in (game, *[it.game for it in status.rivals]):
        frame = effects.next_frame(each, game.now, motion=motion, travels=bool(status.rivals))
        due = min(due, frame or due)
    return due


def advice(status: Status, settings: Settings, *, can_hold: bool) -> tuple[Words, ...]:
    """In practice: a hint's keys, or else the fumen's comment."""
    if status.hint is None:
        return (Words(printable(status.comment[:_MOST_COMMENT]), "dim"),)
    keys = keystrokes(settings, status.hint, can_hold=can_hold)
    return Words("HINT", "dim"), Words(keys or "Thinking…", "accent")


def drill_advice(drill: DrillScore, settings: Settings, *, can_hold: bool) -> tuple[Words, ...]:
    if not drill.fault:
        return (Words("Drop the piece on the outline, with the fewest keys.", "dim"),)
    keys = keystrokes(settings, drill.shortest, can_hold=can_hold) or "None: just drop it"
    fault = Words("FAULT", "bad"), Words(drill.fault)
    return *fault, Words(), Words("The shortest keys:", "dim"), Words(keys, "accent")
