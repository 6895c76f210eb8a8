"""What all the numerics share: input checks, linear algebra, parameters and the optimiser."""
