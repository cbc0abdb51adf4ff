import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

from PySide6.QtCore import QTranslator
from PySide6.QtWidgets import QAbstractButton, QLabel

from tallyroom.desktop import app
from tallyroom.desktop.look.theme import ASSETS
from tests.desktop.windows import Person, shown, words

TRANSLATIONS = ASSETS / "translations"


def messages(path):
    return {
        (context.findtext("name"), message.findtext("source")): message.findtext("translation")
        for context in ElementTree.parse(path).iter("context")
        for message in context.iter("message")
    }


def fields(text):
    return sorted(re.sub(r"^\d+$", "", name) for _, name, _, _ in Formatter().parse(text) if name is not None)


def test_every_string_has_a_compiled_chinese_translation_with_the_same_blanks(qapp, tmp_path):
    lupdate = shutil.which("pyside6-lupdate", path=sysconfig.get_path("scripts"))
    found = tmp_path / "found.ts"
    subprocess.run([lupdate, "-silent", "-extensions", "py", Path(app.__file__).parent, "-ts", found], check=True)
    written, compiled = messages(TRANSLATIONS / "zh_CN.ts"), QTranslator()
    assert compiled.load(str(TRANSLATIONS / "zh_CN.qm"))

    assert [key for key in messages(found) if not written.get(key)] == []
    assert [key for key, text in written.items() if compiled.translate(*key) != text] == []
    blanks = [(source, text) for (_, source), text in written.items() if fields(source) != fields(text)]
    assert [source for source, _ in blanks if "is ambiguous" not in source] == []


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
