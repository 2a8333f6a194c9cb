"""The skill that the menu says to work on.

Working it out takes longer than a key of the menu may, so it is done wherever a season changes or
is loaded, and the menu only reads a note.
"""

from tetris_tui.coach.insights.skills import Assessment, assess
from tetris_tui.play.seasons import load_season
from tetris_tui.storage.notes import Note
from tetris_tui.storage.player_storage import PlayerStorage


def store_advice(storage: PlayerStorage, assessment: Assessment) -> None:
    """Note the weakest skill in the assessment of a whole season, or that none is clearly weak."""
    weakest = next((gap.skill.title for gap in assessment.weaknesses), "")
    storage.notes.write(Note.TO_WORK_ON, weakest)


async def renew_advice(storage: PlayerStorage) -> None:
    """Assess the season that Insights would open on, and note its weakest skill."""
    loaded = await load_season(storage)
    store_advice(storage, assess(loaded.season))
