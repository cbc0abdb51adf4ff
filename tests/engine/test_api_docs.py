import re
from pathlib import Path

from tallyroom.engine import Workspace

PAGE = (Path(__file__).parents[2] / "docs" / "python-api.md").read_text(encoding="utf-8")


def test_the_examples_print_what_their_comments_say(tmp_path, monkeypatch, capsys, model):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tallyroom.models.choose.open_model", lambda spec, job: model)
    model.will_reply(*["SELECT sum(Revenue) FROM sales"] * 4)
    script = "\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
    exec(script, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", script)


def test_every_public_call_is_documented():
    public = [name for name in vars(Workspace) if not name.startswith("_")]
    assert [name for name in public if not re.search(rf"[`.]{name}\b", PAGE)] == []
