"""All that is stored for one player."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tetris_tui.background import Background
from tetris_tui.storage.client import LOCAL, DatabaseClient, new_worker
from tetris_tui.storage.database import Tell
from tetris_tui.storage.games import GameStore
from tetris_tui.storage.measures import Measure, MeasureStore
from tetris_tui.storage.options import OptionStore
from tetris_tui.storage.records import GameEntry
from tetris_tui.storage.replays import ReplayStore
from tetris_tui.storage.saves import SaveStore

if TYPE_CHECKING:
    from tetris_tui.storage.drills import DrillStore
    from tetris_tui.storage.imports import ImportStore
    from tetris_tui.storage.insights import InsightStore
    from tetris_tui.storage.notes import NoteStore
    from tetris_tui.storage.option_sets import OptionSetStore
    from tetris_tui.storage.overview import OverviewStore
    from tetris_tui.storage.positions import PositionStore
    from tetris_tui.storage.progress import ProgressStore
    from tetris_tui.storage.puzzles import PuzzleStore
    from tetris_tui.storage.reviews import ReviewStore


class PlayerStorage:
    """A player's stores, which share one thread and so keep their changes in order.

    `tell` gets messages for the player. Two kinds name a path, and can be sent elsewhere: `warn`
    hears that the database cannot be used, and `on_repair` that a damaged or lost one was replaced.
    `measure` works out a kept game's figures, and `on_keep` hears of each game that is kept.
    With a `replay_limit`, only that many of the latest replays are kept, besides the bests'.
    """

    def __init__(
        self,
        path: Path,
        tell: Tell,
        measure: Measure,
        *,
        account_id: str = LOCAL,
        worker: ThreadPoolExecutor | None = None,
        warn: Tell | None = None,
        on_repair: Tell | None = None,
        replay_limit: int | None = None,
        background: Background | None = None,
        on_keep: Callable[[GameEntry], None] | None = None,
    ) -> None:
        self.client = DatabaseClient(
            path,
            tell,
            warn or tell,
            on_repair or tell,
            account_id,
            worker or new_worker(),
            background or Background(),
        )
        self.measures = MeasureStore(self.client, measure)
        self.games = GameStore(self.client, self.measures, replay_limit, on_keep)
        self.replays = ReplayStore(self.client)
        self.saves = SaveStore(self.client, replay_limit)
        self.options = OptionStore(self.client)

    # The menu's first frame does not need these stores, so start-up does not import them.

    @cached_property
    def progress(self) -> "ProgressStore":
        from tetris_tui.storage.progress import ProgressStore

        return ProgressStore(self.client, self.measures)

    @cached_property
    def option_sets(self) -> "OptionSetStore":
        from tetris_tui.storage.option_sets import OptionSetStore

        return OptionSetStore(self.client)

    @cached_property
    def positions(self) -> "PositionStore":
        from tetris_tui.storage.positions import PositionStore

        return PositionStore(self.client)

    @cached_property
    def drills(self) -> "DrillStore":
        from tetris_tui.storage.drills import DrillStore

        return DrillStore(self.client)

    @cached_property
    def reviews(self) -> "ReviewStore":
        from tetris_tui.storage.reviews import ReviewStore

        return ReviewStore(self.client)

    @cached_property
    def puzzles(self) -> "PuzzleStore":
        from tetris_tui.storage.puzzles import PuzzleStore

        return PuzzleStore(self.client)

    @cached_property
    def imports(self) -> "ImportStore":
        from tetris_tui.storage.imports import ImportStore

        return ImportStore(self.client)

    @cached_property
    def insights(self) -> "InsightStore":
        from tetris_tui.storage.insights import InsightStore

        return InsightStore(self.client)

    @cached_property
    def notes(self) -> "NoteStore":
        from tetris_tui.storage.notes import NoteStore

        return NoteStore(self.client)

    @cached_property
    def overview(self) -> "OverviewStore":
        from tetris_tui.storage.overview import OverviewStore

        return OverviewStore(self.client)

    async def flush(self) -> None:
        """Wait until every change is written, and every kept game is measured."""
        await self.measures.wait(timeout=None)
