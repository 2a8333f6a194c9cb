"""The steps from a landed piece to the next one: freeze, clear, score, garbage, next piece."""

from collections import Counter
from dataclasses import replace

from tetris_tui.engine import dealing, garbage
from tetris_tui.engine.actions import SECOND
from tetris_tui.engine.board import GARBAGE
from tetris_tui.engine.clears import PERFECT_CLEAR, Clear, Lock, Spin
from tetris_tui.engine.game import Game, NotableClear, Outcome, Tally
from tetris_tui.engine.held import keys_after_lock
from tetris_tui.engine.lock_rules import FallState
from tetris_tui.engine.piece import Piece

_SPIKE_GAP = 2 * SECOND
"""Attacks that are at most this far apart add up to one spike."""


def lock(
    game: Game, piece: Piece, *, by_itself: bool, dropped: int = 0, spin: Spin | None = None
) -> Game:
    """Lock a piece where it is, and do all that follows, up to the next piece.

    `spin` is for a piece that was put there without keys. Otherwise its last turn decides.
    """
    rules, before = game.rules, game.board
    if spin is None:
        spin = rules.spins(before, piece, game.fall.turn) if game.fall.turn else Spin.NONE
    locked, chain = _freeze(game, piece, spin, by_itself, dropped)
    game = replace(
        game,
        piece=None,
        board=locked.board.collapsed(),
        hold_used=False,
        keys=keys_after_lock(game),
        last_lock=locked,
        tally=_count_piece(game.tally, locked.clear),
    )
    game = _score(game, locked.clear, chain)
    game = _attack(game, locked.clear)

    if _reached_goal(game):
        return game.stop_at_goal()
    if rules.tops_out(before, piece, game.board) or (game.goal.combo_well and not game.streak):
        return game.ended(Outcome.TOPPED_OUT)

    game = garbage.top_up(game) if locked.clear.rows else garbage.rise(game)
    if len(game.board.rows) > rules.height:
        return game.ended(Outcome.TOPPED_OUT)

    delay = rules.dealing.entry_delay(piece, locked.clear, game.beat)
    if delay:
        return replace(game, fall=FallState(not_before=game.beat + delay))
    return dealing.next_piece(game)


def _freeze(
    game: Game, piece: Piece, spin: Spin, by_itself: bool, dropped: int
) -> tuple[Lock, int]:
    """Put the piece into the board. Return the lock, and the back-to-back chain's new length."""
    rules, fall, chain = game.rules, game.fall, game.chain
    board = game.board.with_piece(piece)
    full = board.full_rows
    dug = sum(GARBAGE in board.rows[y] for y in full)
    clear = Clear(len(full), spin, soft_rows=fall.soft_rows, kind=piece.kind, dug=dug)
    if full and rules.scoring.has_chains:
        clear = replace(clear, perfect=not board.collapsed().rows)
        clear, chain = rules.scoring.apply_chains(clear, game.streak, chain)
    elif full:
        chain = 1 if clear.is_difficult else 0
    return Lock(piece, board, clear, game.now, by_itself, dropped), chain


def _score(game: Game, clear: Clear, chain: int) -> Game:
    lines = game.lines + clear.rows
    level = max(game.level, game.rules.gravity.level(game.start_level, lines))
    return replace(
        game,
        lines=lines,
        level=level,
        score=game.rules.scoring.score(game.score, clear, game.level, level),
        streak=game.streak + 1 if clear.rows else 0,
        back_to_back=chain > 0,
        back_to_back_count=max(0, chain - 1),
    )


def _attack(game: Game, clear: Clear) -> Game:
    """Cancel and send the clear's attack, and note the clear if it is worth calling out."""
    rule = game.rules.attack
    volleys = rule.volleys(clear, rule.multiplier.at(game.now)) if clear.rows else ()
    if not (any(volleys) or clear.callouts):
        return game
    sent = []
    for rows in filter(None, volleys):
        if rows > game.incoming_rows:
            sent.append(rows - game.incoming_rows)
        game = garbage.attack(game, rows)
    if game.goal.backfires:
        for rows in sent:
            game = garbage.receive_in_practice(game, rows)
    spike = sum(volleys)
    last = game.last_feat
    if last and game.now - last.at <= _SPIKE_GAP:
        spike += last.spike
    return replace(game, last_feat=NotableClear(clear, game.now, tuple(sent), spike))


def _count_piece(tally: Tally, clear: Clear) -> Tally:
    if not clear.name:
        return replace(tally, pieces=tally.pieces + 1)
    clears = Counter(dict(tally.clears))
    clears.update([clear.name, PERFECT_CLEAR] if clear.perfect else [clear.name])
    return replace(
        tally,
        pieces=tally.pieces + 1,
        clears=tuple(clears.items()),
        best_combo=max(tally.best_combo, clear.combo),
        dug=tally.dug + clear.dug,
    )


def _reached_goal(game: Game) -> bool:
    goal = game.goal
    if goal.garbage is not None:
        return game.tally.dug >= goal.garbage
    return goal.lines is not None and game.lines >= goal.lines
