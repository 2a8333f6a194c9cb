"""From a landed piece to the next one: freeze, clear, score, garbage, next piece."""

from collections import Counter
from dataclasses import replace

from tetris_tui.engine import dealing, garbage
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.board import GARBAGE
from tetris_tui.engine.clears import PERFECT_CLEAR, Clear, Lock, Spin
from tetris_tui.engine.game import Feat, Game, Outcome, Tally
from tetris_tui.engine.held import between_pieces
from tetris_tui.engine.lock_rules import Fall
from tetris_tui.engine.piece import Piece

_SPIKE_GAP = 2 * SECOND


def lock(game: Game, piece: Piece, *, by_itself: bool, dropped: int = 0) -> Game:
    rules, before = game.rules, game.board
    locked = _freeze(game, piece, by_itself, dropped)
    game = replace(
        game,
        piece=None,
        board=locked.board.collapsed(),
        hold_used=False,
        keys=between_pieces(game),
        last_lock=locked,
        tally=_counted(game.tally, locked),
    )
    game = _score(game, locked.clear)
    game = _attack(game, locked.clear)

    if _reached_goal(game):
        return game.ended(Outcome.GOAL)
    if rules.tops_out(before, piece, game.board):
        return game.ended(Outcome.TOPPED_OUT)

    game = garbage.top_up(game) if locked.clear.rows else garbage.rise(game)
    if len(game.board.rows) > rules.height:
        return game.ended(Outcome.TOPPED_OUT)

    delay = rules.dealing.entry_delay(piece, locked.clear, game.beat)
    if delay:
        return replace(game, fall=Fall(not_before=game.beat + delay))
    return dealing.next_piece(game)


def _freeze(game: Game, piece: Piece, by_itself: bool, dropped: int) -> Lock:
    rules, fall = game.rules, game.fall
    board = game.board.with_piece(piece)
    rows = len(board.full_rows)
    spin = rules.spins(game.board, piece, fall.turn) if fall.turn else Spin.NONE
    clear = Clear(rows, spin, soft_rows=fall.soft_rows, kind=piece.kind)
    if rows and rules.scoring.has_chains:
        is_chained = game.back_to_back and clear.is_difficult
        clear = replace(
            clear,
            combo=game.streak,
            back_to_back=game.back_to_back_count + 1 if is_chained else 0,
            perfect=not board.collapsed().rows,
        )
    return Lock(piece, board, clear, game.now, by_itself, dropped)


def _score(game: Game, clear: Clear) -> Game:
    lines = game.lines + clear.rows
    level = max(game.level, game.rules.gravity.level(game.start_level, lines))
    return replace(
        game,
        lines=lines,
        level=level,
        score=game.rules.scoring.score(game.score, clear, game.level, level),
        streak=game.streak + 1 if clear.rows else 0,
        back_to_back=clear.is_difficult if clear.rows else game.back_to_back,
        back_to_back_count=clear.back_to_back if clear.rows else game.back_to_back_count,
    )


def _attack(game: Game, clear: Clear) -> Game:
    rows, last = game.rules.attack.rows(clear), game.last_feat
    if not (rows or clear.callouts):
        return game
    attacked = garbage.attack(game, rows)
    spike = rows + (last.spike if last and game.now - last.at <= _SPIKE_GAP else 0)
    feat = Feat(clear, game.now, attacked.tally.sent - game.tally.sent, spike)
    return replace(attacked, last_feat=feat)


def _counted(tally: Tally, locked: Lock) -> Tally:
    clear, board = locked.clear, locked.board
    if not clear.name:
        return replace(tally, pieces=tally.pieces + 1)
    clears = Counter(dict(tally.clears))
    clears.update([clear.name, PERFECT_CLEAR] if clear.perfect else [clear.name])
    return replace(
        tally,
        pieces=tally.pieces + 1,
        clears=tuple(clears.items()),
        best_combo=max(tally.best_combo, clear.combo),
        dug=tally.dug + sum(GARBAGE in board.rows[y] for y in board.full_rows),
    )


def _reached_goal(game: Game) -> bool:
    goal = game.goal
    if goal.garbage is not None:
        return game.tally.dug >= goal.garbage
    return goal.lines is not None and game.lines >= goal.lines
