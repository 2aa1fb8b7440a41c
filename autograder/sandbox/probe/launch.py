"""The probe's first file, run as a script."""

import os
import sys

# The folder that holds autograder/ may hold the student's files too, which must not hide standard
# modules. So it goes last on the path, and `main` takes it off again.
del sys.path[0]
sys.path.append(os.path.abspath(f"{__file__}/../../../.."))  # noqa: PTH100

from autograder.sandbox.probe.server import main  # noqa: E402

main(*sys.argv[1:])
