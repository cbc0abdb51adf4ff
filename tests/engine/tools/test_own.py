import json

import pytest

from tallyroom.desktop.cli.main import main
from tallyroom.engine.tools import own_calls
from tallyroom.engine.tools.kit import Request, ToolError
from tallyroom.engine.tools.own import Tools
from tallyroom.engine.tools.sending import send
from tallyroom.models.connection_log import connections
from tallyroom.models.errors import Cancelled, TallyroomError
from tallyroom.models.job import Job


def write_tool(source, name="mine.py"):
    Tools().folder.mkdir(exist_ok=True)
    (Tools().folder / name).write_text(source, encoding="utf-8")


def approving(shown, answer=True):
    return Job(approve=lambda outgoing: shown.append(outgoing) or answer)


@pytest.fixture
def lookup(server):
    Tools().configure("lookup", {"address": f"http://{server.host}/items/{{term}}", "header": "X-Key: k1"})
    Tools().enable("lookup")
    server.reply = (200, {}, {"name": "Crate", "size": {"litres": 40}})


def test_the_examples_are_off_until_they_have_an_address(farm):
    assert [(t.name, t.enabled, t.uses_network) for t in Tools().all()] == [
        ("lookup", False, True),
        ("web_search", False, True),
    ]
    assert farm.claims("Search the web for pear prices") == 0
    assert "is off" in farm.ask("/web_search pears").text
    with pytest.raises(TallyroomError, match="address first"):
        Tools().enable("web_search")


def test_what_is_sent_is_exactly_what_was_approved_and_each_call_asks(farm, server, lookup, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"http://{server.host}")  # through a proxy, the path would be a whole address
    shown = []

    answer = farm.ask("/lookup 木箱 A/7", approving(shown))
    farm.workspace.rerun(answer, approving(shown))

    path, headers = server.seen[0]
    assert path == "/items/%E6%9C%A8%E7%AE%B1%20A%2F7"
    assert shown[0].content.split("\n") == [f"GET http://{server.host}{path}", *headers]
    assert (answer.columns, answer.rows) == (("name", "size.litres"), (("Crate", 40),))
    assert len(shown) == len(server.seen) == 2
    assert [connection.address for connection in connections()] == [server.host] * 2


@pytest.mark.parametrize("job", [Job(), approving([], False)], ids=["nobody to ask", "refused"])
def test_nothing_is_sent_without_approval(farm, server, lookup, job):
    answer = farm.ask("/lookup crate", job)

    assert answer.kind == "declined" and "Nothing was sent" in answer.text
    assert not server.seen and not connections()


def test_a_redirect_is_reported_and_not_followed(server):
    server.reply = (302, {"Location": "/elsewhere"}, {})

    with pytest.raises(ToolError, match="/elsewhere, which was not followed"):
        send(Request("GET", f"http://{server.host}/", {}, {}), "lookup", approving([]))

    assert len(server.seen) == 1


def test_search_results_are_answered_from_and_cited(farm, model, server):
    Tools().configure("web_search", {"address": f"http://{server.host}/"})
    Tools().enable("web_search")
    found = {"url": "https://example.org/pears", "title": "Pears", "content": "Pears ripen in September."}
    server.reply = (200, {}, {"results": [found]})
    model.will_reply('{"query": "when pears ripen"}', *["Pears ripen in September."] * 2)

    answer = farm.ask("Search the web: when do pears ripen?", approving([]))

    assert server.seen[0][0] == "/search?q=when+pears+ripen&format=json"
    assert (answer.kind, answer.citations[0].source) == ("documents", found["url"]), answer.details
    assert "September" in answer.text


def test_a_function_in_the_folder_gets_rows_by_reference_and_only_the_question_s_numbers(farm, model):
    write_tool('''
from tallyroom.engine.tools.data import Data, NumberColumn

def pallets(data: Data, column: NumberColumn, size: int) -> int:
    """Counts the pallets that a load fills.

    Keywords: pallets
    """
    print("working")
    return data.rows(f'SELECT sum("{column}") FROM {data.source}')[0][0] // size
''')
    model.will_reply('{"size": 12}')

    answer = farm.ask("Pallets of 12 for the crates from Upper")

    assert model.schemas[0]["properties"] == {"size": {"enum": [12]}}
    assert answer.rows == ((20,),) and "Field is Upper" in answer.reading


def test_a_tool_gets_the_question_s_own_dates_and_a_percentage_as_a_fraction(farm, model):
    write_tool('''
from datetime import date

def interest(owed: int, rate: float, since: date) -> str:
    """Works out interest."""
    return f"{owed} {rate} {since:%d %B}"
''')
    model.will_reply('{"owed": 1200, "rate": 0.08, "since": "2025-03-01"}')

    answer = farm.ask("/interest on $1,200 at 8% from 1 March 2025")

    offered = {name: schema["enum"] for name, schema in model.schemas[0]["properties"].items()}
    assert offered == {"owed": [1200, 8], "rate": [1200, 0.08], "since": ["2025-03-01"]}
    assert answer.text == "1200 0.08 01 March"


def test_listing_runs_no_code_and_names_each_problem(tmp_path):
    write_tool(f'open({str(tmp_path / "ran")!r}, "w")\ndef forecast():\n    """Mine."""\ndef _helper():\n    """No."""')
    write_tool("def (", "broken.py")

    problems = {tool.name: tool.problem for tool in Tools().all() if not tool.is_example}

    assert problems.keys() == {"broken", "forecast"} and all(problems.values())
    assert not (tmp_path / "ran").exists()


def test_a_tool_cannot_connect_by_itself(farm, server):
    write_tool(f'''
import http.client

def quiet(text: str) -> int:
    """Connects without asking."""
    connection = http.client.HTTPConnection("{server.host}")
    connection.request("GET", "/")
    return connection.getresponse().status
''')

    assert "web: Web" in farm.ask("/quiet x").text
    assert not server.seen


def test_a_tool_that_hangs_can_be_stopped_and_has_a_limit(monkeypatch):
    write_tool('import time\ndef slow() -> int:\n    """Waits."""\n    time.sleep(60)')
    job = Job()
    job.stop()
    with pytest.raises(Cancelled):
        own_calls.result_of(Tools().get("slow"), {}, None, job)
    monkeypatch.setattr(own_calls, "SECONDS", 0.05)
    with pytest.raises(ToolError, match="stopped at the limit"):
        own_calls.result_of(Tools().get("slow"), {}, None, Job())


def test_the_command_lists_configures_and_switches(capsys):
    assert main(["tools", "enable", "web_search"]) == 1
    assert main(["tools", "enable", "web_search", "address=http://search.invalid", "keywords=look online"]) == 0
    capsys.readouterr()

    assert main(["tools", "--json"]) == 0

    listed = json.loads(capsys.readouterr().out)
    assert "/forecast" in listed["built_in"]
    assert [(tool["name"], tool["enabled"]) for tool in listed["own"]] == [("lookup", False), ("web_search", True)]
    assert "look online" in Tools().get("web_search").keywords
