"""The currencies, multipliers and units that may stand beside a number or in a heading."""

import re
from collections.abc import Iterable

CURRENCY_NAMES = {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yuan or yen", "元": "yuan", "₹": "rupees"}
_CODES = (
    "US$ A$ AU$ C$ CA$ HK$ NT$ NZ$ S$ R$ $ € £ ¥ ₹ ₩ ₽ ₺ ₪ ₫ ₱ ฿ 元 円 "
    "USD EUR GBP JPY CNY RMB CHF CAD AUD NZD HKD TWD SGD "
    "INR KRW SEK NOK DKK PLN CZK HUF BRL MXN ZAR RUB TRY AED Fr. kr kr. zł Kč Rs Rs. "
    "美元 欧元 英镑 日元 港元 港币 人民币 块"
)
_SAME_CURRENCY = {"USD": "$", "US$": "$", "美元": "$", "EUR": "€", "欧元": "€", "GBP": "£", "英镑": "£", "INR": "₹"}
_SAME_CURRENCY |= dict.fromkeys(("CNY", "RMB", "人民币", "块"), "元")
CURRENCIES = {code.lower(): _SAME_CURRENCY.get(code, code) for code in _CODES.split()}

POWERS = {"千": 3, "万": 4, "萬": 4, "百万": 6, "千万": 7, "亿": 8, "億": 8, "万亿": 12, "k": 3}
POWERS |= {"thousand": 3, "million": 6, "mn": 6, "mio": 6, "mio.": 6, "billion": 9, "bn": 9, "trillion": 12}
MONEY_POWERS = POWERS | {"m": 6, "b": 9}
"""Without a currency, 5m is five metres."""

_MEASURES = (
    "kg g mg µg t lb lbs oz km m cm mm µm nm mi ft in yd m² m2 km² km2 m³ m3 ㎡ ha acres sqft L l ml mL gal "
    "ms sec min mins h hr hrs hours days weeks months years yrs °C °F ℃ ° degC degF W kW MW GW Wh kWh MWh GWh V mAh Hz "
    "kHz MHz GHz KB kB MB GB TB km/h kph mph m/s mpg rpm hp cc kcal Pa hPa kPa bar psi ppm dB pcs pc units pts points "
    "tonnes tons miles metres meters litres liters mg/L mmHg bpm "
    "个 個 件 台 人 次 天 岁 歲 吨 噸 斤 克 千克 公斤 米 厘米 毫米 公里 千米 "
    "平方米 平米 亩 升 毫升 箱 套 只 张 份 户 家 辆 小时 分钟 秒 度 分 人次"
)
MEASURES = {unit: unit for unit in _MEASURES.split()}
MEASURES |= {unit.upper(): unit for unit in ("kg", "km", "ml", "cm", "pcs", "kWh", "lbs")} | {"Kg": "kg", "Km": "km"}
MEASURES |= {"day": "days", "hour": "hours", "week": "weeks", "month": "months", "year": "years", "unit": "units"}
MEASURES |= {"lb": "lbs", "hr": "hrs", "mins": "min", "pc": "pcs", "mile": "miles", "point": "points", "l": "L"}

_BRACKETED = re.compile(r"[(\[（【]([^()\[\]（）【】]{1,20})[)\]）】]\s*$")
_COUNTS = {"no.", "no", "number", "count", "n", "#", "s", "unit", "units", "000s", "'000", "thousands", "millions"}


def is_money(unit: str) -> bool:
    return unit in CURRENCIES.values()


def unit_named_by(text: str) -> str:
    """The unit that a cell of a units row, or the brackets of a heading, names. Empty if it names none."""
    text = text.strip("()[]（）【】 ").removeprefix("in ")
    if text in ("%", "％", "percent", "per cent"):
        # Not "%", which promises fractions: under such a heading 57 means 57%.
        return "percent"
    if text.lower() in CURRENCIES:
        return CURRENCIES[text.lower()]
    if text in MEASURES:
        return MEASURES[text]
    scaled = re.fullmatch(r"(?:[千万亿]|百万)(.+)|(.+?) ?(?:'?000s?|k|m|bn|millions?|thousands?)|(.+)/.+", text)
    return text if scaled and unit_named_by(next(filter(None, scaled.groups()))) else ""


def looks_like_a_unit(text: str) -> bool:
    return bool(unit_named_by(text) or _BRACKETED.fullmatch(text) or text.lower() in _COUNTS)


def unit_in_heading(name: str) -> str:
    bracketed = _BRACKETED.search(name)
    return unit_named_by(bracketed[1]) if bracketed else ""


def unit_in_title(cells: Iterable[str]) -> str:
    """From a title such as "单位：万元" or "Sales ($ millions)". Empty unless the titles name just one unit."""
    found = set()
    for cell in cells:
        stated = re.search(
            r"(?:单位|單位|\bunits?|\bcurrency) ?[:：] ?([^\s)）]+(?: \w+)?)[)）]?$", cell, re.IGNORECASE
        )
        found.add(unit_named_by(stated[1]) if stated else unit_in_heading(cell))
    found.discard("")
    return found.pop() if len(found) == 1 else ""
