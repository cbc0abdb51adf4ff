import sqlite3
from contextlib import closing

import pytest

from tallyroom.engine.tables.catalog import Link
from tallyroom.engine.tables.sources import SourceError
from tallyroom.models.job import Job


def two_tables(read, parent, key, column, keys=(1, 2, 3), values=(1, 1, 3)):
    read(f"{key},label\n" + "".join(f"{value},x{value}\n" for value in keys), f"{parent}.csv")
    read(f"{column},paid\n" + "".join(f"{value},5\n" for value in values), "bills.csv")


@pytest.mark.parametrize(
    ("parent", "key", "column"),
    [
        ("customers", "id", "customer_id"),
        ("companies", "ID", "CompanyID"),
        ("author", "aid", "aid"),
        ("users", "uid", "user_id"),
        ("customers", "Customer No.", "billing customer no"),
        ("客户表", "客户编号", "客户编号"),
    ],
)
def test_a_link_is_found_from_names_and_values(read, sources, parent, key, column):
    two_tables(read, parent, key, column)
    assert sources.catalog().links == (Link("bills", column, parent, key),)


def test_text_keys_are_linked_by_a_shared_name(read, sources):
    two_tables(read, "places", "city_name", "city_name", ("Oslo", "Rome", "Lima"), ("Oslo", "Oslo", "Lima"))
    assert sources.catalog().links == (Link("bills", "city_name", "places", "city_name"),)


@pytest.mark.parametrize(
    ("column", "keys", "values"),
    [
        ("quantity", (1, 2, 3), (1, 1, 3)),
        ("id", (1, 2, 3), (1, 2, 3)),
        ("customers", (1, 2, 3), (1, 1, 3)),
        ("customer_id", (1, 2, 3), (7, 8, 9)),
        ("customer_id", (1, 1, 3), (1, 1, 3)),
    ],
)
def test_no_link_is_made_on_names_alone_or_on_values_alone(read, sources, column, keys, values):
    two_tables(read, "customers", "id", column, keys, values)
    assert sources.catalog().links == ()


def test_the_persons_links_outlive_a_refresh(read, sources):
    two_tables(read, "customers", "id", "customer_id")
    sources.remove_link(Link("bills", "customer_id", "customers", "id"))
    sources.add_link(Link("BILLS", "paid", "customers", "ID"))
    sources.refresh("bills.csv", Job())
    assert sources.catalog().links == (Link("bills", "paid", "customers", "id", declared=True),)


def test_a_link_that_no_query_could_follow_is_refused(read, sources):
    two_tables(read, "customers", "id", "customer_id")
    with pytest.raises(SourceError, match="can't be compared"):
        sources.add_link(Link("bills", "paid", "customers", "label"))


def test_a_column_named_for_a_table_refers_to_its_declared_key(sources, tmp_path):
    with closing(sqlite3.connect(tmp_path / "post.sqlite")) as database:
        database.executescript(
            "CREATE TABLE couriers (ref INTEGER PRIMARY KEY, motto); INSERT INTO couriers VALUES (1, 'a'), (2, 'b');"
            "CREATE TABLE parcels (courier, kilos); INSERT INTO parcels VALUES (1, 5), (1, 6), (2, 7);"
        )
    sources.add(tmp_path / "post.sqlite", Job())
    assert sources.catalog().links == (Link("parcels", "courier", "couriers", "ref"),)
