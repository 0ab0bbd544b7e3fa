"""navalwar."""
