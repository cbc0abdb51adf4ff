"""The rows under a header that are not plain data: filler, notes at the foot, headings, and labels written once."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from tallyroom.engine.tables.cells import SUMMARY_LABEL, as_name
from tallyroom.engine.tables.header import DATE, NUMBER, TEXT, Row, filled, kind_of
from tallyroom.engine.tables.names import Namer
from tallyroom.engine.tables.quoting import counted, shown
from tallyroom.engine.tables.raw import RawTable
from tallyroom.engine.tables.records import AsideRow

_MOST_NOTE_ROWS = 150
DASHES = re.compile(r"[-–—―－=_/／\s]+")
_NOUGHT = re.compile(r"\s*([$€£¥￥]? *(0+([.,]0+)?|-) *[€%]?|#[A-Z/0]+[!?]?)?\s*")
NOTE = re.compile(
    r"\s*([*†‡#©_=`-]|\(\w{1,2}\)|\[\w{1,2}\]|\d{1,2}[.)]? +\S+ \S+ \S+|\(?\d+ (rows?|records?)\b|end of "
    r"|(data )?(sources?|notes?|footnotes?|quelle|stand|copyright|key|legend)\b *\d*[:：]|(foot)?notes?\s*$|n\.?b\b"
    r"|(generated|exported|printed|prepared|last updated|updated|created) (on|by|at|from|:)|page \d"
    r"|注\d*[:：]|备注|说明|(数据|资料)?来源|制表|填表|审核|单位[:：])",
    re.IGNORECASE,
)


@dataclass
class Block:
    """One table's part of a grid. Rows are given by their index in the grid."""

    columns: list[int]
    start: int
    end: int
    header: tuple[int, ...] = ()
    body: list[int] = field(default_factory=list)
    typed: frozenset[int] = frozenset()


def filler(rows: list[list[str]], block: Block) -> list[int]:
    """Lines drawn among the rows, and rows in which formulas that were filled down found nothing to work on."""
    if len(block.columns) == 1:
        return []
    # The first cell alone rules out most rows, at a fraction of the cost.
    unnamed = [index for index in block.body if not rows[index][0].lstrip()[:1].isalnum()]
    lines = {index for index in unnamed if DASHES.fullmatch("".join(rows[index]))}
    blank = [index for index in unnamed if index not in lines and not rows[index][0].strip()]
    noughts = {index for index in blank if all(map(_NOUGHT.fullmatch, rows[index]))}
    # One more may be a total. Where other rows lack their first cell too, the noughts may be data.
    if len(block.columns) < 3 or len(blank) > len(noughts) + 1:
        noughts.clear()
    return sorted(lines | noughts) if len(lines | noughts) < len(block.body) else []


def summary_below(rows: list[list[str]], block: Block) -> list[int]:
    """A line drawn from the first cell alone, with only thin rows after it, as at the foot of a bank's export."""
    width = len(block.columns)
    for place in reversed(range(max(len(block.body) - _MOST_NOTE_ROWS, 1), len(block.body))):
        row = rows[block.body[place]]
        if len(filled(row)) * 2 > width:
            break
        if filled(row) == [0] and len(row[0]) > 9 and DASHES.fullmatch(row[0]):
            above = block.body[max(place - 20, 0) : place]
            return block.body[place:] * all(len(filled(rows[index])) * 2 > width for index in above)
    return []


