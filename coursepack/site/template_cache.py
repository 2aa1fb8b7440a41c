"""Spares each build the compiling of the pages and of the theme's templates."""

import sys

import jinja2

from coursepack.system.cache import cache_path


def compiled_templates(settings: object) -> jinja2.BytecodeCache:
    """A store for Jinja, which keys each template by its text but not by the `settings` in use."""
    folder = cache_path("templates", (sys.version, jinja2.__version__, settings))
    folder.mkdir(parents=True, exist_ok=True)
    return jinja2.FileSystemBytecodeCache(str(folder))
