"""The messages between a server and a joined player's game. docs/protocol.md describes them."""
