"""Immutable values and the reducer. There is no clock here, and no rule set by name."""
