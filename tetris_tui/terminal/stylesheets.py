"""Two stylesheets that parse less than Textual's own: one for a quick start, one for a server."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.css.types import CSSLocation
from textual.dom import DOMNode

_OUR_FILE = "tetris.tcss"
_COMMENT = re.compile(r"/\*[^*]*\*/")
_TYPE_OR_ID = re.compile(r"#[\w-]+|(?<![\w.:-])[A-Z]\w*")

_parse_caches: defaultdict[object, LRUCache[Any, Any]] = defaultdict(lambda: LRUCache(256))
"""A cache of parsed rules for each set of variables, since the rules have a theme's colours."""


class SharedStylesheet(Stylesheet):
    """A stylesheet for one of a server's many Apps, which would each parse the same rules again."""

    def set_variables(self, variables: dict[str, str]) -> None:
        self._parse_cache = LRUCache(1)  # Textual is about to clear it
        super().set_variables(variables)
        self._parse_cache = _parse_caches[frozenset(variables.items())]


class RuleText(NamedTuple):
    """A rule that has not been parsed, with the widget types and ids in each of its selectors."""

    text: str
    selectors: list[set[str]]

    def could_match(self, names: set[str]) -> bool:
        """Tell whether the rule could apply where there are only these types and ids."""
        return any(map(names.issuperset, self.selectors))


class LazyStylesheet(Stylesheet):
    """A stylesheet that parses a rule of ours only when the widgets that it names have appeared.

    Most rules are for screens that a player has not opened. Our file may not nest its rules or
    define variables, since each rule is parsed by itself.
    """

    def __init__(self, variables: dict[str, str]) -> None:
        super().__init__(variables=variables)
        self._parse_cache = LRUCache(1024)
        self._names_seen: set[str] = set()
        self._unparsed: list[RuleText] = []

    def apply(self, node: DOMNode, **options: Any) -> None:
        names = {name for part in node.css_path_nodes for name in part._selector_names}
        new_names = {name for name in names - self._names_seen if not name.startswith(".")}
        if new_names:
            self._names_seen |= new_names
            if any(rule.could_match(self._names_seen) for rule in self._unparsed):
                self.parse()
        super().apply(node, **options)

    def _parse_rules(
        self, css: str, read_from: CSSLocation, *arguments: Any, **options: Any
    ) -> list[RuleSet]:
        if not read_from[0].endswith(_OUR_FILE):
            return super()._parse_rules(css, read_from, *arguments, **options)
        parsed = []
        self._unparsed = []
        for rule in _split_into_rules(css):
            if rule.could_match(self._names_seen):
                parsed += super()._parse_rules(rule.text, read_from, *arguments, **options)
            else:
                self._unparsed.append(rule)
        return parsed


@lru_cache(maxsize=1)
def _split_into_rules(css: str) -> list[RuleText]:
    *texts, _after_the_last = _COMMENT.sub("", css).split("}")
    rules = []
    for text in texts:
        selectors = text.partition("{")[0].split(",")
        names = [set(_TYPE_OR_ID.findall(selector)) for selector in selectors]
        rules.append(RuleText(text.strip() + "}", names))
    return rules
