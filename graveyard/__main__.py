"""`python -m graveyard`, for when the script's folder is not on PATH."""

import sys

if __name__ == "__main__":
    # -m puts the current folder first on the path, and nothing in a scanned one may be imported.
    if not sys.flags.safe_path:
        del sys.path[0]
    from graveyard.cli.main import main

    main()
