"""The training room: choosing a drill, and editing a board."""
