"""Freeing a widget's memory as soon as it is removed.

A widget refers to its styles and its timers, and they refer back to it, so a closed screen waits
for a full garbage collection. A server makes those rarely, since each one stops every player.
"""

from textual._compositor import Compositor
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import OptionList


def free_when_removed(widget: Widget) -> None:
    """Break the widget's cycles once it has handled its last message."""
    if widget._task is None:
        return
    # Textual keeps a node of its own for the style of each component class.
    components = [styles.node for styles in widget._component_styles.values() if styles.node]
    timers = list(widget._timers)

    def free(_task: object) -> None:
        for node in (widget, *components):
            node.styles.base.node = None
            node.styles.inline.node = None
        for timer in timers:
            timer._callback = None
        if isinstance(widget, Screen):
            widget._compositor = Compositor()
            widget._layout_widgets.clear()
        # These are the largest parts of a widget that some other cycle may still hold.
        widget._styles_cache.clear()
        widget._layout_cache.clear()
        widget._box_model_cache.clear()
        if isinstance(widget, OptionList):
            widget._option_render_cache.clear()

    widget._task.add_done_callback(free)
