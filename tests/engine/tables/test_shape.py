import pytest

from tallyroom.models.job import Job

HEADER, BODY = "Region,Units,Sales\n", "North,3,100\nSouth,4,250\nEast,5,75\n"
ROWS = [("North", 3, 100), ("South", 4, 250), ("East", 5, 75)]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + BODY,
        "Sales report,,\n,,\n" + HEADER + BODY,
        "Sales report\nin the first quarter, by region\n\n" + HEADER + BODY,
        "Exported:,2024-01-31\nBy:,Accounts\nRows:,3\n" + HEADER + BODY,
        "Account,12345\nPeriod,January\n\n" + HEADER + BODY,
        "Report,Sales\n" + HEADER + BODY,
        "# made by a script, version 2\n" + HEADER + BODY,
        HEADER + "\n" + BODY.replace("\n", "\n\n"),
        HEADER + "North,3,100\n,,\n   \nSouth,4,250\nEast,5,75\n,,\n,,",
        HEADER + BODY + "Total,12,425\n",
        HEADER + BODY + ",12,425\n",
        HEADER + BODY + "------,-----,-----\nTotal,12,425\n======,=====,=====\n",
        HEADER + BODY.replace("South", "-,-,-\nSouth"),
        HEADER + BODY + ",,0\n,0,0.00\n,,#DIV/0!\nTotal,12,425\n",
        HEADER + BODY + "Whole country,12,425\n",
        HEADER + "All regions total,12,425\n" + BODY,
        HEADER + BODY + "\n合计,12,425\nAverage,4,141.67\n\nSource: ledger\n* provisional\n",
        HEADER + BODY + "Figures for the last week of the quarter are still provisional.,,\n",
        HEADER + "North,3,100\nSouth,4,250\nSubtotal,7,350\nEast,5,75\nSubtotal,5,75\nGrand total,12,425\n",
        HEADER + "North,3,100\n" + HEADER + "South,4,250\n\n" + HEADER + "East,5,75\n",
        ",Results,\n" + HEADER + BODY,
        HEADER + ",pcs,EUR\n" + BODY,
        ",Region,,Units,Sales,\n,North,,3,100,\n,South,,4,250,\n,East,,5,75,\n",
        "sep=;\n" + (HEADER + BODY).replace(",", ";"),
        "```csv\n" + HEADER + BODY + "```\n",
        "| Region | Units | Sales |\n|---|---|---|\n| North | 3 | 100 |\n| South | 4 | 250 |\n| East | 5 | 75 |\n",
        (HEADER + BODY).replace("\n", "\r"),
    ],
)
def test_the_table_is_found_whatever_surrounds_it(read, text):
    imported = read(text)
    assert len(imported.source.tables) == 1
    assert imported.names == ["Region", "Units", "Sales"]
    assert imported.rows == ROWS


def test_rows_that_are_left_out_are_told_of_and_can_be_looked_at(read):
    imported = read("Report,,\n\n" + HEADER + BODY + "Total,12,425\nSource: ledger\n")
    assert [(row.row, row.reason, row.cells[0]) for row in imported.preview.set_aside] == [
        (1, "title", "Report"),
        (7, "total", "Total"),
        (8, "note", "Source: ledger"),
    ]
    assert "Skipped 1 title row." in imported.notes
    assert "Set aside 1 total row (row 7), confirmed by adding up." in imported.notes


@pytest.mark.parametrize(
    "text",
    [
        "Film,Year,Takings\nAlien,1979,100\nTotal Recall,1990,261\nHeat,1995,187\n",
        "Firm,Staff\nAcme,10\nBolt,20\nTotal Energies,900\n",
        "Name,Score\nAnn,1\nBo,2\nCy,3\n",
        "Name,Score\nAnn,10\nBo,20\nCy,\n",
        "Name,Score,Age\nAnn,,\nBo,20,30\nCy,25,31\n",
        "Name,Score\nAnn,absent\nBo,20\nCy,25\n",
        "Name,Score,Age\nAnn,absent,absent\nBo,20,30\nCy,25,31\n",
        "Name,A,B,C\nAnn,5,absent,ill\nBo,20,30,1\nCy,25,31,9\n",
        "Name,Score,Age\nAnn,0,0\nBo,20,30\nCy,25,31\n",
        "Name,Score,Age\n,5,7\n,21,30\n,0,0\n",
        "Eclipse,Minutes\nPartial,5\nTotal,7\nAnnular,6\n",
        "Name,City\nAnn,Oslo\nBo,\nCy,Rome\n",
        "Name\nSmith, Ann\nJones\nLee\n",
        "Amount\n1,200\n300\n2,500\n",
        "Year,Cost\n2021,2020\n2022,15\n2023,17\n",
        'Item,Size\nPipe,"5\nHose,6\nTap,7\n',
        "Team,1,2,3,Total\nOwls,7,0,3,10\nBats,0,7,7,14\nCats,3,3,0,6\n",
    ],
)
def test_data_is_not_mistaken_for_decoration(read, text):
    imported = read(text)
    assert imported.table.row_count == 3
    assert imported.names[0] == text.split("\n")[0].split(",")[0]


