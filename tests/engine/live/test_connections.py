"""Passwords, TLS, reading only, limits, and servers that fail."""

import socket
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tallyroom.engine.live.address import address_of
from tallyroom.engine.live.errors import PasswordNeeded, Rejected, ServerError, TimedOut
from tallyroom.engine.live.passwords import Passwords
from tallyroom.engine.live.servers import Servers
from tallyroom.engine.sql.guard import QueryError
from tallyroom.engine.workspace import Workspace
from tallyroom.models.connection_log import connections
from tallyroom.models.errors import Cancelled
from tallyroom.models.job import Job
from tests.engine.live.shop import shop
from tests.servers import PASSWORD, USER

ENDLESS = "SELECT sum(o0.id * o13.id) FROM " + ", ".join(f"orders o{number}" for number in range(14))


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def at_work(server):
    """Waits for the endless query, and not for the statements that set its transaction up."""
    return eventually(lambda: server.running("CROSS JOIN"))[0]


def is_idle(server):
    return not server.running("CROSS JOIN")


def stop_in_the_middle(server, workspace):
    job = Job()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(workspace.run, ENDLESS, job)
        try:
            at_work(server)
        finally:
            job.stop()
        with pytest.raises(Cancelled):
            running.result()
    eventually(lambda: is_idle(server))


def test_the_password_goes_to_the_keyring_and_to_no_file_or_prompt(
    server, shop_database, tmp_path, home, model, stored_passwords
):
    with Workspace(tmp_path, model=model) as workspace:
        workspace.add(server.url(shop_database))
    with Workspace(tmp_path, model=model) as workspace:
        model.will_reply("SELECT count(*) FROM orders")
        answer = workspace.ask("How many orders are there?", workspace.new_conversation())
        assert (answer.rows, answer.as_of) == (((8,),), "live")
        assert list(stored_passwords.values()) == [PASSWORD]
        files = [path for folder in (tmp_path, home) for path in folder.rglob("*") if path.is_file()]
        assert not [path for path in files if b"s3cr" in path.read_bytes()]
        assert "s3cr" not in repr((model.prompts, answer, workspace.sources.all()))
        assert {each.address for each in connections()} == {f"127.0.0.1:{server.port}"}

        workspace.remove(shop_database)

    assert not stored_passwords
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"Leeds" in path.read_bytes()]


def test_a_temporary_workspace_leaves_no_password_behind(postgres, stored_passwords):
    with Workspace() as workspace:
        workspace.add(postgres.url(postgres.database("CREATE TABLE t (n INT)")))

    assert not stored_passwords


def test_without_a_keyring_the_password_is_asked_for_until_it_is_right(server, shop_database, tmp_path):
    with Workspace(tmp_path) as workspace:
        workspace.add(server.url(shop_database))
    with Workspace(tmp_path) as workspace:
        assert "needs the password" in workspace.sql("SELECT count(*) FROM orders").text
        reasons, typed = [], iter(["wrong", PASSWORD])
        workspace.databases.ask_passwords_with(lambda address, reason, job: reasons.append(reason) or next(typed))

        assert workspace.run("SELECT count(*) FROM orders").rows == ((8,),)
        assert workspace.run("SELECT count(*) FROM customers").rows == ((4,),)
    assert ["needs" in reasons[0], "refused" in reasons[1], len(reasons)] == [True, True, 2]


def test_a_wrong_password_is_named_as_the_cause_and_is_not_repeated(server, shop_database, workspace, stored_passwords):
    with pytest.raises(PasswordNeeded, match=f'refused the user name or the password of "{USER}"') as caught:
        workspace.add(server.url(shop_database, password="hunter" + "2"))

    assert "hunter2" not in "".join(traceback.format_exception(caught.value)) + caught.value.details
    assert not workspace.sources.all() and not stored_passwords


def test_a_database_that_is_not_there_is_named(server, workspace):
    with pytest.raises(ServerError, match=r"refused the connection: .*nowhere"):
        workspace.add(server.url("nowhere"))


