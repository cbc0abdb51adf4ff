"""Writes five invented office tables, and the cases of questions.txt on them (docs/accuracy.md).

    python tests/benchmarks/everyday/cases.py FOLDER

FOLDER gets tune.jsonl and unseen.jsonl, which take the questions in turn.
"""

import csv
import json
import random
import sys
from datetime import date, timedelta
from pathlib import Path

import duckdb


def tables(rng):
    """For each file, its headers, the names by which the right queries know them, and its rows."""
    pick = rng.choice

    def days(count):
        return sorted(date(2024, 1, 1) + timedelta(rng.randrange(731)) for _ in range(count))

    def money(low, high):
        return round(rng.uniform(low, high), 2)

    visits = [
        (
            f"V{1001 + number}",
            day,
            pick(("Northside", "Harbour", "Old Town")),
            pick(("Physio", "Check-up", "Vaccination", "X-ray", "Dental")),
            pick(("Self-pay", "Insurer", "Employer")),
            rng.randint(3, 90),
            rng.randint(0, 70),
            money(40, 260),
            money(15, 90),
            pick(("Yes", *["No"] * 8)),
        )
        for number, day in enumerate(days(1200))
    ]
    spending = [
        (
            date(year, month, 1),
            department,
            account,
            budget := rng.randrange(10, 200) * 100,
            money(0.7 * budget, 1.3 * budget),
        )
        for year in (2024, 2025)
        for month in range(1, 13)
        for department in ("Sales", "Finance", "Operations", "Research")
        for account in ("Salaries", "Travel", "Software", "Training")
    ]
    staff = [
        (
            f"Employee {number + 1}",
            pick(("Design", "Support", "Logistics", "Legal")),
            pick(("Leeds", "Bristol", "Glasgow")),
            pick(("Permanent", "Permanent", "Temporary")),
            24_000 + 137 * step,
            date(2010, 1, 1) + timedelta(rng.randrange(5800)),
            rng.randint(0, 19),
        )
        for number, step in enumerate(rng.sample(range(400), 90))
    ]
    hires = [
        (
            5001 + number,
            day,
            pick(("Eastgate", "Riverside", "Airport", "Depot")),
            pick(("Digger", "Scaffold", "Generator", "Ladder", "Mixer", "Drill")),
            f"Firm {rng.randint(1, 40)}",
            rng.randint(1, 21),
            money(20, 1900),
            pick(("Paid", "Paid", "Paid", "Unpaid", "Cancelled")),
        )
        for number, day in enumerate(days(1500))
    ]
    claims = [
        (
            f"B{3001 + number}",
            day,
            pick(("财务部", "研发部", "市场部", "行政部")),
            pick(("办公费", "差旅费", "招待费", "培训费")),
            pick(("甲公司", "乙公司", "丙公司", "丁公司", "戊公司")),
            money(50, 9000),
            rng.randint(1, 15),
            pick(("已支付", "已支付", "待审批", "已退回")),
        )
        for number, day in enumerate(days(1000))
    ]
    return {
        "visits": (
            "Visit no,Visit date,Clinic,Service,Payer,Patient age,Wait (min),Fee ($),Cost ($),No show",
            "id d clinic service payer age wait fee cost missed",
            visits,
        ),
        "spending": ("Month,Department,Account,Budget ($),Actual ($)", "d department account budget actual", spending),
        "staff": (
            "Name,Team,Office,Contract,Salary,Start date,Sick days",
            "name team office contract salary d sick",
            staff,
        ),
        "hires": (
            "Hire ID,Date,Branch,Equipment,Customer,Days,Amount,Status",
            "id d branch equipment customer n amount status",
            hires,
        ),
        "报销": (
            "单号,日期,部门,科目,供应商,金额（元）,审批天数,状态",
            "id d department account supplier amount n status",
            claims,
        ),
    }


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    names = {}
    for name, (headers, short, rows) in tables(random.Random(0)).items():
        names[name] = short.split()
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([headers.split(","), *rows])
    cases = []
    for line in Path(__file__).with_name("questions.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            name = line.strip("[]")
            path, short = str(folder / f"{name}.csv"), names[name]
            money = {column: "DECIMAL(18, 2)" for column in short if column in ("fee", "cost", "actual", "amount")}
            duckdb.read_csv(path, names=short, header=True, dtype=money).create_view("t")
        elif line and not line.startswith("#"):
            question, *queries = line.split(" | ")
            accept = [duckdb.sql(query).fetchall() for query in queries]
            wanted = {"accept": accept, "ordered": False} if queries else {"declines": True}
            cases.append({"id": len(cases), "data": [f"{name}.csv"], "question": question, **wanted})
    for part, chosen in (("tune", cases[::2]), ("unseen", cases[1::2])):
        lines = (json.dumps(case, ensure_ascii=False, default=str) + "\n" for case in chosen)
        (folder / f"{part}.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
