"""The command line, as ``python -m ebbeflut``."""

import sys

from ebbeflut._cli import main

if __name__ == "__main__":
    sys.exit(main())
