import json

from tallyroom.desktop.cli.main import main
from tests.servers import PASSWORD


def test_a_url_is_asked_copied_and_never_repeated(postgres, tmp_path, capsys, monkeypatch):
    name = postgres.database("CREATE TABLE crops AS SELECT 2.50 AS tons UNION ALL SELECT 1")
    place, total = ["--workspace", str(tmp_path / "workspace"), "--json"], "SELECT sum(tons) FROM crops"

    assert main(["sql", "--data", postgres.url(name, password="hunter2"), "--verbose", total]) == 1
    said = "".join(capsys.readouterr())
    assert "refused the user name or the password" in said and "hunter2" not in said

    monkeypatch.setenv("TALLYROOM_DB_PASSWORD", PASSWORD)
    data = ["--data", postgres.url(name, password=None)]
    assert main(["sql", *data, *place, total]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["rows"], answer["as_of"]) == ([[3.5]], "live")

    monkeypatch.setenv("TALLYROOM_DB_PASSWORD", PASSWORD)
    assert main(["copy", *data, *place]) == 0
    (copied,) = json.loads(capsys.readouterr().out)
    assert main(["sql", *place, total]) == 0  # with no password to be had
    assert json.loads(capsys.readouterr().out)["as_of"] == copied["as_of"]
