"""A PATH with only what every user has: Python, make, gcc with its binutils, and a shell.

As a script, it fills the folder that it is given.
"""

import shutil
import sys
from pathlib import Path

PROGRAMS = "python3 make gcc cc as ld ar nm objcopy objdump readelf sh cat mkdir rm touch"


def fill(folder):
    """Returns the PATH."""
    folder.mkdir(exist_ok=True)
    for name in PROGRAMS.split():
        if found := shutil.which(name):
            (folder / name).symlink_to(found)
    return str(folder)


if __name__ == "__main__":
    print(fill(Path(sys.argv[1])))
