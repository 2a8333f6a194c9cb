"""Importing asyncio and Textual without two slow parts that a local game never uses.

Those parts are then missing from the whole process. So this is for the command line only, and
never for a module that other programs import.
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


def import_asyncio_without_tls() -> None:
    """Import asyncio as it is on a Python that has no `ssl`."""
    if "ssl" in sys.modules:
        return
    sys.modules["ssl"] = None  # type: ignore[assignment]  # this makes its import fail
    importlib.import_module("asyncio")
    del sys.modules["ssl"]


def import_textual_without_palette() -> None:
    """Import Textual's App with an empty command palette. The real one loads a dozen widgets."""
    if _PALETTE in sys.modules:
        return
    empty_palette = ModuleType(_PALETTE)
    for name in _NAMES_THAT_TEXTUAL_IMPORTS:
        setattr(empty_palette, name, object)
    sys.modules[_PALETTE] = empty_palette
    importlib.import_module("textual.app")
    del sys.modules[_PALETTE]
