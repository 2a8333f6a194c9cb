"""The notice that covers a screen while its window is too small."""

from textual.geometry import Size
from textual.widgets import Static

from tetris_tui.ui import sizes


class TooSmall(Static):
    """Says what size the window needs, and which key still works."""

    def __init__(self, needed: Size = sizes.SOLO) -> None:
        super().__init__(markup=False)
        self.needed = needed

    def fit(self, way_back: str = "") -> None:
        """Show or hide the notice, and give the screen the classes by which it is laid out.

        `way_back` is the name of a key that leaves the screen, if there is one.
        """
        window = self.app.size
        self.screen.set_class(window.width < sizes.WHOLE.width, "narrow")
        self.screen.set_class(window.height < sizes.WHOLE.height, "short")
        self.display = not sizes.holds(window, self.needed)
        if self.display:
            self.styles.width, self.styles.height = window  # the screen is laid out larger
            needs = (
                f"needs {self.needed.width}x{self.needed.height}, is {window.width}x{window.height}"
            )
            keys = f"{way_back} goes back" if way_back else "Until it is larger, only Ctrl+C works"
            self.update(f"Window too small: {needs}.\n{keys}.")
