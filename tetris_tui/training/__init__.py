"""Getting better: finesse, its drill, and the review."""
