"""The mkdocs plugin. It gives the student edition, unless `extra.staff_edition` is true."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.site.preview import showing_errors
from coursepack.site.search import search_files, with_our_worker
from coursepack.site.template_cache import compiled_templates

log = get_plugin_logger("coursepack")
NO_MACROS = ("staff/", "solutions/written")  # these pages quote code that is full of braces


@contextmanager
def errors_for_mkdocs() -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        raise PluginError(str(error)) from error


# The other modules load inside the methods: they need the autograder that `activate` picks.
class CoursePlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    @errors_for_mkdocs()
    def on_config(self, config: MkDocsConfig) -> None:
        self.course = Course(Path(config.config_file_path).resolve().parent)
        self.course.activate()
        from coursepack.generate.freshness import require_fresh
        from coursepack.site.check_page import has_check_page
        from coursepack.site.diagrams import Diagrams
        from coursepack.site.editions import Edition
        from coursepack.site.macros import Macros
        from coursepack.site.warnings import course_warnings

        settings = self.course.config
        require_fresh(self.course)
        edition = Edition.of(settings, staff=config.extra.get("staff_edition") is True)
        has_page = any(map(edition.shown.get, self.course.programs)) and has_check_page(self.course)
        self.edition = replace(edition, checks_in_browser=has_page)
        self.macros = Macros(self.course, self.edition)
        config.site_name = settings.name
        if self.edition.staff:
            config.site_name = f"Staff edition: {settings.name}"
            for palette in config.theme["palette"]:
                palette["primary"] = "brown"
        elif not config.site_url:  # a preview has set its own
            config.site_url = settings.site_url.rstrip("/") + "/"
        diagrams = Diagrams(self.course.root, lambda: self.page, self.publish)
        config.markdown_extensions.append(diagrams)  # type: ignore[arg-type]  # objects work too
        for warning in course_warnings(self.course):
            log.info("Warning: %s", warning)  # at mkdocs's own warning level it would fail --strict

    @errors_for_mkdocs()
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        from coursepack.site.added import solution_stand_ins, stand_ins, with_added
        from coursepack.site.check_page import check_files
        from coursepack.site.downloads import downloads
        from coursepack.site.editions import pruned

        self.files, self.mkdocs = files, config
        for path, text in (stand_ins(self.course) | solution_stand_ins(self.course)).items():
            files.append(File.generated(config, path, content=text))
        for file in [file for file in files if not self.edition.publishes(file.src_uri)]:
            files.remove(file)
        for path, content in (downloads(self.course, self.edition) | search_files()).items():
            files.append(File.generated(config, path, content=content))
        for path, source in check_files().items() if self.edition.checks_in_browser else ():
            files.append(File.generated(config, path, abs_src_path=str(source)))
        config.nav = pruned(with_added(self.course, config.nav or []), self.is_listed)

    def is_listed(self, path: str) -> bool:
        """A staff page may be absent. Any other that is missing stays, for mkdocs to report."""
        absent = path.startswith("staff/") and path not in self.files.src_uris
        return self.edition.publishes(path) and not absent

    @errors_for_mkdocs()
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        from coursepack.site.editions import unlinked

        self.page, path = page, page.file.src_uri
        if not path.startswith(NO_MACROS):
            front_matter = page.file.content_string.count("\n") - markdown.count("\n")
            markdown = self.macros.expand(markdown, path, first_line=front_matter + 1)
        return unlinked(markdown, path, self.edition.publishes)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        env.bytecode_cache = compiled_templates(sorted(env.extensions))

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return with_our_worker(output)

    def on_serve(
        self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Callable[[], None]
    ) -> None:
        server.builder = showing_errors(builder, Path(config.site_dir))

    def publish(self, path: str, text: str) -> str:
        """Add a file that the present page needs, so that it is published only with that page."""
        if path not in self.files.src_uris:
            self.files.append(File.generated(self.mkdocs, path, content=text))
        return self.files.src_uris[path].url_relative_to(self.page.file)
