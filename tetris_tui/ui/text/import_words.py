"""An import in words, for the screen and the command line alike."""

from tetris_tui.play.importing import ImportReport
from tetris_tui.rules.plural import plural


def describe_import(report: ImportReport) -> str:
    """Say what became of the files, as in "Imported 3 files; 1 already there."."""
    parts = [f"Imported {plural(report.imported, 'file')}"]
    if report.already:
        parts.append(f"{report.already} already there")
    if report.refused:
        parts.append(f"{len(report.refused)} refused")
    if report.passed_over:
        parts.append(f"{plural(report.passed_over, 'other file')} passed over")
    return "; ".join(parts) + "."
