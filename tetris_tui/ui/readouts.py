"""What is written in and beside the well, worked out from a game and its session's status."""

from tetris_tui.engine.game import Game
from tetris_tui.formats.text import per_second, printable
from tetris_tui.play.status import DrillScore, Status
from tetris_tui.settings.values import Settings
from tetris_tui.ui.keymap import first_key, keystrokes
from tetris_tui.ui.lines import Figure, Line, Words, line
from tetris_tui.ui.wording import gap_text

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
        way_back = ((), line(f"{undo}: the last run", "dim")) if undo else ()
        return (line(str(status.countdown), "accent"), *way_back)
    return pause


def attack_a_minute(game: Game) -> str:
    return f"{60 * per_second(game.tally.attack, game.now):.1f}"


def pace(game: Game, status: Status) -> tuple[Figure, ...]:
    figures = []
    if match := status.match:
        figures.append(Figure("WINS", f"{match.wins[match.seat]}/{match.rounds}"))
        figures.append(Figure("APM", attack_a_minute(game)))
    if game.rules.gravity.floats:
        figures.append(Figure("PIECES", game.tally.pieces))
    elif game.rules.dealing.previews:
        speed = per_second(game.tally.pieces, game.last_lock.at if game.last_lock else 0)
        figures.append(Figure("PPS", f"{speed:.2f}"))
    if status.page:
        figures.append(Figure("PAGE", "{}/{}".format(*status.page)))
    if status.counts.judged:
        figures.append(Figure("FAULTS", status.counts.faults))
    if status.gap is not None and status.counts.judged:
        figures.append(Figure("BEST", gap_text(status.gap), "bad" if status.gap > 0 else "good"))
    return tuple(figures)


def advice(status: Status, settings: Settings, *, can_hold: bool) -> tuple[Words, ...]:
    """In practice: a hint's keys, or else the fumen's comment."""
    if status.hint is None:
        return (Words(printable(status.comment[:_MOST_COMMENT]), "dim"),)
    keys = keystrokes(settings, status.hint, can_hold=can_hold)
    return Words("HINT", "dim"), Words(keys or "Thinking…", "accent")


def drill_tally(drill: DrillScore) -> tuple[Figure | Words, ...]:
    hits, misses = Figure("RIGHT", drill.hits), Figure("FAULTS", drill.misses)
    return hits, Words(), misses, Words(), Figure("STREAK", drill.streak)


def drill_advice(drill: DrillScore, settings: Settings, *, can_hold: bool) -> tuple[Words, ...]:
    if not drill.fault:
        return (Words("Drop the piece on the outline, with the fewest keys.", "dim"),)
    keys = keystrokes(settings, drill.shortest, can_hold=can_hold) or "None: just drop it"
    fault = Words("FAULT", "bad"), Words(drill.fault)
    return *fault, Words(), Words("The shortest keys:", "dim"), Words(keys, "accent")
