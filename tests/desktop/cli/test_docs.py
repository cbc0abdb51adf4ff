import argparse
import re
import shlex
from pathlib import Path

from tallyroom.desktop.cli.main import main
from tallyroom.desktop.cli.options import build_parser

DOCS = Path(__file__).parents[3] / "docs"
PAGE = (DOCS / "command-line.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_examples_print_what_the_page_shows(tmp_path, monkeypatch, capsys, model):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tallyroom.models.choose.ensure_model", lambda spec, agree, job: "scripted")
    monkeypatch.setattr("tallyroom.models.choose.open_model", lambda spec, job: model)
    model.will_reply(*["SELECT sum(Revenue) FROM sales"] * 2, "SELECT count(*) FROM sales")
    Path("sales.csv").write_text(blocks("csv")[0])
    Path("cases.jsonl").write_text(blocks("jsonl")[0])
    examples = re.findall(r"^\$ tallyroom (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks("console")), re.MULTILINE)
    assert len(examples) > 5
    for command, shown in examples:
        assert main(shlex.split(command)) == 0
        printed = capsys.readouterr().out
        assert re.fullmatch(".*".join(map(re.escape, shown.split("...\n"))), printed, re.DOTALL), printed


def test_every_command_and_option_is_documented():
    parser = build_parser()
    (commands,) = (action.choices for action in parser._actions if isinstance(action, argparse._SubParsersAction))
    options = {a.option_strings[-1] for each in (parser, *commands.values()) for a in each._actions if a.option_strings}
    assert [name for name in commands if f"| [`{name}`](" not in PAGE] == []
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    assert [option for option in options if not re.search(rf"{option}\b", manual)] == []


def test_every_link_in_the_manual_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = [
        f"{page.name}: {path}#{anchor}"
        for page in (DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md", *DOCS.glob("*.md"))
        for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
        if not (target := page.parent / path if path else page).exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []
