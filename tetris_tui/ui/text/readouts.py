"""What is written in and beside the well, worked out from a game and its session's status."""

from tetris_tui.engine.game import Game
from tetris_tui.formats.text import printable
from tetris_tui.play.status import DrillScore, Status, Tone
from tetris_tui.rules.plural import plural
from tetris_tui.settings.values import Settings
from tetris_tui.ui.drawing import effects
from tetris_tui.ui.drawing.lines import Figure, Line, Paragraph, line
from tetris_tui.ui.keymap import first_key, keystrokes
from tetris_tui.ui.text import drill_marks
from tetris_tui.ui.text.figure_sets import LiveStats

PAUSED = line("PAUSED", "accent")
GAME_OVER = line("GAME OVER", "bad")

_MOST_COMMENT = 400
_ROLES = {Tone.PLAIN: "accent", Tone.GOOD: "good", Tone.BAD: "bad"}


def banner(game: Game, status: Status, settings: Settings) -> tuple[Line, ...]:
    pause = (PAUSED,) * status.is_paused
    if (match := status.match) and match.winner is not None:
        if match.winner == match.seat:
            return (line("YOU WIN THE ROUND", "good"), *pause)
        return (line(match.names[match.winner], "strong"), line("WINS THE ROUND", "bad"), *pause)
    if (lesson := status.lesson) and (lesson.is_banner or game.is_over) and not pause:
        again = f"{first_key(settings, 'restart')} again" * game.is_over
        verdict = line(lesson.verdict.upper(), _ROLES[lesson.tone])
        return (verdict, line(again, "dim")) if again else (verdict,)
    if game.is_over and not pause:
        if match or not game.rules.gravity.floats:
            return (line("OUT", "bad"),) if match else ()
        ways = (f"{key} {it}" for it in ("undo", "restart") if (key := first_key(settings, it)))
        return (GAME_OVER, *(line(way, "dim") for way in ways))
    undo = first_key(settings, "undo") if status.can_undo_restart else ""
    if undo and (status.countdown or pause):
        return (*pause, line(f"{undo}: the last run", "dim"))
    return pause


def measures(game: Game, status: Status) -> LiveStats:
    more = [Figure("PAGE", "{}/{}".format(*status.page))] if status.page else []
    if lesson := status.lesson:
        combo = [Figure("COMBO", game.tally.best_combo, "accent")] * bool(game.goal.combo_well)
        return LiveStats(more=(*combo, *drill_marks.figures(lesson.subject, lesson.marks)))
    if drill := status.drill:
        tally = (
            Figure("RIGHT", drill.hits),
            Figure("FAULTS", drill.misses),
            Figure("STREAK", drill.streak),
        )
        return LiveStats(more=tally)
    return LiveStats(status.counts, status.recent, status.gap, tuple(more))


def next_frame(game: Game, status: Status, *, step: int, motion: bool) -> int:
    """The game time at which the picture next changes, even if the game does not."""
    due = (game.now // step + 1) * step
    for each in (game, *[it.game for it in status.rivals]):
        frame = effects.next_frame(each, game.now, motion=motion, travels=bool(status.rivals))
        due = min(due, frame or due)
    return due


def advice(status: Status, settings: Settings, *, can_hold: bool) -> tuple[Paragraph, ...]:
    """In practice: a hint's keys, or else the fumen's comment."""
    if status.hint is None:
        return (Paragraph(printable(status.comment[:_MOST_COMMENT]), "dim"),)
    keys = keystrokes(settings, status.hint, can_hold=can_hold)
    title = Paragraph("HINT", "dim")
    if status.clears_in:
        title = Paragraph(f"Perfect clear in {plural(status.clears_in, 'piece')}", "good")
    return title, Paragraph(keys or _with_progress("Thinking…", status), "accent")


def _with_progress(words: str, status: Status) -> str:
    is_shown = status.progress is not None and words.endswith("…")
    return f"{words} {status.progress:.0%}" if is_shown else words


def lesson_advice(status: Status, settings: Settings, *, can_hold: bool) -> tuple[Paragraph, ...]:
    lesson = status.lesson
    assert lesson
    keys = keystrokes(settings, status.hint or (), can_hold=can_hold)
    words = (
        Paragraph(_with_progress(lesson.verdict, status), _ROLES[lesson.tone]),
        Paragraph(_with_progress("Thinking…", status) if status.hint == () else keys, "strong"),
        Paragraph(lesson.remark, "dim"),
    )
    return Paragraph(lesson.subject.item, "strong"), *(it for it in words if it.text)


def drill_advice(drill: DrillScore, settings: Settings, *, can_hold: bool) -> tuple[Paragraph, ...]:
    if not drill.fault:
        return (Paragraph("Drop the piece on the outline, with the fewest keys.", "dim"),)
    keys = keystrokes(settings, drill.shortest, can_hold=can_hold) or "None: just drop it"
    fault = Paragraph("FAULT", "bad"), Paragraph(drill.fault)
    return *fault, Paragraph(), Paragraph("The shortest keys:", "dim"), Paragraph(keys, "accent")
