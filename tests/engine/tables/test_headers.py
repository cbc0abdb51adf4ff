"""Seeded tables in the surroundings that exports give them. The header and the rows must come out as they went in."""

import csv
import io
import random

import pytest

HEADINGS = ["Units", "unit.price", "order", "销售额（元）", "Net sales", "Weight (kg)", "数量", "Stock", "Cost, net"]
LABELS = ["North", "South", "Old School", "华东", "华南", "Upper field", "Marsh", "Harbour", "Côte", "Hill"]
ABOVE = [["Sales report"], ["第一季度销售表"], ["Exported:", "2024-01-31"], ["Figures by region, before tax"], []]
BELOW = [[], [[], ["Source: the ledger"]], [["* Figures for the last week are still provisional."]]]


@pytest.mark.parametrize("seed", range(25))
def test_a_header_is_found_under_any_titles(read, seed):
    pick = random.Random(seed)
    header = [pick.choice(["Region", "地区", "Name"]), *pick.sample(HEADINGS, pick.randint(2, 6))]
    rows = [
        (label, *(pick.randrange(1, 1800) for _ in header[1:])) for label in pick.sample(LABELS, pick.randint(3, 10))
    ]
    total = [[pick.choice(["Total", "合计"]), *map(sum, list(zip(*rows, strict=True))[1:])]] * pick.randrange(2)
    lines = [*pick.sample(ABOVE, pick.randrange(4)), header, *rows, *total, *pick.choice(BELOW)]
    if pick.randrange(2):  # as a spreadsheet saves it
        lines = [[*line, *[""] * (len(header) - len(line))] for line in lines]
    csv.writer(text := io.StringIO(), delimiter=pick.choice(",;\t")).writerows(lines)

    imported = read(text.getvalue(), encoding=pick.choice(["utf-8", "utf-8-sig", "utf-16"]))

    assert (imported.names, imported.rows) == (header, rows)
