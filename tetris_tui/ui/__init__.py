"""The Textual App, its screens and its widgets."""
