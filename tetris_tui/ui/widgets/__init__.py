"""Thin widgets: values come down through reactives, and messages go up."""
