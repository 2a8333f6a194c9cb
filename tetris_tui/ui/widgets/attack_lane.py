"""The lane between two wells, with the clock, along which attacks travel."""

from textual.reactive import var

from tetris_tui.engine.game import Game
from tetris_tui.ui.drawing import effects
from tetris_tui.ui.drawing.lines import Line, merged
from tetris_tui.ui.widgets.canvas import Canvas

Bolt = tuple[int, int]
"""Its rows of garbage, and the frame that it is in."""


def bolt_of(game: Game, now: int) -> Bolt | None:
    feat = game.last_feat
    if feat is None or not feat.sent or game.is_over:
        return None
    frame = max(0, now - feat.at) // effects.FRAME
    return (feat.sent, frame) if frame < effects.TRAVEL_FRAMES else None


class AttackLane(Canvas):
    bolts: var[tuple[Bolt | None, Bolt | None]] = var((None, None), init=False)
    """The one that goes right, and the one that comes from there."""

    clock = var("", init=False)

    watch_bolts = watch_clock = Canvas.show_changes

    def draw(self) -> list[Line]:
        cells = [(it, "dim") for it in self.clock.center(self.columns)]
        for bolt, is_coming in zip(self.bolts, (False, True), strict=True):
            if bolt and self.look.settings.motion:
                rows, frame = bolt
                tail = "━" * min(2 + rows, self.columns // 3)
                shape = f"◀{rows}{tail}" if is_coming else f"{tail}{rows}▶"
                room = self.columns - len(shape)
                start = room * frame // (effects.TRAVEL_FRAMES - 1)
                for x, character in enumerate(shape, room - start if is_coming else start):
                    cells[x] = character, "bad" if is_coming else "good"
        return [merged(cells)]
