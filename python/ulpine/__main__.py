"""The `ulpine` command."""

import os
import signal
import sys

from . import _core


def main() -> int:
    # Python's own handlers would not run until the command had ended.
    for number in signal.SIGINT, signal.SIGPIPE:
        signal.signal(number, signal.SIG_DFL)
    try:
        return _core.run_command([b"ulpine", *map(os.fsencode, sys.argv[1:])])
    except _core.Error as error:
        sys.exit(f"ulpine: error: {error}")


if __name__ == "__main__":
    sys.exit(main())
