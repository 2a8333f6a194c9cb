"""An import as it goes, and what became of each file."""

import asyncio
from itertools import islice
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Button, ProgressBar, Static

from tetris_tui.formats.text import printable
from tetris_tui.play.advice import renew_advice
from tetris_tui.play.importing import ImportReport, find_files, import_files
from tetris_tui.play.player import Player
from tetris_tui.ui.dialogs.base import CLOSE, Dialog
from tetris_tui.ui.text.import_words import describe_import
from tetris_tui.ui.widgets.labels import styled_lines

_FILES_FOUND_AT_ONCE = 500
_SECONDS_BETWEEN_UPDATES = 0.1
_WHILE_RUNNING = "You can stop at any time. The next import goes on from there."


class ImportDialog(Dialog[bool]):
    """Imports a file or a folder. Its result is True if the player asks for Insights next."""

    AUTO_FOCUS = "#close"
    BINDINGS = [CLOSE]

    def __init__(self, player: Player, path: Path) -> None:
        assert not player.is_remote
        super().__init__("Import")
        self._player = player
        self._path = path
        self._report = ImportReport()
        self._bar = ProgressBar(total=1, show_eta=False)
        self._outcome = Static("Looking for replays.", classes="lead", markup=False)
        self._details = Static(_WHILE_RUNNING, markup=False)
        self._insights = Button("Insights", id="insights", compact=True, disabled=True)
        self._close = Button("Stop", id="close", compact=True)

    def content(self) -> ComposeResult:
        yield self._bar
        yield self._outcome
        yield VerticalScroll(self._details)
        yield HorizontalGroup(self._insights, self._close, classes="buttons")

    def on_mount(self) -> None:
        self.run_worker(self._import())  # closing the dialog cancels it

    async def _import(self) -> None:
        try:
            files = await self._find_files()
        except ValueError as error:
            self._outcome.update(printable(f"Nothing was imported: {error}."))
        else:
            timer = self.set_interval(_SECONDS_BETWEEN_UPDATES, self._show_progress)
            player = self._player
            await import_files(files, player.storage.imports, player.bot_pool, self._report)
            timer.stop()
            self._show_progress()
        self._show_end()
        if self._report.imported:
            await renew_advice(self._player.storage)

    async def _find_files(self) -> list[Path]:
        """List the files a few at a time, so that the search of a huge folder can be stopped."""
        found = find_files([self._path])
        files: list[Path] = []
        while more := await asyncio.to_thread(list, islice(found, _FILES_FOUND_AT_ONCE)):
            files += more
        return files

    def _show_progress(self) -> None:
        self._bar.update(total=self._report.found, progress=self._report.done)
        self._outcome.update(describe_import(self._report))

    def _show_end(self) -> None:
        report = self._report
        lines = []
        for path, cause in report.refused:
            lines += [(printable(path.name), "strong"), (printable(cause), "bad")]
        if report.has_failed:
            lines.append(("The import has stopped, because the records cannot be written.", "bad"))
        self._details.update(styled_lines(lines))
        self._close.label = "Close"
        if report.imported or report.already:
            self._insights.disabled = False
            self._insights.focus()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button is self._insights)
