"""`tetris-tui analyse`: print the best moves on a fumen's board."""

import json
from dataclasses import replace

import click

from tetris_tui.bot.levels import MAX_NODES, STRONGEST
from tetris_tui.bot.ranking import AnalysedMove, analyse
from tetris_tui.cli.common import refusing, rules_option
from tetris_tui.cli.fumen import fumen_text, piece_as_json
from tetris_tui.engine.game import Game
from tetris_tui.formats import fumen
from tetris_tui.formats.diagram import Diagram, FumenPosition
from tetris_tui.formats.fumen.games import pages_of_line
from tetris_tui.formats.queue_pattern import Pattern, UnknownPieceError
from tetris_tui.rules.modes import RULES

_MOVES_SHOWN = 3


@click.command("analyse")
@click.argument("text", metavar="FUMEN", nargs=-1, required=True)
@click.option("--queue", metavar="PIECES", help="The piece in play and the next. Else the fumen's.")
@click.option("--hold", metavar="PIECE", help="The piece in hold. Else the fumen's, or none.")
@rules_option
@click.option(
    "--nodes",
    default=STRONGEST.budget.nodes,
    show_default=True,
    help=f"How many boards to weigh, up to {MAX_NODES:,}.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    text: tuple[str, ...],
    queue: str | None,
    hold: str | None,
    rules: str | None,
    nodes: int,
    as_json: bool,
) -> None:
    """Print the three best moves on a board.

    FUMEN is the board, or - to read it from standard input. Each move comes with the line of play
    that follows it, as a fumen.
    """
    with refusing():
        diagram = FumenPosition.at(fumen_text(text)).diagram
        if queue is not None:
            diagram = replace(diagram, hold="", queue=queue)
        if hold is not None:
            diagram = replace(diagram, hold=hold)
        game = _start_game(diagram, RULES.validate(rules or RULES.default))
        moves = analyse(game, nodes)[:_MOVES_SHOWN]
    if as_json:
        click.echo(json.dumps({"moves": [_move_as_json(game, move) for move in moves]}))
        return
    for rank, move in enumerate(moves, 1):
        click.echo(f"{rank}. {_describe(move)}\n   {_write_fumen(game, move)}")


def _start_game(diagram: Diagram, rules: str) -> Game:
    """Return the diagram's position, with no pieces but its own. Raises `ValueError`."""
    try:
        pattern = Pattern.read(diagram.queue)
    except UnknownPieceError as error:
        raise ValueError(error.for_plain_queue) from None
    if not pattern.length:
        raise ValueError("there is no piece to play; give a queue, such as --queue TIOSZL")
    if pattern.total > 1:
        raise ValueError("analyse takes one queue, such as TIOSZL, and not a pattern of several")
    setup = diagram.setup(rules, seed=0)
    game = setup.start()
    if game.is_over:
        raise ValueError("the stack leaves no room for the first piece")
    # Dealing has filled the queue up with pieces that nobody named.
    return replace(game, queue=setup.queue[1:])


def _describe(move: AnalysedMove) -> str:
    piece = move.piece
    columns = sorted(x + 1 for x, _ in piece.cells)
    left, right = columns[0], columns[-1]
    place = f"column {left}" if left == right else f"columns {left}-{right}"
    name = f"Hold, then {piece.kind}" if move.uses_hold else piece.kind
    return f"{name} in {place}, row {piece.bottom + 1}: worth {move.worth}, attack {move.attack}"


def _move_as_json(game: Game, move: AnalysedMove) -> dict[str, object]:
    return {
        "piece": piece_as_json(move.piece),
        "uses_hold": move.uses_hold,
        "worth": move.worth,
        "attack": move.attack,
        "line": [piece_as_json(piece) for piece in move.line],
        "fumen": _write_fumen(game, move),
    }


def _write_fumen(game: Game, move: AnalysedMove) -> str:
    return fumen.encode(pages_of_line(game, move.line))
