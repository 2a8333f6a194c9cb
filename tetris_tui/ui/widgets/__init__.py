"""Thin widgets: each turns a value into rows of styled text."""
