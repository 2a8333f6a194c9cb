"""The game over SSH: connections, identity and limits."""
