"""A server's lobby, and what it leads to."""
