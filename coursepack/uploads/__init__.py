"""Reads the files that a team handed in, for both `batch` and the marking page."""
