"""Keys, drivers and colour depth. Every use of a private Textual name is in this folder."""
