"""A small database whose values sit on the edges where servers differ."""

import re

TYPES = {
    "postgresql": {"instant": "TIMESTAMPTZ", "double": "DOUBLE PRECISION", "utc": "SET TIME ZONE 'UTC'"},
    "mysql": {"instant": "TIMESTAMP NULL", "double": "DOUBLE", "utc": "SET time_zone = '+00:00'"},
    "trino": {"instant": "TIMESTAMP(6) WITH TIME ZONE", "double": "DOUBLE", "utc": "SELECT 1"},
}


def shop(server):
    types = TYPES[server.scheme]
    backslash = "\\\\" if server.scheme == "mysql" else "\\"
    statements = (
        types["utc"],
        'CREATE TABLE "Customers" (id INTEGER PRIMARY KEY, "Full Name" VARCHAR(40) UNIQUE, city VARCHAR(40))',
        f"""CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INTEGER, units INTEGER, price DECIMAL(12, 2),
            weight {types["double"]}, note VARCHAR(40), day DATE, placed {types["instant"]},
            FOREIGN KEY (customer) REFERENCES "Customers" (id))""",
        """INSERT INTO "Customers" VALUES (1, 'Ann Ash', 'Gift'), (2, 'bo Birch', 'Leeds'), (3, '陈晨', '礼物'),
            (4, 'Di Dale', NULL)""",
        f"""INSERT INTO orders VALUES
            (1, 1, 7, 10.25, 2.5, 'gift', '2023-12-31', '2023-12-31 23:30:00'),
            (2, 1, 3, 2.50, 0.5, 'Gift', '2024-01-31', '2024-02-01 03:00:00'),
            (3, 2, 0, NULL, 1.25, 'Gift ', '2024-02-29', '2024-03-10 06:30:00'),
            (4, 2, -7, 99.99, NULL, NULL, '2024-03-10', '2024-03-10 07:30:00'),
            (5, 3, 3, 99.99, 3.75, '礼物', '2024-12-30', '2024-07-01 03:59:59'),
            (6, NULL, 50000, 0.05, 9, 'Écru', NULL, NULL),
            (7, 1, 2, 5.55, 4.1, '5% off! a{backslash}b', '2024-06-02', '2024-06-02 12:00:00'),
            (8, 3, NULL, 7.00, 6.5, 'Zed', '2021-01-03', '2021-01-03 04:59:59')""",
    )
    if server.scheme == "trino":  # it has no keys, and takes no plain text for a date
        statements = (re.sub(r" PRIMARY KEY| UNIQUE|,\s+FOREIGN KEY .*\(id\)", "", sql) for sql in statements)
        statements = (re.sub(r"'(\d+-\d+-\d+)', '(.{19})'", r"DATE '\1', TIMESTAMP '\2 UTC'", s) for s in statements)
    return server.database(*statements)
