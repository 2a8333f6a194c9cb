"""Freeing a widget's memory as soon as it is removed.

A widget and its styles refer to each other, so a closed screen waits for a full garbage collection.
A server makes those rarely, since each one stops every player.
"""

from textual.dom import DOMNode
from textual.widget import Widget


def free_when_removed(widget: Widget) -> None:
    """Break the widget's cycles once it has handled its last message."""
    if widget._task is None:
        return
    # Textual keeps a node of its own for the style of each component class.
    components = [styles.node for styles in widget._component_styles.values() if styles.node]

    def free(_task: object) -> None:
        for node in (widget, *components):
            _unlink_styles(node)
        # These are the largest parts of a widget that some other cycle may still hold.
        widget._styles_cache.clear()
        widget._layout_cache.clear()
        widget._box_model_cache.clear()

    widget._task.add_done_callback(free)


def _unlink_styles(node: DOMNode) -> None:
    node.styles.base.node = None
    node.styles.inline.node = None
