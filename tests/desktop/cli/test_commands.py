import io
import json
import os
import signal
import subprocess
import sys
import types
from decimal import Decimal
from pathlib import Path

import pytest

from tallyroom.desktop.cli.main import main

SALES = "Date,地区,Revenue\n2025-01-10,华北,$100.10\n2025-02-15,华南,$200.20\n"
TOTAL = "SELECT sum(Revenue) FROM sales"
COMMAND = [sys.executable, "-m", "tallyroom.desktop.cli"]


@pytest.fixture(autouse=True)
def sales(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sales.csv").write_text(SALES, encoding="utf-8")


@pytest.fixture(autouse=True)
def no_ollama(monkeypatch):
    monkeypatch.setattr("tallyroom.models.choose.ollama_models", lambda job=None: [])


@pytest.fixture
def scripted(model, monkeypatch):
    monkeypatch.setattr("tallyroom.models.choose.open_model", lambda spec, job: model)
    return model


@pytest.fixture
def run(capsys, monkeypatch):
    def run(words, *more, stdin=b"", status=0):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        assert main([*words.split(), *more]) == status, capsys.readouterr()
        return capsys.readouterr()

    return run


def parsed(text):
    return json.loads(text, parse_float=Decimal, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))


def test_tables_lists_what_was_imported(run):
    (table,) = parsed(run("tables --data sales.csv --json").out)
    assert (table["name"], table["source"], table["row_count"]) == ("sales", "sales.csv", 2)
    assert [(column["name"], column["type"][:7]) for column in table["columns"]] == [
        ("Date", "DATE"),
        ("地区", "VARCHAR"),
        ("Revenue", "DECIMAL"),
    ]
    assert isinstance(table["notes"], list)


def test_sql_writes_numbers_exactly_and_dates_in_iso_form(run):
    query = (
        "SELECT 12345678901234567.89, min(Date), TIMESTAMP '2025-01-02 03:04:05', 'inf'::DOUBLE, [{a: 1}] FROM sales"
    )
    answer = parsed(run("sql --data sales.csv --json", query).out)
    assert answer["rows"] == [[Decimal("12345678901234567.89"), "2025-01-10", "2025-01-02T03:04:05", None, [{"a": 1}]]]
    assert (answer["kind"], answer["sql"], answer["truncated"], answer["citations"]) == ("table", query, False, [])


def test_sql_streams_every_row(run):
    query = "SELECT range, nullif(range % 2, 0) FROM range(24576)"
    answer = parsed(run("sql --json", query).out)
    assert answer["rows"] == [[n, n % 2 or None] for n in range(24576)]
    assert (answer["kind"], answer["text"], answer["truncated"]) == ("table", "There are 24,576 rows.", False)


def test_a_failure_in_mid_stream_is_still_an_error_in_valid_json(run):
    query = "SELECT repeat('x', 200), CASE WHEN range = 150000 THEN error('bad row') END FROM range(200000)"
    answer = parsed(run("sql --json", query, status=1).out)
    assert answer["kind"] == "error"
    assert "bad row" in answer["text"]


def test_a_cell_cannot_drive_the_terminal(run):
    out = run("sql", "SELECT chr(27) || '[2J' AS a").out
    assert "\x1b" not in out
    assert r"\x1b[2J" in out


@pytest.mark.parametrize(
    ("words", "last", "message"),
    [
        ("sql --data sales.csv", "COPY sales TO 'out.csv'", "Only a query that reads"),
        ("sql --data missing.csv", "SELECT 1", "missing.csv"),
        ("tables --workspace", "mistyped", "no workspace"),
        ("ask --data sales.csv --model nothing.gguf", "Total revenue?", "nothing.gguf"),
        ("ask --data sales.csv", "Total revenue?", "--yes"),
        ("models download", "smollm2-1.7b", "--yes"),
        ("models import", "nowhere", "no safetensors checkpoint"),
    ],
)
def test_a_failed_command_says_why_and_exits_non_zero(run, words, last, message):
    printed = run(words, last, status=1)
    assert (printed.out, message in printed.err) == ("", True)
    assert [path.name for path in Path().iterdir()] == ["sales.csv"]


def test_out_never_overwrites_an_input(run):
    Path("cases.jsonl").write_text(cases := '{"question": "Total?", "rows": [[1]]}')
    run("tables --workspace kept --data sales.csv")
    for words, last in (
        ("sql --data sales.csv --out sales.csv", TOTAL),
        ("sql --workspace kept --out ./sales.csv", TOTAL),
        ("evaluate --data sales.csv --out cases.jsonl", "cases.jsonl"),
    ):
        assert "is one of the inputs" in run(words, last, status=1).err
    assert (Path("sales.csv").read_text(encoding="utf-8"), Path("cases.jsonl").read_text()) == (SALES, cases)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="This system has no device that is always full")
