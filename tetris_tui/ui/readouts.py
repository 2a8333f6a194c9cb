"""What is written in and beside the well, worked out from a game and its session's status."""

from tetris_tui.engine.game import Game
from tetris_tui.formats.text import per_second
from tetris_tui.play.status import Status
from tetris_tui.settings.values import Settings
from tetris_tui.ui.keymap import first_key
from tetris_tui.ui.lines import Figure, Line, line
from tetris_tui.ui.wording import gap_text

PAUSED = line("PAUSED", "accent")
GAME_OVER = line("GAME OVER", "bad")


def banner(game: Game, status: Status, settings: Settings) -> tuple[Line, ...]:
    pause = (PAUSED,) * status.is_paused
    if (match := status.match) and match.winner is not None:
        if match.winner == match.seat:
            return (line("YOU WIN THE ROUND", "good"), *pause)
        return (line(match.names[match.winner], "strong"), line("WINS THE ROUND", "bad"), *pause)
    if game.is_over and not pause:
        return (line("OUT", "bad") if match else GAME_OVER,)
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
    if game.rules.floats:
        figures.append(Figure("PIECES", game.tally.pieces))
    elif game.rules.previews:
        speed = per_second(game.tally.pieces, game.last_lock.at if game.last_lock else 0)
        figures.append(Figure("PPS", f"{speed:.2f}"))
    if status.page:
        figures.append(Figure("PAGE", "{}/{}".format(*status.page)))
    if status.faults is not None:
        figures.append(Figure("FAULTS", status.faults))
    if status.gap is not None:
        figures.append(Figure("BEST", gap_text(status.gap), "bad" if status.gap > 0 else "good"))
    return tuple(figures)
