import json

import pytest

from tests.promises.namespaces import run

pytest.importorskip("resource")

CAUSES = {
    "large.pdf": "1,000 MB",
    "large.md": "50 MB",
    "large.json": "250 MB",
    "unpacks.docx": "unpacks to more",
    "unpacks.xlsx": "unpacks to more",
    "far.xlsx": "XFD1048576",
    "far-unstated.xlsx": "XFD1048576",
    "far-misstated.xlsx": "CA1000000",
    "repeats.ods": "repeats.ods",
    "nested.html": "2,000 levels",
    "nested.json": "nested too deeply",
    "pages.pdf": "10,000",
    "pixels.png": "200 million pixels",
    "columns.csv": "5,000",
    "row.csv": "16 MB",
    "question": "2,000",
    "query": "200,000",
}
_CPU_SECONDS = 60


def test_what_is_past_a_limit_is_refused_quickly_under_a_memory_cap(tmp_path):
    messages = dict(map(json.loads, run([], "-m", "tests.promises.oversized", tmp_path).stdout.splitlines()))

    assert {name: messages.get(name) for name, cause in CAUSES.items() if cause not in messages.get(name, "")} == {}
    assert messages["seconds"] < _CPU_SECONDS
