"""Opens pictures and PDFs. Call these through `isolated`."""

import io
import re
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import pypdfium2
from PIL import Image, ImageOps, ImageStat

from autograder.diagram.markup import MAX_BYTES, MAX_ELEMENTS, parse_xml
from autograder.diagram.model import Unreadable
from autograder.diagram.read import IS_HEIC, is_heic
from autograder.text import decode
from coursepack.uploads.isolation import ReadFailed

MAX_PIXELS = 64_000_000
MAX_PAGES = 40
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")  # Pillow would run Ghostscript for EPS
LONGEST_SIDE = 4000
PAGE_SIDE = 2000

Image.MAX_IMAGE_PIXELS = None  # `open_picture` applies MAX_PIXELS instead


class PageImages(NamedTuple):
    pictures: list[bytes]
    media_type: str
    left_out: int = 0


def render(path: str, data: bytes, is_diagram: bool) -> PageImages:
    """What the browser is given. Only an SVG is passed on: the rest are drawn anew, as pixels."""
    if path.lower().endswith(".svg"):
        return PageImages([checked_svg(data)], "image/svg+xml")
    if not is_pdf(data):
        return PageImages([jpeg(_trimmed(open_picture(data, LONGEST_SIDE)))], "image/jpeg")
    pdf = open_pdf(data)
    side = LONGEST_SIDE if is_diagram and len(pdf) < 5 else PAGE_SIDE
    drawn = (draw_page(pdf[index], side) for index in range(min(len(pdf), MAX_PAGES)))
    pages = [jpeg(_trimmed(page) if is_diagram else page) for page in drawn]
    return PageImages(pages, "image/jpeg", len(pdf) - len(pages))


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"%PDF")


def open_pdf(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError:
        raise ReadFailed("the PDF is damaged, or needs a password") from None


def draw_page(page: pypdfium2.PdfPage, side: int) -> Image.Image:
    picture: Image.Image = page.render(scale=side / max(page.get_size())).to_pil()
    return picture


def open_picture(data: bytes, side: int) -> Image.Image:
    """Upright, opaque, and at most `side` pixels long."""
    if is_heic(data):
        raise ReadFailed(f"{IS_HEIC}. Open it from the list of files")
    try:
        picture: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
        if picture.width * picture.height > MAX_PIXELS:
            raise ReadFailed(
                f"at {picture.width:,} by {picture.height:,} pixels, it is over the limit of "
                f"{MAX_PIXELS // 10**6} million"
            )
        picture.draft("RGB", (side, side))
        picture = ImageOps.exif_transpose(picture).convert("RGBA")
    except (OSError, SyntaxError, ValueError):
        raise ReadFailed(f"it is damaged, or is none of {', '.join(FORMATS)} and PDF") from None
    picture.thumbnail((side, side))
    return _opaque(picture)


def _opaque(picture: Image.Image) -> Image.Image:
    """Puts white behind the picture, or dark grey if it was drawn in a dark theme's light ink."""
    alpha = picture.getchannel("A")
    counts = ImageStat.Stat(picture.convert("L"), alpha).h
    has_dark_ink = sum(counts[:160]) > sum(counts) / 200
    paper = Image.new("RGB", picture.size, "white" if has_dark_ink else "#202020")
    paper.paste(picture, mask=alpha)
    return paper


def _trimmed(picture: Image.Image) -> Image.Image:
    """Crops wide white margins, which would only make it smaller on the screen."""
    if not (ink := ImageOps.invert(picture.convert("L")).getbbox()):
        return picture
    return ImageOps.expand(picture.crop(ink), max(picture.size) // 200, "white")


def jpeg(picture: Image.Image) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG", quality=90, subsampling=0)
    return buffer.getvalue()


def turned(rendered: bytes, quarters: int) -> bytes:
    """One of `render`'s own JPEGs, turned clockwise."""
    return jpeg(Image.open(io.BytesIO(rendered)).rotate(-90 * quarters, expand=True))


def checked_svg(data: bytes) -> bytes:
    """The SVG as UTF-8, unless it is too large for a browser. Its scripts cannot run in <img>."""
    if len(data) > MAX_BYTES:
        raise ReadFailed(f"it is over the limit of {MAX_BYTES // 2**20} MB")
    text = re.sub(r"^\s*(<\?xml [^>]*>)?", "", decode(data))
    try:
        root = parse_xml(text)
    except Unreadable as error:
        raise ReadFailed(str(error)) from None
    by_id = {f"#{element.get('id')}": element for element in reversed(list(root.iter()))}

    def parts(element: Element) -> Iterator[Element]:
        yield from element
        links = (link for name, link in element.items() if name.endswith("href"))
        yield from (by_id[link] for link in links if link in by_id and element.tag == "use")

    @cache
    def size(element: Element) -> int:
        return 1 + sum(map(size, parts(element)))

    if root.tag != "svg":
        raise ReadFailed("it is no SVG")
    if size(root) > 4 * MAX_ELEMENTS:
        raise ReadFailed(f"it repeats its parts past the limit of {4 * MAX_ELEMENTS:,} elements")
    return text.encode()


def draw_svg(data: bytes, side: int) -> Image.Image:
    import typst

    page = '#set page(width: 720pt, height: 720pt, margin: 0pt)\n#image("a.svg", '
    page += 'width: 100%, height: 100%, fit: "contain")'
    with tempfile.TemporaryDirectory() as empty:  # typst reads no file outside the folder
        Path(empty, "a.svg").write_bytes(checked_svg(data))
        Path(empty, "a.typ").write_text(page)
        png = typst.compile(Path(empty, "a.typ"), format="png", ppi=side / 10)
    return open_picture(png, side)
