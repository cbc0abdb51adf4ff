import random
from urllib.parse import quote

import pytest

from tallyroom.engine.live.address import Address, address_of, read_url
from tallyroom.models.errors import TallyroomError


@pytest.mark.parametrize(
    ("url", "tls"),
    [
        ("postgresql://a@db.example.com/shop", "verify"),
        ("mysql://a@192.0.2.5/shop", "verify"),
        ("postgresql://a@db.example.com/shop?sslmode=prefer", "verify"),
        ("postgresql://a@localhost.example.com/shop", "verify"),
        ("postgresql://a@db.example.com/shop?sslmode=require", "encrypt"),
        ("postgresql://a@db.example.com/shop?tls=off", "off"),
        ("postgres://a@localhost/shop", "off"),
        ("postgresql+psycopg://a@[::1]:6000/shop", "off"),
        ("mysql://a@127.0.0.1/shop?ca=ca.pem", "verify"),
    ],
)
def test_tls_verifies_by_default_anywhere_but_on_this_computer(url, tls):
    assert address_of(url).tls == tls


def test_a_url_chooses_schemas_and_tables():
    wanted, password = read_url("trino://ann@warehouse/hive/sales?tables=a, b&timeout=5")

    assert wanted == (Address("trino", "warehouse", 8080, "ann", "hive", seconds=5), ("sales",), ("a", "b"))
    assert password is None


def test_any_password_is_read_whole_and_is_in_neither_the_address_nor_an_error():
    chance = random.Random(3)
    for _ in range(300):
        password = "zq" + "".join(chance.choices("ab1:/@#?=&[] é", k=chance.randint(1, 8))) + "zq"
        wanted, found = read_url(f"mysql://ann:{quote(password, safe='')}@host/shop")
        assert (found, address_of(wanted.address.url)) == (password, wanted.address)
        try:
            bare, found = read_url(f"mysql://ann:{password}@host/shop")
        except TallyroomError as error:
            assert "zq" not in str(error) + error.details
        else:
            assert (bare, found) == (wanted, password)


@pytest.mark.parametrize(
    "url",
    [
        "https://ann:hunter2@host/shop",
        "mysql://ann:hunter2/shop",
        "mysql://ann:hunter2@/shop",
        "mysql://ann:hunter2@host:99999/shop",
        "mysql://ann:hunter2@host/shop?tls=hunter2",
        "mysql://ann:hunter2@host/shop?hunter2=1",
        "mysql://ann:hunter2@host/shop?timeout=0",
        "mysql://ann:hunter2@host/shop?ca=/home/a@elsewhere/ca.pem",
    ],
)
def test_a_bad_url_is_refused_without_being_repeated(url):
    with pytest.raises(TallyroomError) as caught:
        read_url(url)

    assert "hunter2" not in str(caught.value) + caught.value.details