@pytest.mark.parametrize("scheme", ["postgresql", "mysql", "mssql", "oracle", "trino"])
def test_a_server_that_is_down_gets_a_clear_message(workspace, scheme):
    pytest.importorskip({"mssql": "pytds", "oracle": "oracledb", "trino": "trino"}.get(scheme, "sqlalchemy"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(ServerError, match="can't be reached") as caught:
            workspace.add(f"{scheme}://ann:hunter2@127.0.0.1:{closed.getsockname()[1]}/shop")

    assert "hunter2" not in str(caught.value) + caught.value.details


def test_stop_is_heard_while_a_server_says_nothing(workspace):
    job = Job()
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor() as pool:
        silent.settimeout(120)
        adding = pool.submit(workspace.add, f"postgresql://ann@127.0.0.1:{silent.getsockname()[1]}/shop", job)
        with silent.accept()[0], pytest.raises(Cancelled):
            job.stop()
            adding.result()


def test_tls_checks_the_authority_and_the_name(server, shop_database, workspace):
    def test(options, host):
        return workspace.databases.test(address_of(server.url(shop_database, options, host=host)), PASSWORD, Job())

    assert ("Customers", "orders") in test(f"ca={server.certificate}", "localhost").schemas.values()
    assert test("tls=encrypt", "127.0.0.1").version
    for options, host in (("tls=verify", "localhost"), (f"ca={server.certificate}", "127.0.0.1")):
        with pytest.raises(ServerError, match=r"certificate .* could not be verified"):
            test(options, host)


def test_a_server_without_tls_is_sent_nothing(workspace):
    def refuse():
        with listener.accept()[0] as line:
            line.recv(8)
            line.sendall(b"N")
            heard.append(line.recv(1000))

    heard = []
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        pool.submit(refuse)
        with pytest.raises(ServerError, match="does not offer TLS"):
            workspace.add(f"postgresql://ann:hunter2@127.0.0.1:{listener.getsockname()[1]}/shop?tls=verify")

    assert heard == [b""]


def test_nothing_that_writes_gets_past_the_guard(server, shop_database, workspace, sent):
    workspace.add(server.url(shop_database))
    sent.clear()

    for sql in (
        "DELETE FROM orders",
        "SELECT 1 FROM orders; DROP TABLE orders",
        "WITH gone AS (DELETE FROM orders RETURNING *) SELECT * FROM gone",
        "SELECT * INTO other FROM orders",
        "SELECT pg_sleep(1), sleep(1) FROM orders",
        "SELECT * FROM orders, information_schema.tables",
    ):
        with pytest.raises(QueryError):
            workspace.run(sql)

    assert not sent


def test_the_transaction_itself_is_read_only(server, shop_database):
    with closing(Servers(Passwords())) as servers:
        address = address_of(server.url(shop_database))
        for sql in ("DELETE FROM orders", "CREATE TABLE other (n INT)", "DROP TABLE orders"):
            with (
                servers.visit(address, Job(), 5, password=PASSWORD) as visit,
                pytest.raises(Rejected, match=r"(?i)read.only"),
            ):
                visit.rows(sql)

    assert server.execute("SELECT count(*) FROM orders", database=shop_database) == [(8,)]


def test_the_server_stops_a_query_at_the_limit_and_it_is_not_tried_again(
    server, shop_database, workspace, sent, monkeypatch
):
    for patience in ("_LATE_SECONDS", "_SECONDS_TO_CANCEL"):  # or a busy server would be given up on
        monkeypatch.setattr(f"tallyroom.engine.live.servers.{patience}", 120)
    workspace.add(server.url(shop_database, "timeout=1"))
    sent.clear()

    with pytest.raises(TimedOut, match="limit of 1 s"):
        workspace.run(ENDLESS)

    assert len(sent) == 1
    eventually(lambda: is_idle(server))
    assert len(connections()) == 1  # it was the server that stopped it, with no cancelling from here


def test_stop_cancels_on_the_server(server, shop_database, workspace):
    workspace.add(server.url(shop_database))

    stop_in_the_middle(server, workspace)

    assert workspace.run("SELECT count(*) FROM orders").rows == ((8,),)


def test_rows_are_capped_on_the_server_and_a_stream_that_is_left_ends_there(server, shop_database, workspace, sent):
    workspace.add(server.url(shop_database))
    many = ENDLESS.replace("sum(o0.id * o13.id)", "o0.id")

    result = workspace.run(many)
    assert (len(result.rows), result.truncated) == (10_000, True)
    assert sent[-1].endswith("LIMIT 10001")
    with closing(workspace.stream(many)) as batches:
        assert next(batches).rows

    eventually(lambda: is_idle(server))


def test_a_connection_lost_in_mid_query_is_said_and_the_rest_keeps_working(server, shop_database, workspace):
    workspace.add(server.url(shop_database))
    workspace.add_text("stock", "item\tcount\nnails\t3\nbolts\t4\n")
    with ThreadPoolExecutor() as pool:
        running = pool.submit(workspace.sql, ENDLESS)
        server.cut_off(at_work(server))
        answer = running.result()

    assert (answer.kind, "was lost" in answer.text) == ("error", True)
    assert workspace.run("SELECT sum(count) FROM stock").rows == ((7,),)
    assert workspace.run("SELECT count(*) FROM orders").rows == ((8,),)


def test_copies_work_while_the_server_is_down_and_live_tables_once_it_is_back(postgres, workspace):
    name = postgres.database("CREATE TABLE a AS SELECT 1 AS n", "CREATE TABLE b AS SELECT 2 AS n")
    workspace.add(postgres.url(name))
    workspace.databases.copy(name, Job(), ["a"])
    postgres.stop()
    try:
        assert workspace.run("FROM a").rows == ((1,),)
        assert "can't be reached" in workspace.sql("FROM b").text
        with pytest.raises(ServerError):
            workspace.refresh(name)
    finally:
        postgres.start()

    assert workspace.run("FROM b").rows == ((2,),)


def test_trino_reads_only_keeps_the_limit_and_is_stopped(started, workspace):
    server = started("trino")
    name, job = shop(server), Job()
    workspace.add(server.url(name, "timeout=5"))
    with (
        closing(Servers(Passwords())) as servers,
        servers.visit(address_of(server.url(name)), job, 30) as visit,
        pytest.raises(Rejected, match=r"(?i)read.only"),
    ):
        visit.rows(f"INSERT INTO {name}.orders (id) VALUES (9)")
    with pytest.raises(TimedOut):
        workspace.run(ENDLESS)
    workspace.add(server.url(name))  # or the limit could come before Stop
    stop_in_the_middle(server, workspace)

    assert server.execute("SELECT 1 FROM system.runtime.queries WHERE error_code = 'USER_CANCELED'")
