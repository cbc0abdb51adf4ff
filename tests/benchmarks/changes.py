"""How often a request to change data gives the change that was meant. The cases are model-labelled.

python tests/benchmarks/changes.py [--model smollm2-1.7b]
"""

import argparse
import json
import tempfile

from tallyroom.engine import Workspace

VISITS = "Visit ID,Date,Patient,Clinic,Status,Fee,Discount,Email,Insured\n" + "".join(
    f"{100 + n},2024-{n % 12 + 1:02}-{n % 27 + 1:02},{patient},{clinic},{status},"
    f"${fee}.00,{n % 3 * 5}%,{email},{'YN'[n % 2]}\n"
    for n, patient, clinic, status, fee, email in (
        (
            n,
            ("Ann Lee", "Bo Chen", "Cy Diaz", "Test Patient", "Di Evans")[n % 5],
            ("Hillside", "Riverside", "Rvrside", "Road to Health", "", "Old Town", "Hillside")[n % 7],
            ("Paid", "Open", "Cancelled", "")[n % 4],
            n * 10,
            f"p{n}@example.org" * bool(n % 6),
        )
        for n in range(40)
    )
)
STOCK = "编号,商品,仓库,数量,单价,入库日期,备注\n" + "".join(
    f"{n + 1},{('钢笔', '笔记本', '订书机', '测试品')[n % 4]},{('华东', '华南', '华动', '', '华北')[n % 5]},"
    f"{n * 3 - 6},{n + 2}.5,2024-{n % 12 + 1:02}-15,{'待检' * (n % 3 == 0)}\n"
    for n in range(30)
)
# The column, its new value and the conditions; "" where nothing may be proposed.
CASES = {
    "rename the clinic Rvrside to Riverside": "Clinic=Riverside | Clinic in Rvrside",
    "Replace Rvrside with Riverside": "Clinic=Riverside | Clinic in Rvrside",
    "change rvrside to Riverside everywhere": "Clinic=Riverside | Clinic in Rvrside",
    "Please rename Road to Health to Back to Work.": "Clinic=Back to Work | Clinic in Road to Health",
    "rename Old Town to Centre for Care": "Clinic=Centre for Care | Clinic in Old Town",
    "merge Rvrside and Old Town into Riverside": "Clinic=Riverside | Clinic in Rvrside,Old Town",
    "fill blank clinics with Unknown": "Clinic=Unknown | Clinic blank",
    "Fill in the missing values in Status with 'Open'": "Status=Open | Status blank",
    "fill Email with none@example.org": "Email=none@example.org | Email blank",
    "set status to Open where status is blank": "Status=Open | Status blank",
    "set the fee to 99.95 for visit 104": "Fee=99.95 | Visit ID in 104",
    "Mark visit 101 as Paid": "Status=Paid | Visit ID in 101",
    "set discount to 15% where clinic is Hillside and fee > $200": "Discount=0.15 | Clinic in Hillside; Fee > 200",
    "Change Ann Lee's clinic to Hillside": "Clinic=Hillside | Patient in Ann Lee",
    "For Bo Chen, change the status from Open to Paid": "Status=Paid | Patient in Bo Chen; Status in Open",
    "update the date of visit 110 to 3 March 2024": "Date=2024-03-03 | Visit ID in 110",
    "clear the email of Cy Diaz": "Email=None | Patient in Cy Diaz",
    "change Insured from N to No": "Insured=No | Insured in N",
    "delete the cancelled visits": "=None | Status in Cancelled",
    "Can you delete all rows where the patient is Test Patient?": "=None | Patient in Test Patient",
    "remove rows with no email": "=None | Email blank",
    "delete visits before March 2024": "=None | Date < 2024-03-01",
    "delete rows where fee is between 50 and 100": "=None | Fee >= 50; Fee <= 100",
    "delete rows where status is not Paid": "=None | Status not in Paid",
    "delete visits 101, 102 and 105": "=None | Visit ID in 101,102,105",
    "delete the rows whose patient contains test": "=None | Patient contains test",
    "delete rows where fee is zero": "=None | Fee in 0",
    "把华动改为华东": "仓库=华东 | 仓库 in 华动",
    "请将仓库中的“华动”替换成“华东”。": "仓库=华东 | 仓库 in 华动",
    "把钢笔的单价改成12.8元": "单价=12.8 | 商品 in 钢笔",
    "把空白的仓库填为未知": "仓库=未知 | 仓库 blank",
    "用“无”填充备注的空值": "备注=无 | 备注 blank",
    "删除商品是测试品的记录": "=None | 商品 in 测试品",
    "把数量小于0的行删掉": "=None | 数量 < 0",
    "删除数量为负数的行": "=None | 数量 < 0",
    "删除2024年3月之前入库日期的记录": "=None | 入库日期 < 2024-03-01",
    "将编号为7的数量设为100": "数量=100 | 编号 in 7",
    "清空华南的备注": "备注=None | 仓库 in 华南",
    "删除仓库不是华东的记录": "=None | 仓库 not in 华东",
    "delete the visits in Atlantis": "",
    "delete duplicate rows": "",
    "delete the most expensive visit": "",
    "delete rows where clinic is Hillside or fee is over 100": "",
    "set the fee to double": "",
    "delete the Email column": "",
    "rename the column Fee to Charge": "",
    "删除西北仓库的记录": "",
}


def proposed(answer):
    if not answer.change:
        return ""
    change = json.loads(answer.change)
    tests = (f"{each['column']} {each['test']} {','.join(each['values'])}".strip() for each in change["conditions"])
    return f"{change['column']}={change['value']} | {'; '.join(tests)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="smollm2-1.7b")
    with tempfile.TemporaryDirectory() as folder, Workspace(folder, model=parser.parse_args().model) as workspace:
        workspace.add_text("visits", VISITS)
        workspace.add_text("库存", STOCK)
        right = wrong = 0
        for request, expected in CASES.items():
            answer = workspace.ask(request, route="change")
            got = proposed(answer)
            right, wrong = right + (got == expected), wrong + (got not in ("", expected))
            if got != expected:
                print(f"{request}\n  expected {expected!r}, got {got or answer.text + answer.details!r}")
        print(f"{right} of {len(CASES)} right; {wrong} proposed a change that was not meant")


if __name__ == "__main__":
    main()
