"""Finds the solution in whatever was handed in, and reads it into memory."""

from autograder.submission.listing import Refused
from autograder.submission.locate import SeveralSolutions, Submission, fingerprint, read_submission

__all__ = ["Refused", "SeveralSolutions", "Submission", "fingerprint", "read_submission"]
