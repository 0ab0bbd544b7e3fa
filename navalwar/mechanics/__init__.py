"""Parts that games share. Each has its own module, such as ``navalwar.mechanics.victory``."""