def test_subtotals_with_names_of_their_own_are_found_by_their_arithmetic(read):
    imported = read(
        "Item,A,B\nTea,11,21\nof which green,5,5\nMilk,12,22\nJuice,1,1\nDrinks,24,44\n"
        "Rye,30,7\nBun,31,8\nPie,2,2\nFood,63,17\nTotal spent,87,61\n"
    )
    assert imported.column("Item") == ["Tea", "of which green", "Milk", "Juice", "Rye", "Bun", "Pie"]


def test_many_subtotals_are_all_set_aside(read):
    groups = "".join(f"g{n},a,{n}\ng{n},b,7\ng{n} Total,,{n + 7}\n" for n in range(1, 41))
    imported = read(f"Group,Item,Amount\n{groups}Grand Total,,1100\n")
    assert (imported.table.row_count, sum(imported.column("Amount"))) == (80, 1100)


def test_a_total_may_head_its_group(read):
    imported = read("Year,Sex,Count\n2020,Total,22\n2020,M,10\n2020,F,12\n2021,Total,24\n2021,M,11\n2021,F,13\n")
    assert imported.column("Count") == [10, 12, 11, 13]


def test_a_unit_in_the_title_is_given_to_the_figures(read):
    imported = read("销售表,,\n单位：万元,,\n序号,地区,销售额\n1,华东,12\n2,华北,8\n")
    assert [column.unit for column in imported.table.columns] == ["", "", "万元"]


def test_a_header_that_leaves_out_the_row_names_stays_over_its_columns(read):
    assert read("a,b\nr1,1,2\nr2,3,9\n").column("b") == [2, 9]


def test_a_heading_beside_a_group_of_headings_names_its_column(read):
    imported = read("Name,Address,,\n,Street,City,Zip\nAnn,High St,Oslo,1234\nBo,Low St,Rome,5678\n")
    assert imported.names == ["Name", "Address / Street", "Address / City", "Address / Zip"]


def test_the_person_can_keep_a_row_that_was_set_aside(read, sources):
    imported = read(HEADER + BODY + "Total,12,425\n")
    assert imported.after(sources.set_keep_rows("data", True, Job())).rows == [*ROWS, ("Total", 12, 425)]


def test_headings_over_several_rows_are_joined(read):
    imported = read(",2023,,2024,\nShop,Units,Sales,Units,Sales\nA,1,10,2,20\nB,3,30,4,40\n")
    assert imported.names == ["Shop", "2023 / Units", "2023 / Sales", "2024 / Units", "2024 / Sales"]
    assert imported.rows[0] == ("A", 1, 10, 2, 20)


def test_a_units_row_gives_the_units(read):
    imported = read("Day,Rain,Heat\n,mm,°C\nMon,3,20\nTue,0,22\n")
    assert [(column.name, column.unit) for column in imported.table.columns] == [
        ("Day", ""),
        ("Rain", "mm"),
        ("Heat", "°C"),
    ]


@pytest.mark.parametrize(
    ("second", "names"),
    [
        ("地区,销量,金额", ["Region / 地区", "Units / 销量", "Sales / 金额"]),
        (",bushels,", ["Region", "Units / bushels", "Sales"]),
    ],
)
def test_a_second_row_of_names_is_part_of_the_header(read, second, names):
    imported = read(f"{HEADER}{second}\n{BODY}")
    assert (imported.names, imported.rows) == (names, ROWS)


