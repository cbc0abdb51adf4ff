import threading

import psutil
import pytest

from tallyroom.engine.tools import sandbox
from tallyroom.engine.tools.sandbox import CodeError, run_code
from tallyroom.models.errors import Cancelled
from tallyroom.models.job import Job

SPAN = 'crates = column("SELECT Crates FROM harvest")\nmax(crates) - min(crates)'


def test_code_is_run_on_the_data_shown_and_can_run_again(farm, model):
    model.will_reply(f"Here you go:\n```python\n{SPAN}\n```\nThe answer is 41.")

    answer = farm.ask("/python the span of the crates")

    assert (answer.text, answer.code, answer.confident) == ("The result is 8.", SPAN, False)
    assert "Crates from harvest" in answer.reading
    assert farm.workspace.rerun(answer).rows == ((8,),)


def test_code_reaches_the_statistics_and_the_charts(farm, model):
    model.will_reply(
        'chart("SELECT Crop, sum(Crates) FROM harvest GROUP BY 1", "pie")\n'
        'result = summary("SELECT * FROM harvest", "Crates")["mean"]'
    )

    answer = farm.ask("Use Python for the mean crates")

    assert answer.rows == ((4,),) and answer.chart.kind == "pie"


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("4817", "typed into the code"),
        ('rows = sql("SELECT * FROM harvest")\nprint("The span is 4,817")', "typed into the code"),
        ('rows = sql("SELECT * FROM harvest")\n7 * 3', "does not come from the data"),
        ("crates = [14, 3, 27]\nmax(crates) - min(crates)", "typed-in data"),
        ('column("SELECT 7")[0]', "must read one of the tables"),
        ('column("SELECT 4817 FROM harvest")[0]', "typed into the code"),
        ("import pandas", "pandas"),
        ('sql("SELECT Weight FROM harvest")', "Weight"),
        ("def (", "SyntaxError"),
    ],
)
def test_typed_figures_and_errors_go_back_to_the_model(farm, model, code, why):
    model.will_reply(code, SPAN)

    answer = farm.ask("/python the span of the crates")

    assert why in model.messages[1][-1].content
    assert answer.rows == ((8,),)


def test_a_constant_that_the_model_supplied_is_named(farm, model):
    model.will_reply('sum(column("SELECT Crates FROM harvest")) * 18.5')

    assert "come from the model, not from your question or data: 18.5" in farm.ask("/python crates in kilos").notes[1]


def test_code_cannot_read_or_write_files_or_change_the_data(farm, model, tmp_path):
    (tmp_path / "note.txt").write_text("private")
    model.will_reply(
        f"open({str(tmp_path / 'note.txt')!r}).read()",
        f"open({str(tmp_path / 'made.txt')!r}, 'w').write('x')",
        f'''sql("""COPY harvest TO '{(tmp_path / "out.csv").as_posix()}'""")''',
    )

    answer = farm.ask("/python the span of the crates")

    assert answer.kind == "error" and not answer.rows
    assert "PermissionError" in model.prompts[2] and "private" not in model.prompts[2]
    assert [path.name for path in tmp_path.iterdir()] == ["note.txt"]


def test_time_and_memory_are_limited(monkeypatch):
    monkeypatch.setattr(sandbox, "MEMORY_BYTES", 20 * 2**20)
    with pytest.raises(CodeError, match="memory"):
        run_code("[0] * 10**8", {}, Job())
    monkeypatch.setattr(sandbox, "SECONDS", 0.1)
    with pytest.raises(CodeError, match=r"limit of 0\.1 seconds"):
        run_code("while True: pass", {}, Job())


def test_stop_ends_the_code_and_its_worker():
    job, before = Job(), set(psutil.Process().children())

    with pytest.raises(Cancelled):
        run_code("started()\nwhile True: pass", {"started": lambda: threading.Timer(0.02, job.stop).start()}, job)

    # A killed process closes its pipes a moment before it is gone.
    _, alive = psutil.wait_procs(set(psutil.Process().children()) - before, timeout=10)
    assert not alive
