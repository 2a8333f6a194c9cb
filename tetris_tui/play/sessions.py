"""Making the session that plays a mode. Each kind is imported when it is first played."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, assert_never

from tetris_tui.formats.replay.values import Replay
from tetris_tui.play.config import GameConfig
from tetris_tui.play.player import Player
from tetris_tui.play.run import GameRun
from tetris_tui.play.session import Session
from tetris_tui.play.solo import SoloSession
from tetris_tui.rules import modes
from tetris_tui.rules.modes import Kind

if TYPE_CHECKING:
    from tetris_tui.formats.diagram import FumenPosition

T = TypeVar("T")


async def new_session(
    player: Player,
    config: GameConfig,
    so_far: Replay | None = None,
    save_id: int | None = None,
    fumen: "FumenPosition | None" = None,
) -> Session:
    """Return a session that is ready to be opened. Raises `BotError`.

    With `so_far`, the game goes on, paused, from the end of that replay. `fumen` is the page that
    a practice game is played from.
    """
    is_continued = so_far is not None

    def first_run() -> GameRun:
        run = player.new_run(config, so_far.tracks[0] if so_far else None)
        run.save_id = save_id
        return run

    async def prepare(work: Callable[[], T]) -> T:
        # A continued game is played through from its start, which can take a while.
        return await player.background.run(work) if is_continued else work()

    match kind := config.setup.played_as.kind:
        case Kind.SOLO:
            return SoloSession(player, await prepare(first_run), paused=is_continued)
        case Kind.PRACTICE:
            from tetris_tui.play.practice import PracticeSession
            from tetris_tui.play.undo import UndoHistory

            history = await prepare(lambda: UndoHistory(first_run()))
            return PracticeSession(player, history, fumen, paused=is_continued)
        case Kind.MATCH:
            from tetris_tui.play.match.versus import new_versus_session

            return await new_versus_session(player, config, so_far, save_id)
        case Kind.DRILL:
            return await _new_drill(player, config)
        case _:
            assert_never(kind)


async def _new_drill(player: Player, config: GameConfig) -> Session:
    match config.setup.played_as:
        case modes.FINESSE:
            from tetris_tui.play.drills.finesse import FinesseDrill

            return FinesseDrill(player, config)
        case modes.OPENER:
            from tetris_tui.play.drills.opener import OpenerDrill

            return OpenerDrill(player, config, await player.storage.drills.stats())
        case modes.T_SPIN | modes.DOWNSTACK:
            from tetris_tui.play.drills.midgame import MidGameDrill

            return MidGameDrill(player, config, await player.storage.drills.stats())
        case modes.PERFECT_CLEAR_LOOP:
            from tetris_tui.play.drills.perfect_clear_loop import PerfectClearLoop

            return PerfectClearLoop(player, config, await player.storage.drills.stats())
        case modes.PERFECT_CLEAR:
            from tetris_tui.play.drills.perfect_clear import PerfectClearDrill

            return PerfectClearDrill(player, config, await player.storage.drills.stats())
        case modes.COMBO:
            from tetris_tui.play.drills.combo import ComboDrill

            return ComboDrill(player, config, await player.storage.drills.stats())
        case modes.PUZZLES:
            from tetris_tui.play.drills.puzzles import PuzzleDrill

            return PuzzleDrill(player, config, await player.storage.drills.stats())
    raise NotImplementedError(f"no class plays the drill {config.setup.mode}")