def test_a_summary_under_a_line_at_the_foot_is_set_aside(read):
    imported = read(
        "单号,时间,金额,收支\nA1,2024-01-01,12.50,支出\nA2,2024-01-02,30.00,收入\n"
        "--------------------\n共2笔记录\n已收入:1笔,30.00元\n已支出:1笔,12.50元\n"
    )
    assert (imported.column("单号"), imported.table.column("时间").type) == (["A1", "A2"], "DATE")


def test_a_file_without_a_header_keeps_its_first_row(read):
    imported = read(BODY)
    assert (imported.names, imported.rows) == (["column_1", "column_2", "column_3"], ROWS)


def test_awkward_names_stay_as_the_file_spells_them(read):
    imported = read(
        '2024Q1,unit.price,order,销售额（元）,a,A,,rowid,v0,"x""y",<img src=x>\n'
        "7,2,3,4,5,6,7,8,9,10,11\n5,2,3,4,5,6,7,8,9,10,11\n"
    )
    assert imported.names == [
        "2024Q1",
        "unit.price",
        "order",
        "销售额（元）",
        "a",
        "A_2",
        "column_7",
        "rowid",
        "v0",
        'x"y',
        "<img src=x>",
    ]
    assert imported.rows[0] == (7, *range(2, 12))


def test_a_header_alone_is_an_empty_table(read):
    imported = read(HEADER)
    assert (imported.names, imported.rows) == (["Region", "Units", "Sales"], [])


@pytest.mark.parametrize(
    "text",
    [
        HEADER + BODY + "\nStaff\nName,Age\nAnn,30\nBo,41\n",
        "Region,Units,Sales,,Name,Age\nNorth,3,100,,Ann,30\nSouth,4,250,,Bo,41\nEast,5,75,,,\n",
    ],
)
def test_several_tables_on_one_sheet_are_told_apart(read, text):
    imported = read(text)
    assert imported.rows == ROWS
    assert imported.query('FROM "data_2"') == [("Ann", 30), ("Bo", 41)]


def test_headings_among_the_rows_become_a_column(read):
    imported = read("Item,Units,Sales\nFruit,,\nFig,1,10\nPear,2,20\nNuts,,\nPecan,7,35\n")
    assert imported.rows == [("Fig", 1, 10, "Fruit"), ("Pear", 2, 20, "Fruit"), ("Pecan", 7, 35, "Nuts")]


def test_a_label_written_once_fills_its_group(read):
    imported = read("Region,Quarter,Sales\nNorth,Q1,1\n,Q2,2\n,Q3,9\nSouth,Q1,4\n,Q2,5\n")
    assert imported.column("Region") == ["North"] * 3 + ["South"] * 2


def test_gaps_in_an_ordinary_column_stay_gaps(read):
    imported = read("Title,Name,Age\nDr,Ann,30\n,Bo,31\n,Cy,32\nProf,Di,33\n,Ed,34\n")
    assert imported.column("Title") == ["Dr", None, None, "Prof", None]


def test_years_across_the_top_also_give_a_long_view(read):
    imported = read("Country,2021,2022,2023,Total\nPeru,1,2,3,6\nChad,40,,60,100\n")
    assert imported.names == ["Country", "2021", "2022", "2023", "Total"]
    assert imported.query("SELECT year, sum(value) FROM data_long GROUP BY 1 ORDER BY 1") == [
        (2021, 41),
        (2022, 2),
        (2023, 63),
    ]
    assert [column.name for column in imported.source.tables[1].columns] == ["Country", "year", "value"]


def test_years_in_full_width_digits_give_a_long_view_too(read):
    imported = read("地区,２０２１,２０２２,２０２３\n华东,1,2,3\n华北,40,50,60\n")
    assert imported.query("SELECT sum(value) FROM data_long WHERE year = 2022") == [(52,)]


def test_five_hundred_columns_are_read(read):
    lines = [[f"m{n}" for n in range(500)], *([str(n * row) for n in range(500)] for row in (7, 2, 3))]
    imported = read("\n".join(map(",".join, lines)))
    assert imported.column("m499") == [3493, 998, 1497]


@pytest.mark.parametrize("dashes", [",,-", ",,/", ",,－", "-----,----,------"])
def test_a_row_of_dashes_under_the_header_is_not_counted(read, dashes):
    imported = read(f"Field,Crop,Crates\n{dashes}\nUpper,Pears,10\nLower,Plums,5\n")
    assert imported.rows == [("Upper", "Pears", 10), ("Lower", "Plums", 5)]
