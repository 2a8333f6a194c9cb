"""The parts that make a session one of the training room's drills."""
