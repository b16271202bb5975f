"""Where the C header is."""

from pathlib import Path


def get_include() -> str:
    """The folder to give a C compiler, so that it finds <ulpine/math.h>."""
    return str(Path(__file__).with_name("include"))
