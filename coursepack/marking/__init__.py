"""The marking page, which `coursepack mark` serves."""
