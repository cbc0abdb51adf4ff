import random
import re
import shutil
from string import Formatter
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QTranslator
from PySide6.QtWidgets import QAbstractButton, QLabel

from tallyroom.assets.translations.update import CATALOGUE, collect
from tallyroom.desktop.look.engine_words import BLANK, translated
from tallyroom.desktop.look.language import use_language
from tallyroom.engine.workspace import Workspace
from tallyroom.models.errors import TallyroomError
from tests.desktop.windows import Person, shown, words

UPDATE = "Run: python assets/translations/update.py"


@pytest.fixture
def chinese(qapp):
    use_language("zh")
    yield
    use_language("en")


def messages(path):
    return {
        (context.findtext("name"), message.findtext("source")): message.findtext("translation")
        for context in ElementTree.parse(path).iter("context")
        for message in context.iter("message")
    }


def fields(text):
    return sorted(re.sub(r"^\d+$", "", name) for _, name, _, _ in Formatter().parse(text) if name is not None)


def test_every_string_and_message_has_a_compiled_chinese_translation_with_the_same_blanks(qapp, tmp_path):
    collect(found := shutil.copy(CATALOGUE, tmp_path))
    written, compiled = messages(CATALOGUE), QTranslator()
    assert compiled.load(str(CATALOGUE.with_suffix(".qm")))

    assert [key for key in messages(found) if not written.get(key)] == [], UPDATE
    assert [key for key, text in written.items() if compiled.translate(*key) != text] == [], UPDATE
    blanks = [(source, text) for (_, source), text in written.items() if fields(source) != fields(text)]
    assert [source for source, _ in blanks if "is ambiguous" not in source] == []


def test_every_form_is_recognised_and_keeps_what_filled_its_blanks(chinese):
    chance, names = random.Random(3), ["day", "Saving", "numbers", '5" pipe', "{0}", "a:b", "\\1", "销售.一月"]
    for (context, form), text in messages(CATALOGUE).items():
        if context == "Engine":
            given = [f"{chance.choice(names)}#{number}" for number in range(form.count("{}"))]
            pieces = form.replace("(s)", chance.choice(["", "s"])).split("{}")
            english = "".join(piece + name for piece, name in zip(pieces, [*given, ""], strict=True))
            said = translated(english)
            assert re.search("[一-鿿]", said.replace("销售.一月", "")), english
            assert all(given[int(blank[1] or at)] in said for at, blank in enumerate(BLANK.finditer(text))), said


@pytest.mark.parametrize(
    ("english", "expected"),
    [
        ("day is empty: there is no table in it.", "day 是空的，其中没有表格。"),
        ("Reading list.csv is damaged.", "Reading list.csv 已损坏。"),
        ("Skipped a file: Profit and loss.xlsx is damaged.", "已跳过一个文件：Profit and loss.xlsx 已损坏。"),
        ("Taken from Profit and loss.pdf, page 2 and b.pdf.", "取自 Profit and loss.pdf 第 2 页、b.pdf。"),
        ('year: Read "Paid as cash" and "Tax, net" as euros.', 'year：已将 "Paid as cash"、"Tax, net" 读作欧元。'),
        ('There is no table named "a". Did you mean "b"?', "没有名为“a”的表。你是指“b”吗？"),
        ("A message of another library.", "A message of another library."),
    ],
)
def test_the_persons_names_stay_as_they_are(chinese, english, expected):
    assert translated(english) == expected


def test_real_notes_and_errors_leave_no_english(chinese, write):
    rows = "".join(f'{day}/03/24,"(€1.{day}0,50)",0{day},{day},5/{day % 9 + 1}/2024\n' for day in range(13, 31))
    untidy = f"流水,,,,\n日期,金额,编号,数量,到期\n{rows}13/04/24,-,01,若干,1/2/2024\n".replace("€1.", "€1.0")
    with Workspace() as workspace:
        said = list(workspace.add(write("流水.csv", untidy)).notes)
        assert len(said) >= 5
        said += [workspace.sql(sql).text for sql in ("DROP TABLE 流水", "FROM 流水账", "FROM 'a.csv'", "")]
        for path in (
            write("空.csv", ""),
            write("坏.xlsx", "PK"),
            write("坏.parquet", "PAR1"),
            write("夹/空.csv", "").parent,
        ):
            with pytest.raises(TallyroomError) as refusal:
                workspace.add(path)
            said.append(str(refusal.value))
    chinese = [translated(each).replace("(as typed)", "") for each in said]
    assert [each for each in chinese if re.search(r"[A-Za-z]{2,} [a-z]{2,}| (and|in|of|with) ", each)] == []


def test_choosing_chinese_leaves_no_english_on_the_screens(launch, qtbot, write):
    frame = launch()
    english = frame.content
    Person(qtbot, english).menu("简体中文", wait=False)
    qtbot.waitUntil(lambda: frame.content not in (None, english), timeout=20_000)
    person = Person(qtbot, frame.content)
    person.drop(write("收成.csv", '秋收,\n地块,金额\n上田,"$1,000"\n下田,$5\n洼地,$7\n合计,"$1,012"\n', "gbk"))
    assert "已排除 1 行合计（第 6 行）" in words(frame)

    for name in ("", "收成.csv", "列概况", "已排除的行", "关联", "看板", "隐私", "术语和示例"):
        if name:
            person.click(name)
        texts = [each.text() for kind in (QLabel, QAbstractButton) for each in shown(frame, kind)]
        assert [text for text in texts if re.search(r"[A-Za-z]{2,} [a-z]{2,}|^ ?[A-Z][a-z]+$", text)] == []
    person.dialog.close()
    person.wait()
