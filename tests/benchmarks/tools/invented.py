"""Seeded, invented tables for the tool benchmarks. `cafes` and `parcels` are for tuning; the other two are not."""

import csv
import math
import random
from datetime import date, timedelta

TODAY = date(2025, 12, 31)


def _days(chance, count):
    """Three years that grow busier and have a summer peak."""
    days = [date(2023, 1, 1) + timedelta(n) for n in range(1096)]
    weights = [1 + n / 1500 + 0.3 * math.sin((n - 90) / 58.1) for n in range(1096)]
    return sorted(chance.choices(days, weights, k=count))


def cafes(chance):
    shops = [("Harbour", "Norwick", 40), ("Station", "Norwick", 18), ("Market", "Eldham", 32), ("Campus", "Tolby", 55)]
    prices = {"Latte": 4.2, "Espresso": 2.6, "Mocha": 4.8, "Tea": 2.2, "Cocoa": 3.5}
    rows = []
    for number, day in enumerate(_days(chance, 5000)):
        shop = chance.choices(range(4), [5, 3, 4, 2])[0]
        drink = chance.choices(list(prices), [1 + (n + 2 * shop) % 5 for n in range(5)])[0]
        cups, discount = chance.randint(1, 9), chance.choice([0, 0, 5, 10, 15])
        wait, warmth = round(abs(chance.gauss(2 + cups / 2 + shop, 1.5)), 1), round(chance.gauss(14, 7), 1)
        revenue = f"${cups * prices[drink] * (1 - discount / 100):.2f}"
        complained = "yes" if chance.random() < wait / 30 else "no"
        payment = chance.choice(["Card", "Card", "Cash", "Voucher"])
        rows.append(
            (f"S{number}", day, shops[shop][0], drink, payment, cups, revenue, discount, wait, warmth, complained)
        )
    header = "Sale,Date,Shop,Drink,Payment,Cups,Revenue,Discount,Wait minutes,Temperature,Complained"
    return {"sales": (header, rows), "shops": ("Shop,City,Seats", shops)}


def parcels(chance):
    cities, carriers, rows = ["杭州", "成都", "武汉", "西安", "青岛"], ["飞鸿", "远航", "速达"], []
    for number, day in enumerate(_days(chance, 4000)):
        city = chance.choices(range(5), [6, 4, 3, 2, 1])[0]
        carrier = chance.choices(carriers, [1 + (n + city) % 3 for n in range(3)])[0]
        weight, distance = round(chance.lognormvariate(1, 0.6), 1), chance.randint(20, 1800)
        fee = round(6 + 2 * weight + distance / 100 + chance.gauss(0, 1), 2)
        late = "是" if chance.random() < distance / 5000 else "否"
        rows.append((f"Y{number}", day, cities[city], carrier, weight, distance, fee, late))
    return {"运单": ("运单号,日期,城市,承运商,重量,距离,运费,是否延误", rows)}


def repairs(chance):
    staff = [("Imogen", "Bench", 9), ("Rafael", "Bench", 3), ("Priya", "Field", 6), ("Anders", "Field", 12)]
    staff += [("Mei", "Depot", 2)]
    devices, rows = ["Laptop", "Phone", "Tablet", "Printer", "Console", "Camera"], []
    for number, day in enumerate(_days(chance, 4500)):
        who = chance.choices(range(5), [3, 6, 4, 2, 5])[0]
        device = chance.choices(devices, [1 + (n + who) % 6 for n in range(6)])[0]
        hours, parts = round(chance.lognormvariate(0.5 + who / 10, 0.5), 1), round(chance.lognormvariate(3, 0.7), 2)
        price = f"€{30 + 45 * hours + 1.2 * parts + chance.gauss(0, 5):.2f}"
        rating = round(max(1, min(10, chance.gauss(9 - hours / 2, 1))), 1)
        returned = "yes" if chance.random() < 0.05 + hours / 25 else "no"
        priority = chance.choice(["Urgent", "Standard", "Standard"])
        rows.append((f"T{number}", day, staff[who][0], device, priority, hours, f"€{parts}", price, rating, returned))
    header = "Ticket,Opened,Technician,Device,Priority,Labour hours,Parts cost,Price,Rating,Returned"
    return {"repairs": (header, rows), "technicians": ("Technician,Team,Years of experience", staff)}


def lodgings(chance):
    rooms, channels, rows = {"大床房": 320, "双床房": 360, "套房": 680, "阁楼": 260}, ["官网", "电话", "旅行社"], []
    for number, day in enumerate(_days(chance, 3500)):
        channel = chance.choices(range(3), [5, 2, 3])[0]
        room = chance.choices(list(rooms), [1 + (n + channel) % 4 for n in range(4)])[0]
        nights, guests, score = chance.randint(1, 7), chance.randint(1, 5), round(chance.uniform(3, 5), 1)
        cancelled = "是" if chance.random() < nights / 30 else "否"
        fee = round(nights * rooms[room] * chance.uniform(0.8, 1.2), 2)
        rows.append((f"D{number}", day, room, channels[channel], nights, guests, fee, score, cancelled))
    return {"订单": ("订单号,入住日期,房型,渠道,天数,人数,房费,评分,是否取消", rows)}


def write(name, folder):
    """The folder of CSV files for one of the four."""
    (folder / name).mkdir(parents=True, exist_ok=True)
    for table, (header, rows) in globals()[name](random.Random(name)).items():
        with (folder / name / f"{table}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header.split(","), *rows])
    return folder / name
