"""The inside of the solver."""
