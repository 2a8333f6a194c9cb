"""What is written in and beside the well, worked out from a game and its session's status."""

from collections.abc import Sequence

from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.formats.replay.values import is_decided_by_goal
from tetris_tui.formats.text import printable
from tetris_tui.play.status import (
    DrillState,
    FinesseState,
    GameState,
    MatchScore,
    MatchState,
    Opponent,
    PracticeState,
    SoloState,
    Status,
    Tone,
)
from tetris_tui.rules.plural import plural
from tetris_tui.settings.values import Settings
from tetris_tui.ui.drawing import effects
from tetris_tui.ui.drawing.lines import Figure, Line, Paragraph, line
from tetris_tui.ui.keymap import first_key, keystrokes
from tetris_tui.ui.text import drill_figures
from tetris_tui.ui.text.figure_sets import LiveStats

PAUSED = line("PAUSED", "accent")
LINK_SILENT = line("NO LINK", "bad"), line("Waiting for it", "dim")
GAME_OVER = line("GAME OVER", "bad")

_LONGEST_COMMENT = 400
_ROLES = {Tone.PLAIN: "accent", Tone.GOOD: "good", Tone.BAD: "bad"}


def banner(status: Status, settings: Settings) -> tuple[Line, ...]:
    """Return the words to write over the well."""
    pause = (PAUSED,) if status.is_paused else ()
    match status.state:
        case MatchState(score, opponents) if score.winner is not None:
            return (*_goal_met(score, opponents), *_round_result(score, score.winner), *pause)
        case SoloState(can_undo_restart=True) if status.countdown or status.is_paused:
            undo_key = first_key(settings, "undo")
            return (*pause, line(f"{undo_key}: the last run", "dim")) if undo_key else pause
        case _ if status.is_paused:
            return pause
        case MatchState() if status.is_over:
            return (line("OUT", "bad"),)
        case DrillState() as drill if status.is_over:
            return _verdict(drill), line(f"{first_key(settings, 'restart')} again", "dim")
        case DrillState(has_banner=True) as drill:
            return (_verdict(drill),)
        case PracticeState() if status.is_over:
            keys = {command: first_key(settings, command) for command in ("undo", "restart")}
            ways_on = (line(f"{key} {command}", "dim") for command, key in keys.items() if key)
            return (GAME_OVER, *ways_on)
    return ()


def _goal_met(score: MatchScore, opponents: Sequence[Opponent]) -> tuple[Line, ...]:
    """Return a line that names the goal, if that is what has ended the round."""
    if not (score.history and opponents):
        return ()
    goal = opponents[0].game.goal
    if not is_decided_by_goal(goal, filter(None, score.history[-1].results)):
        return ()
    return (line(plural(goal.lines, "line").upper() if goal.lines else "TIME UP", "accent"),)


def _round_result(score: MatchScore, winner: int) -> tuple[Line, ...]:
    if not score.is_own_side(winner):
        return line(score.side_name(winner), "strong"), line("WINS THE ROUND", "bad")
    if score.teams:
        return line("YOUR TEAM", "strong"), line("WINS THE ROUND", "good")
    return (line("YOU WIN THE ROUND", "good"),)


def _verdict(drill: DrillState) -> Line:
    return line(drill.verdict.upper(), _ROLES[drill.tone])


def outline(state: GameState) -> frozenset[Cell]:
    """Return the cells to outline in the well: a hint's, or those that a drill asks for."""
    match state:
        case PracticeState(hint=hint) | DrillState(hint=hint) if hint:
            return hint.outline
        case FinesseState() | DrillState():
            return state.outline
    return frozenset()