def notes_below(rows: list[list[str]], block: Block) -> list[int]:
    """A thin row at the foot may be data with gaps, so the notes begin at the first that shows it is not."""
    width = len(block.columns)
    if width == 1:
        return [index for index in block.body[1:][-1:] if rows[index][0].startswith("```")]
    candidates = []
    for index in reversed(block.body[1:][-_MOST_NOTE_ROWS:]):
        cells = [rows[index][column] for column in filled(rows[index])]
        has_values = any(kind_of(rows[index][column]) in (NUMBER, DATE) for column in block.typed)
        noted = len(cells) < width and NOTE.match(cells[0]) and (len(cells) * 2 <= width or not has_values)
        two_remarks = len(cells) == 2 < width and block.typed and not has_values
        if len(cells) > 1 and not (noted or two_remarks):
            break
        candidates.append(index)
    body = block.body[: len(block.body) - len(candidates)]
    previous = body[-1] if body else 0
    thin_rows_occur = any(len(filled(rows[index])) == 1 for index in body[-200:])
    for position, index in enumerate(candidates := candidates[::-1]):
        column = filled(rows[index])[0]
        text = rows[index][column].strip()
        longest = max((len(rows[above][column]) for above in body[-200:]), default=0)
        after_total = any(map(SUMMARY_LABEL.fullmatch, rows[previous]))
        after_gap = index > previous + 1 and not thin_rows_occur and (len(body) < 2 or body[-1] == body[-2] + 1)
        misplaced = column in block.typed and len(text) > 12
        prose = len(text) > max(40, longest) or (len(text) > longest and text.endswith((".", "。")) and " " in text)
        if kind_of(text) not in (NUMBER, DATE) and (NOTE.match(text) or after_total or after_gap or misplaced or prose):
            return candidates[position:]
        previous = index
    return []


def take_sections(rows: list[list[str]], block: Block, table: RawTable, used: list[bool], first_row: int) -> list[str]:
    """Take out headings that stand among the rows, and give each remaining row the heading that it is under."""
    width = len(block.columns)
    if width < 3 or not block.typed:
        return []
    # The second cell alone rules out most rows, at a fraction of the cost.
    sparse = [i for i in block.body if len(rows[i]) < 2 or not rows[i][1].strip()]
    lone = [i for i in sparse if rows[i][0] and not "".join(rows[i][1:]).strip() and kind_of(rows[i][0]) == TEXT]
    if not lone or len(lone) * 2 > len(block.body) or lone[-1] == block.body[-1]:
        return []
    # Otherwise they are rows with a name and nothing else.
    leads = lone[0] == block.body[0] and len(lone) > 1
    spaced = all(not used[index - 1] for index in lone)
    if not (leads or spaced or (0 in block.typed and len(lone) > 1)):
        return []
    headings, section, sections, body = set(lone), "", [], []
    for index in block.body:
        if index in headings:
            section = rows[index][0]
            table.set_aside.append(AsideRow(index + first_row, "heading", (as_name(section),)))
        else:
            body.append(index)
            sections.append(section)
    block.body = body
    table.columns.append(Namer(table.columns).take("section"))
    table.notes.append(
        f"Moved {counted(len(lone), 'heading')} from among the rows into the column {shown(table.columns[-1])}."
    )
    return sections


def fill_labels(rows: list[list[str]], block: Block) -> list[int]:
    """Merged labels as a CSV file or a pivot table leaves them: on the first row of each group only."""
    done: list[int] = []
    for column in range(min(len(block.columns) - 2, 3)):
        labels = [rows[index][column].strip() for index in block.body]
        if (blanks := labels.count("")) < 2:
            break
        starts = [position for position, label in enumerate(labels) if label and not SUMMARY_LABEL.fullmatch(label)]
        if len(starts) < 2 or starts[0] != 0 or blanks < len(starts):
            break
        named = [labels[position] for position in starts]
        if (not done and len(set(named)) < len(named)) or (
            column in block.typed and not all(len(n) == 4 for n in named)
        ):
            break
        # Under real group labels the next column runs through its values again in each group, or never repeats.
        following = [rows[index][column + 1].strip() for index in block.body]
        groups = [list(filter(None, following[a:b])) for a, b in pairwise([*starts, len(labels)])]
        recurs = len(set().union(*groups)) < sum(map(len, groups)) * 0.75
        if any(len(set(group)) < len(group) for group in groups) or not (
            recurs or (len(groups) > 2 and all(len(group) > 1 for group in groups))
        ):
            break
        label = ""
        for index, own in zip(block.body, labels, strict=True):
            label = "" if SUMMARY_LABEL.fullmatch(own) else own or label
            if (
                not own
                and rows[index][column + 1].strip() + rows[index][column + 2].strip()
                and _is_labelled(rows[index], block)
            ):
                rows[index][column] = label
        done.append(column)
    return done


def _is_labelled(row: Row, block: Block) -> bool:
    """A row with nothing but amounts is a subtotal, and must stay without a label to be recognised as one."""
    return any(row[column].strip() for column in range(len(row)) if column not in block.typed or column <= 1)
