"""A stylesheet for one of a server's many Apps, which would each parse the same rules again."""

from collections import defaultdict
from functools import partial
from typing import Any

from textual.cache import LRUCache
from textual.css.stylesheet import Stylesheet

_PARSED: defaultdict[object, LRUCache[Any, Any]] = defaultdict(partial(LRUCache, 256))
"""By the variables, since parsed rules have a theme's colours in them."""


class SharedStylesheet(Stylesheet):
    def set_variables(self, variables: dict[str, str]) -> None:
        self._parse_cache = LRUCache(1)  # Textual is about to clear it
        super().set_variables(variables)
        self._parse_cache = _PARSED[frozenset(variables.items())]
