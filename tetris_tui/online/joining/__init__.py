"""Joining a server from home: the game runs here, and only timed moves cross the link."""
