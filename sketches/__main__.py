"""The classroom tools: python -m sketches COMMAND"""

import sys

if __name__ == "__main__":
    # Python put the working folder first, where a student's random.py would hide the real one.
    if not sys.flags.safe_path:
        sys.path.append(sys.path.pop(0))

    from sketches.cli.main import main

    sys.exit(main())
