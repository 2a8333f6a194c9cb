"""The SQLite file itself: its schema, its log, its backup, and finding and repairing damage."""
