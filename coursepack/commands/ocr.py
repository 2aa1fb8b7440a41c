"""`coursepack ocr`: installs the optional packages that read diagrams which are pictures."""

import argparse
import platform
import subprocess
import sys

from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.system.release import PACKAGE

REQUIREMENTS = PACKAGE / "uploads" / "requirements-ocr.txt"
NO_WHEEL_FROM = (3, 15)
WITHOUT_OCR = "Grading and marking work without it: pictures are shown, but not compared with code."


def run(course: Course, args: argparse.Namespace) -> int:
    # The pinned onnxruntime has no wheel for these two, and pip's own message would not say why.
    if sys.platform == "darwin" and platform.machine() == "x86_64":
        raise CourseError(
            f"OCR needs onnxruntime, which has no build for Intel Macs. {WITHOUT_OCR}"
        )
    if sys.version_info >= NO_WHEEL_FROM:
        raise CourseError(
            f"OCR needs onnxruntime, which has no build for Python {platform.python_version()}. "
            f"To have OCR, install coursepack on Python 3.11 to 3.14. {WITHOUT_OCR}"
        )
    pip = [sys.executable, "-P", "-m", "pip", "install", "--quiet", "--only-binary=:all:"]
    print("Installing OCR (about 400 MB), unless it is there already...", flush=True)
    if subprocess.run([*pip, "--requirement", str(REQUIREMENTS)]).returncode:
        raise CourseError(f"pip could not install OCR, for the reason above. {WITHOUT_OCR}")
    print("OCR is installed. `batch` and `mark` will now read pictures.")
    return 0
