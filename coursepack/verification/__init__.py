"""Proves the grader on the right and wrong solutions in a course's verification/."""
