"""Text in a picture, in English and Chinese, by the models that come inside RapidOCR's package."""

import math
import os
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from PIL import Image

from tallyroom.engine.documents.content import Box
from tallyroom.engine.documents.read.blocks import tidy
from tallyroom.engine.documents.read.page import Page, Span, turned

LONGEST_SIDE = 2000
_SEARCHED_PIXELS = 1_300_000
"""Lines are looked for in a smaller copy, and then read at full size."""
_LEAST_SCORE = 0.6
_MODELS = {"Det": "*det*.onnx", "Cls": "*cls*.onnx", "Rec": "*rec*.onnx"}


@cache
def _engine() -> Any:
    # Before the import: ONNX Runtime otherwise reports to its maker.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import rapidocr

    folder = Path(rapidocr.__file__).with_name("models")
    found = {part: next(folder.glob(pattern), None) for part, pattern in _MODELS.items()}
    if not all(found.values()):
        raise ImportError("the models for reading scans")
    # With no path given, it would download a model that it finds missing or altered.
    paths = {f"{part}.model_path": str(path) for part, path in found.items()}
    options = {"Global.log_level": "critical", "Global.max_side_len": 20_000, "Rec.rec_batch_num": 1}
    return rapidocr.RapidOCR(params=options | paths)


def recognise(picture: Image.Image, number: int) -> Page:
    """The page may be on its side, upside down or askew."""
    if min(picture.size) < 16:
        return Page(number, picture.height, [], lambda box: box, scanned=True)
    quarters, corners = 0, _lines_in(picture)
    if sum(_length(box, 0, 3) > 2 * _length(box, 0, 1) for box in corners) * 2 > len(corners):
        quarters, corners, picture = 1, _turn(corners, picture.height), picture.transpose(Image.Transpose.ROTATE_270)
    if _is_upside_down(picture, corners):
        corners = _turn(_turn(corners, picture.height), picture.width)
        quarters, picture = quarters + 2, picture.transpose(Image.Transpose.ROTATE_180)
    slopes = [float(box[1][1] - box[0][1]) / _length(box, 0, 1) for box in _longest(corners, 15)]
    slope, (width, height) = median(slopes or [0.0]), picture.size
    spans = []
    if len(corners):
        read = _engine().recognize_txt(_crops(picture, corners))
        for box, text, score in zip(corners, read.txts, read.scores, strict=True):
            if score >= _LEAST_SCORE and (text := tidy(text)):
                spans.append(_span(box, text, slope))

    def shown(box: Box) -> Box:
        across, down = -slope * (box[1] + box[3]) / 2, sorted((slope * box[0], slope * box[2]))
        left, right = (box[0] + across) / width, (box[2] + across) / width
        return turned((left, (box[1] + down[0]) / height, right, (box[3] + down[1]) / height), -quarters)

    return Page(number, height, spans, shown, scanned=True)


def _lines_in(picture: Image.Image) -> Any:
    """The four corners of each line of text, clockwise from its top left."""
    # A long screenshot is allowed more pixels, or its letters would be too small to find.
    allowed = _SEARCHED_PIXELS * min(max(max(picture.size) / min(picture.size) / 1.5, 1), 6)
    scale = min(math.sqrt(allowed / (picture.width * picture.height)), 2)
    small = picture.resize(
        (math.ceil(picture.width * scale), math.ceil(picture.height * scale)), Image.Resampling.BILINEAR
    )
    # The detector would enlarge a narrow strip until it had that height.
    canvas = Image.new("RGB", (max(small.width, 736), max(small.height, 736)), "white")
    canvas.paste(small)
    found = _engine()(_pixels(canvas), use_det=True, use_cls=False, use_rec=False).boxes
    return np.zeros((0, 4, 2), np.float32) if found is None else np.array(found, np.float32) / scale


def _is_upside_down(picture: Image.Image, corners: Any) -> bool:
    if not len(corners):
        return False
    labels = _engine().cls_and_rotate(_crops(picture, _longest(corners, 9)))[1].cls_res
    return bool(sum(label == "180" and score > 0.9 for label, score in labels) * 2 > len(labels))


def _span(box: Any, text: str, slope: float) -> Span:
    # The detector leaves a margin around the letters.
    height = _length(box, 0, 3)
    size, (x, y), half = height * 0.75, map(float, box.mean(axis=0)), max(_length(box, 0, 1) - height * 0.3, 2) / 2
    x, y = x + slope * y, y - slope * x
    return Span(x - half, y - size / 2, x + half, y + size / 2, text, size)


def _crops(picture: Image.Image, corners: Any) -> Any:
    return _engine().crop_text_regions(_pixels(picture), np.array(corners, np.float32))


def _pixels(picture: Image.Image) -> Any:
    return np.ascontiguousarray(np.asarray(picture)[:, :, ::-1])


def _turn(corners: Any, height: int) -> Any:
    """Where they are after a quarter turn clockwise of a picture of this height."""
    return np.roll(np.stack((height - corners[..., 1], corners[..., 0]), axis=-1), 1, axis=1)


def _longest(corners: Any, count: int) -> list[Any]:
    return sorted(corners, key=lambda box: -_length(box, 0, 1))[:count]


def _length(box: Any, start: int, end: int) -> float:
    return max(math.dist(box[start], box[end]), 1)
