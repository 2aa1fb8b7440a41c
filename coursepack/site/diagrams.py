"""Makes plantuml-markdown strict, cached and accessible.

Left alone, it publishes errors as pictures, starts Java for every diagram of every build, and
embeds each picture in the page. Its parsing is kept, and those three steps are replaced.
"""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import NoReturn

from markdown import Markdown
from markdown.extensions import Extension
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page
from plantuml_markdown.plantuml_markdown import PlantUMLPreprocessor  # type: ignore[import-untyped]

from coursepack.errors import CourseError
from coursepack.generate.drawings import picture_of
from coursepack.generate.plantuml import DiagramError
from coursepack.site.figure import Publish, figure

OPENING = re.compile(r"^ *(?:```|~~~) *\{?\.?(?:plant)?uml\b.*", re.MULTILINE)
FORM = 'write a diagram as ```plantuml alt="..." source="...", in that order, and close it'


class Diagrams(Extension):
    """Swaps plantuml-markdown's preprocessor for the one below."""

    def __init__(self, root: Path, page: Callable[[], Page], publish: Publish) -> None:
        super().__init__()
        self.root, self.page, self.publish = root, page, publish

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        preprocessor = Preprocessor(md, self)
        settings = vars(md.preprocessors["plantuml"])["config"]  # as mkdocs.yml gave them
        preprocessor.config = settings | {"base_dir": str(self.root)}
        md.preprocessors.register(preprocessor, "plantuml", int(settings["priority"]))


class Preprocessor(PlantUMLPreprocessor):  # type: ignore[misc]
    def __init__(self, md: Markdown, site: Diagrams) -> None:
        super().__init__(md)
        self._site = site
        self._block = ""
        self._source: str | None = None

    def run(self, lines: list[str]) -> list[str]:
        if not OPENING.search("\n".join(lines)):
            return lines
        lines = list(super().run(lines))
        if unread := OPENING.search(self.FENCED_CODE_RE.sub("", "\n".join(lines))):
            self._block = unread[0]
            self._render_error(FORM)
        return lines

    def _replace_block(self, text: str) -> tuple[str, int]:
        if block := self.FENCED_BLOCK_RE.search(text):
            self._block, self._source = block[0], block["source"]
            if '"' in (self._source or ""):  # it swallowed the attributes that came after it
                self._render_error(FORM)
        replaced: tuple[str, int] = super()._replace_block(text)
        return replaced

    def _render_diagram(self, code: str, requested_format: str) -> tuple[bytes, None]:
        try:
            return picture_of(code, self._site.root).encode(), None
        except DiagramError as error:
            if self._source:
                raise PluginError(f"{self._source}, line {error.line}: {error.problem}") from None
            self._render_error(error.problem, lines_down=error.line)
        except CourseError as error:
            raise PluginError(str(error)) from None

    def _render_error(self, problem: str, lines_down: int = 0) -> NoReturn:
        file = self._site.page().file
        text, block = file.content_string, self._block.strip()
        start = text.find(block if block in text else block.splitlines()[0])
        line = text.count("\n", 0, max(start, 0)) + 1 + lines_down
        raise PluginError(f"docs/{file.src_uri}, line {line}: {problem}")

    def _image_tag(self, _: str, diagram: bytes, options: dict[str, str], code: str) -> str:
        if not options["alt"]:
            self._render_error('the diagram needs alt="..." for readers who cannot see it')
        digest = hashlib.sha256(code.encode()).hexdigest()[:8]
        name = PurePosixPath(self._source or "diagram").stem
        markup = figure(name, digest, diagram.decode(), code, options["alt"], self._site.publish)
        return str(self.md.htmlStash.store(markup))
