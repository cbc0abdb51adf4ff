"""Scans and photographs, and the picture of any page."""

from pathlib import Path

from PIL import Image, ImageOps

from tallyroom.engine.documents.content import Content
from tallyroom.engine.documents.read.layout import lay_out
from tallyroom.engine.documents.read.limits import MOST_PIXELS, OnPage, Unreadable, check_pages

_FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "BMP")
Image.MAX_IMAGE_PIXELS = None  # `_frame` has a limit of its own


def read_picture(path: Path, on_page: OnPage) -> Content:
    with Image.open(path, formats=_FORMATS) as image:
        # The further frames of other formats are an animation or a preview.
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        check_pages(count)
        pages = []
        for number in range(1, count + 1):
            on_page(number, count)
            frame = _frame(image, number)
            from tallyroom.engine.documents.read.recognition import recognise

            pages.append(recognise(frame, number))
    content = Content("image", pages=count)
    lay_out(pages, content, on_page)
    return content


def picture_of(path: Path, is_pdf: bool, page: int, longest: int) -> Image.Image:
    if is_pdf:
        from tallyroom.engine.documents.read.pdf import opened, rendered

        with opened(path) as document:
            picture: Image.Image = rendered(document[page - 1], longest)
            return picture
    with Image.open(path, formats=_FORMATS) as image:
        picture = _frame(image, page)
    picture.thumbnail((longest, max(longest, picture.height) if picture.height > 2 * picture.width else longest))
    return picture


def _frame(image: Image.Image, number: int) -> Image.Image:
    """The way up that the camera noted, and on white where it is transparent."""
    image.seek(number - 1)
    if image.width * image.height > MOST_PIXELS:
        raise Unreadable(f"has more than {MOST_PIXELS // 10**6} million pixels, which is the limit. Make it smaller.")
    upright = ImageOps.exif_transpose(image)
    if upright.mode.startswith("I;16"):
        upright = upright.convert("I").point(lambda value: value * (1 / 256))
    if upright.has_transparency_data:
        upright = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright.convert("RGBA"))
    return upright.convert("RGB")
