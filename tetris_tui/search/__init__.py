"""Finding and weighing placements: the flood fill, the evaluation, the beam and the solver."""