def live_stats(game: Game, status: Status) -> LiveStats:
    """Return the figures that go beside the well, beyond those in the game itself."""
    match status.state:
        case DrillState() as drill:
            figures = drill_figures.list_figures(drill.subject, drill.marks)
            if game.goal.combo_well:
                figures.insert(0, Figure("COMBO", game.tally.best_combo, "accent"))
            return LiveStats(more=tuple(figures))
        case FinesseState(hits=hits, misses=misses, streak=streak):
            tally = Figure("RIGHT", hits), Figure("FAULTS", misses), Figure("STREAK", streak)
            return LiveStats(more=tally)
        case SoloState(gap_to_best=gap):
            return LiveStats(status.counts, status.recent_pieces, gap)
        case PracticeState(page=(page, pages)):
            page_figure = Figure("PAGE", f"{page}/{pages}")
            return LiveStats(status.counts, status.recent_pieces, more=(page_figure,))
    return LiveStats(status.counts, status.recent_pieces)


def next_frame(game: Game, opponents: Sequence[Opponent], *, step: int, motion: bool) -> int:
    """Return the game time at which the picture next changes, even if the game does not.

    `step` is the smallest change that the clock on the screen shows.
    """
    due = (game.now // step + 1) * step
    for shown in (game, *(opponent.game for opponent in opponents)):
        if frame := effects.next_frame(shown, game.now, motion=motion, travels=bool(opponents)):
            due = min(due, frame)
    return due


def advice(state: GameState, settings: Settings, *, can_hold: bool) -> tuple[Paragraph, ...]:
    """Return the words for the panel beside a practice game or a drill."""
    match state:
        case PracticeState():
            return _practice_advice(state, settings, can_hold=can_hold)
        case DrillState():
            return _drill_advice(state, settings, can_hold=can_hold)
        case FinesseState():
            return _finesse_advice(state, settings, can_hold=can_hold)
    return ()


def _practice_advice(
    practice: PracticeState, settings: Settings, *, can_hold: bool
) -> tuple[Paragraph, ...]:
    hint = practice.hint
    if hint is None:
        return (Paragraph(printable(practice.comment[:_LONGEST_COMMENT]), "dim"),)
    title = Paragraph("HINT", "dim")
    if pieces := hint.pieces_to_perfect_clear:
        title = Paragraph(f"Perfect clear in {plural(pieces, 'piece')}", "good")
    keys = keystrokes(settings, hint.keys, can_hold=can_hold)
    if hint.outline and not keys:  # under classic rules the keys change as the piece falls
        return title, Paragraph("On the outline", "accent")
    return title, Paragraph(keys or _with_progress("Thinking…", practice.search_progress), "accent")


def _drill_advice(
    drill: DrillState, settings: Settings, *, can_hold: bool
) -> tuple[Paragraph, ...]:
    hint = ""
    if drill.hint:
        keys = keystrokes(settings, drill.hint.keys, can_hold=can_hold)
        hint = keys or _with_progress("Thinking…", drill.search_progress)
    paragraphs = (
        Paragraph(drill.goal),
        Paragraph(_with_progress(drill.verdict, drill.search_progress), _ROLES[drill.tone]),
        Paragraph(hint, "strong"),
        Paragraph(drill.remark, "dim"),
    )
    title = Paragraph(drill.subject.item, "strong")
    return title, *(paragraph for paragraph in paragraphs if paragraph.text)


def _finesse_advice(
    finesse: FinesseState, settings: Settings, *, can_hold: bool
) -> tuple[Paragraph, ...]:
    if not finesse.fault:
        return (Paragraph("Drop the piece on the outline, with the fewest keys.", "dim"),)
    keys = keystrokes(settings, finesse.shortest_keys, can_hold=can_hold)
    return (
        Paragraph("FAULT", "bad"),
        Paragraph(finesse.fault),
        Paragraph(),
        Paragraph("The shortest keys:", "dim"),
        Paragraph(keys or "None: just drop it", "accent"),
    )


def _with_progress(words: str, progress: float | None) -> str:
    """Add a search's progress to words such as "Thinking…"."""
    if progress is not None and words.endswith("…"):
        return f"{words} {progress:.0%}"
    return words
