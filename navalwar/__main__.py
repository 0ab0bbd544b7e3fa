"""``python -m navalwar``."""

from navalwar.cli import main

if __name__ == "__main__":
    main()
