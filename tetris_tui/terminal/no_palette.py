"""Importing Textual's App without its command palette, which the game switches off.

The palette brings in a dozen widgets, such as a directory tree, and takes a twentieth of start-up.
"""

import importlib
import sys
from types import ModuleType

_PALETTE = "textual.command"
_NAMES_THAT_TEXTUAL_IMPORTS = (
    "CommandListItem",
    "CommandPalette",
    "DiscoveryHit",
    "Hit",
    "Hits",
    "Provider",
    "SimpleProvider",
)


def import_textual_app() -> None:
    """Import `textual.app` against an empty palette. No App in this process can then open one.

    That makes it a job for the command line only, and never for a module that others import.
    """
    if _PALETTE in sys.modules:
        return
    empty_palette = ModuleType(_PALETTE)
    for name in _NAMES_THAT_TEXTUAL_IMPORTS:
        setattr(empty_palette, name, object)
    sys.modules[_PALETTE] = empty_palette
    importlib.import_module("textual.app")
    del sys.modules[_PALETTE]
