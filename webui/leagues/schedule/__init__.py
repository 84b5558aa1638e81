"""A league's phases, the drawing of its matches, and its organisers' rulings."""
