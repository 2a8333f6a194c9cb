"""`tetris-tui fumen`: print the pages of a fumen."""

import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from tetris_tui.cli.common import refusing
from tetris_tui.engine.piece import Piece

if TYPE_CHECKING:
    from tetris_tui.formats.fumen.codec import Page


@click.command("fumen")
@click.argument("text", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print a list, one object a page.")
def command(text: tuple[str, ...], as_json: bool) -> None:
    """Print the pages of a fumen.

    TEXT is a fumen or a link to one, or - to read it from standard input. A page's own piece
    is drawn in small letters. Nothing is fetched.
    """
    from tetris_tui.formats.fumen.codec import decode

    with refusing():
        pages = decode(fumen_text(text))
    if as_json:
        click.echo(json.dumps([_page_as_json(page) for page in pages], indent=2))
        return
    shown = "\n\n".join(
        "\n".join([f"Page {number} of {len(pages)}", *_draw_page(page)])
        for number, page in enumerate(pages, 1)
    )
    encoding = sys.stdout.encoding or "ascii"
    click.echo(shown.encode(encoding, "replace").decode(encoding))


def fumen_text(words: tuple[str, ...]) -> str:
    """Return a fumen's text from a command's arguments or, for `-`, from standard input."""
    if words != ("-",):
        return " ".join(words)
    from tetris_tui.formats.fumen.codec import MAX_LENGTH
    from tetris_tui.formats.text import decode_text

    if sys.stdin is None:
        raise ValueError("there is no standard input to read a fumen from")
    # Enough to be over the limit in any encoding, so that endless input is refused too.
    return decode_text(sys.stdin.buffer.read(4 * (MAX_LENGTH + 2)))


def piece_as_json(piece: Piece) -> dict[str, object]:
    return {"type": piece.kind, "facing": piece.facing.name, "cells": sorted(piece.cells)}


def _page_as_json(page: "Page") -> dict[str, object]:
    return {
        "field": page.field,
        "comment": page.comment,
        "piece": piece_as_json(page.piece) if page.piece else None,
        "garbage_row": page.garbage_row,
        "locks": page.locks,
        "rises": page.rises,
        "mirrors": page.mirrors,
    }


def _draw_page(page: "Page") -> Iterator[str]:
    from tetris_tui.formats.fumen.page import EMPTY_ROW
    from tetris_tui.formats.text import printable

    if comment := printable(page.comment).strip():
        yield f"Comment: {comment}"
    rows = page.with_piece(page.piece.kind.lower()) if page.piece else page.field
    yield from rows or [EMPTY_ROW]
    if page.garbage_row != EMPTY_ROW:
        yield f"{page.garbage_row}  (under the floor)"
