"""Talking to a terminal: decoding its input, painting its screen, and the Textual driver for both.

Every use of a private Textual name is in this folder.
"""
