"""Turning games and figures into lines of text, for the wells, their panels and charts."""
