"""The database, with one module for each thing that is stored.

A player's `PlayerStorage` holds a store for each: `player.storage.games.keep(entry)`. A store's
methods run on the database's thread. A query that is also needed inside another transaction, or by
a command that may block, is a plain function that takes the connection.
"""
