"""TETR.IO's auto-shift, which counts in fractions of a frame."""

from tetris_tui.formats.tetrio.option_fields import TetrioHandling

_WIDTH = 10


class Shifter:
    """The DAS and ARR counters of the left and right keys."""

    def __init__(self, handling: TetrioHandling) -> None:
        self.direction = 0
        """The held direction that repeats: -1, 1, or 0 for neither."""
        self.is_at_wall = False
        self._handling = handling
        self._held: set[int] = set()
        self._charges = {-1: 0.0, 1: 0.0}
        self._repeats = {-1: 0.0, 1: 0.0}

    def press(self, direction: int, *, is_hoisted: bool) -> None:
        handling = self._handling
        self._held.add(direction)
        self.direction = direction
        self._charges[direction] = handling.das - handling.dcd if is_hoisted else 0
        self._repeats[direction] = handling.arr

    def release(self, direction: int) -> None:
        self._held.discard(direction)
        self._charges[direction] = 0
        self.direction = -direction if self._held else 0
        if self._handling.cancel:
            self._charges[-direction] = 0
            self._repeats[-direction] = self._handling.arr

    def advance(self, frames: float) -> int:
        """Let this many frames pass, and return the number of shifts that fall due in them."""
        direction = self.direction
        das, arr = self._handling.das, self._handling.arr
        charge = self._charges[direction]
        self._charges[direction] = min(charge + frames, das)
        if self._charges[direction] < das:
            return 0
        self._repeats[direction] += max(0, frames - max(0, das - charge))
        if self._repeats[direction] < arr:
            return 0
        count = int(self._repeats[direction] / arr) if arr else _WIDTH
        self._repeats[direction] -= arr * count
        return count

    def cut(self) -> None:
        """Apply the DAS cut delay, as after a turn or at a spawn."""
        handling = self._handling
        if self.is_at_wall and handling.dcd:
            for direction, charge in self._charges.items():
                self._charges[direction] = min(charge, handling.das - handling.dcd)
                self._repeats[direction] = handling.arr
