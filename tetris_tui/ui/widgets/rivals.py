"""The opponents' wells, as large as they fit: whole, in miniature, or as a bar for each."""

from dataclasses import replace

from textual.reactive import var

from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.play.status import Rival
from tetris_tui.ui.lines import Line, figure, fitted, line, side_by_side
from tetris_tui.ui.picture import largest_cell, padded, well, well_size
from tetris_tui.ui.widgets.canvas import Canvas


class RivalsWidget(Canvas):
    rivals: var[tuple[Rival, ...]] = var((), init=False)
    is_hidden = var(False, init=False)

    def __init__(self, rules: RuleSet) -> None:
        super().__init__()
        self._rule_set = rules

    watch_rivals = watch_is_hidden = Canvas.show_changes

    def draw(self) -> list[Line]:
        rules, rivals = self._rule_set, self.rivals
        if self.is_hidden:
            rivals = tuple(it._replace(frame=replace(it.frame, rows=())) for it in rivals)
        cell = largest_cell(rules, (self.columns + 1) // max(1, len(rivals)) - 1, self.rows)
        if cell > 1:
            width = well_size(rules, cell)[0]
            wells = side_by_side((self._whole(rival, cell), width + 1) for rival in rivals)
            return [()] * (self.rows - len(wells)) + wells

        width, height = rules.width + 3, rules.visible_height // 2 + 1
        across = max(1, (self.columns + 1) // width)
        if -(-len(rivals) // across) * height > self.rows:
            return [row for rival in rivals for row in self._bar(rival)]
        lines: list[Line] = []
        for start in range(0, len(rivals), across):
            lines += side_by_side((self._small(it), width) for it in rivals[start : start + across])
        return lines

    def _whole(self, rival: Rival, cell: int) -> list[Line]:
        frame, rules = rival.frame, self._rule_set
        banner = [line("OUT", "bad")] if frame.is_out else []
        rows = padded(frame.rows, rules)
        lines = well(self.look, rules, rows, cell=cell, incoming=frame.incoming, banner=banner)
        return [_title(rival, well_size(rules, cell)[0]), *lines[-self.rows :][1:]]

    def _small(self, rival: Rival) -> list[Line]:
        rules, frame = self._rule_set, rival.frame
        rows = padded(frame.rows, rules)[: rules.visible_height]
        lines = well(self.look, rules, rows, cell=1, incoming=frame.incoming)
        return [_title(rival, rules.width + 2), *lines[:-1]]

    def _bar(self, rival: Rival) -> list[Line]:
        frame, length = rival.frame, self._rule_set.visible_height
        rubble = min(length, frame.height)
        coming = min(length - rubble, frame.incoming)
        bar = (
            ("█" * rubble, "accent"),
            ("!" * coming, "bad"),
            ("·" * (length - rubble - coming), "dim"),
        )
        return [(), _title(rival, length), line("OUT", "bad") if frame.is_out else bar]


def _title(rival: Rival, width: int) -> Line:
    mark = "OUT" if rival.frame.is_out else f"★{rival.wins}" if rival.wins else ""
    (name, _), wins = figure(fitted(rival.name, width - len(mark) - 1), mark, width, "accent")
    return ((name, "dim" if rival.frame.is_out else "strong"), wins)