def test_output_to_a_full_disk_is_said_to_be_cut_short():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, "sql", "SELECT 1"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "Error: The disk is full, so the output is not whole.\n")


def test_yes_agrees_to_the_download(run, monkeypatch):
    fetched = []
    monkeypatch.setattr("tallyroom.models.install.install", lambda entry, job: fetched.append(entry.name))
    printed = run("models download smollm2-1.7b --yes")
    assert fetched == ["smollm2-1.7b", "embedder"]
    assert "Apache-2.0" in printed.err


def test_models_lists_the_catalogue(run):
    models = {model["name"]: model for model in parsed(run("models --json").out)}
    assert models["smollm2-1.7b"]["installed"] is False


def test_ask_prints_the_answer_and_its_evidence(run, scripted):
    scripted.will_reply(TOTAL)
    out = run("ask --data sales.csv --model any.gguf", "What is the total revenue?").out
    assert out.startswith("The total Revenue is $300.30.")
    assert "Reading: Sum of Revenue from sales; all 2 rows" in out


def test_a_question_about_the_workspace_needs_no_model(run):
    assert (
        parsed(run("ask --data sales.csv --json", "Which tables are there?").out)["text"] == "There is 1 table: sales."
    )


def test_a_batch_gives_one_line_for_each_and_goes_on_after_a_bad_one(run, scripted):
    scripted.will_reply(TOTAL)
    lines = [b"not json", b"", b"\xff", b'{"question": 5}', b'{"question": "Total revenue?", "conversation": 1}']
    out = run("ask --data sales.csv --model any.gguf --batch -", stdin=b"\n".join(lines)).out
    assert [parsed(line)["kind"] for line in out.splitlines()] == ["error"] * 4 + ["table"]


def test_only_lines_that_share_a_conversation_follow_on(run, scripted, monkeypatch):
    followed = []

    def answer_with(workspace, knowledge, question, previous, job, today, scope=None):
        followed.append(previous and previous.question)
        return workspace.sql(TOTAL)

    monkeypatch.setattr("tallyroom.engine.workspace.Workspace.answer_with", answer_with)
    lines = [("one", "a"), ("two", "b"), ("three", None), ("four", "a"), ("five", None)]
    batch = "\n".join(json.dumps({"question": question, "conversation": key}) for question, key in lines)
    run("ask --data sales.csv --model any.gguf --batch -", stdin=batch.encode())
    assert followed == [None, None, None, "one", None]


def test_an_open_question_is_shown_and_its_answer_remembered(run):
    Path("visits.csv").write_text("Day,People\n01/02/2025,5\n03/04/2025,6\n")
    assert "--read visits.Day=month-first" in run("tables --workspace kept --data visits.csv").err
    run("tables --workspace kept --read day=month-first")
    printed = run("--workspace kept sql --json", "SELECT min(Day) FROM visits")
    assert (parsed(printed.out)["rows"], printed.err) == ([["2025-01-02"]], "")
    run("remove --workspace kept visits.csv")
    assert parsed(run("tables --workspace kept --json").out) == []


def test_evaluate_reports_the_score(run, scripted):
    Path("cases.jsonl").write_text('{"question": "What is the total revenue?", "rows": [[300.3]]}')
    scripted.will_reply(TOTAL)
    report = parsed(run("evaluate cases.jsonl --data sales.csv --model any.gguf --json --out run.jsonl").out)
    assert (report["model"], report["cases"], report["right"]) == ("any.gguf", 1, 100)
    assert parsed(Path("run.jsonl").read_text())["right"] is True


def test_no_command_opens_the_window(run, monkeypatch):
    calls = []
    window = types.SimpleNamespace(main=lambda *arguments: calls.append(arguments) or 7)
    monkeypatch.setitem(sys.modules, "tallyroom.desktop.app", window)
    run("--data a.csv --data b.csv --workspace kept --model m", status=7)
    assert calls == [(Path("kept"), [Path("a.csv"), Path("b.csv")], "m")]


def test_text_is_utf8_in_any_locale_and_nothing_heavy_is_loaded():
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONPROFILEIMPORTTIME": "1"}
    query = "SELECT 地区 FROM sales WHERE 地区 = '华北'"
    done = subprocess.run(
        [*COMMAND, "sql", "--data", "sales.csv", "--json", query], env=os.environ | plain, capture_output=True
    )
    assert parsed(done.stdout.decode())["rows"] == [["华北"]]
    assert not any(name in done.stderr for name in (b"PySide6", b"llama_cpp", b"httpx"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without warning it")
def test_a_terminated_command_deletes_its_temporary_copy_of_the_data(home):
    temporary = home / "temporary"
    command = [*COMMAND, "sql", "--data", "sales.csv", "FROM range(1000000000000)"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert list(temporary.iterdir())
        process.send_signal(signal.SIGTERM)
        process.communicate(timeout=120)
    assert (process.returncode, list(temporary.iterdir())) == (130, [])
