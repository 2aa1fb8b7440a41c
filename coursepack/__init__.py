"""The staff's command line: build, generate and grade a course."""

__version__ = "1.2.0"
