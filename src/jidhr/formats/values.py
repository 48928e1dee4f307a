"""Reads numbers and dates, however a spreadsheet spelled them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from functools import partial
from numbers import Integral, Real
from typing import Any, NamedTuple

from jidhr.errors import InputError

_LONGEST = 80
_SPELLINGS = {
    **{
        ord(digit): str(value)
        for zero in "٠۰"
        for value in range(10)
        for digit in chr(ord(zero) + value)
    },
    **str.maketrans("أإآةى−–٪،", "اااهي--%,"),
    **dict.fromkeys([0x061C, 0x0640, 0x200B, 0x200E, 0x200F, 0xFEFF]),
    **dict.fromkeys([*range(0x064B, 0x0653), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]),
}

_CURRENCY = (
    r"(?:[$€£¥]|[رد]\.\w\.?|ج\.م\.?|ل\.[لس]\.?|(?:ريال|دينار|درهم|جنيه|ليره|دولار|يورو)ا?"
    r"|usd|eur|gbp|sar|aed|egp|kwd|qar|bhd|omr|jod|iqd|lbp|mad|dzd|tnd)"
)
_NUMBER = re.compile(
    rf"(?P<before>[-+(]?)(?:{_CURRENCY} ?(?P<within>-?))?"
    r"(?P<digits>[.٫]?[0-9](?:[0-9.,٫٬' ]*[0-9])?)(?P<exponent>e[-+]?[0-9]{1,3})?"
    rf" ?(?:(?P<percent>%)|{_CURRENCY})?(?P<after>[-)]?)"
)
_WITH_POINT = re.compile(r"([0-9]*|[1-9][0-9]{0,2}(?:[,٬' ][0-9]{3})+)(?:[.٫]([0-9]+))?")
_WITH_COMMA = re.compile(r"([0-9]*|[1-9][0-9]{0,2}(?:[.٬' ][0-9]{3})+)(?:[,٫]([0-9]+))?")

# Egypt and the Gulf, the Levant, the Maghreb, English and French.
_MONTH_NAMES = (
    "يناير|كانون الثاني|كانون ثاني|جانفي|january|jan|janvier",
    "فبراير|شباط|فيفري|february|feb|février",
    "مارس|اذار|march|mar|mars",
    "ابريل|نيسان|افريل|april|apr|avril",
    "مايو|ايار|ماي|may|mai",
    "يونيو|يونيه|حزيران|جوان|june|jun|juin",
    "يوليو|يوليه|يوليوز|تموز|جويليه|july|jul|juillet",
    "اغسطس|اب|غشت|اوت|august|aug|août",
    "سبتمبر|ايلول|شتنبر|september|sep|sept|septembre",
    "اكتوبر|تشرين الاول|تشرين اول|october|oct|octobre",
    "نوفمبر|تشرين الثاني|تشرين ثاني|نونبر|november|nov|novembre",
    "ديسمبر|كانون الاول|كانون اول|دجنبر|december|dec|décembre",
)
_MONTHS = {name: at for at, names in enumerate(_MONTH_NAMES, 1) for name in names.split("|")}
_ANY_MONTH = "|".join(sorted(_MONTHS, key=len, reverse=True))
# The press gives two names at once: يناير/كانون الثاني.
_MONTH = rf"(?P<name>{_ANY_MONTH})(?: ?[/(] ?(?:{_ANY_MONTH})\)?)?"
_HIJRI_NAMES = (
    "محرم,صفر,ربيع (?:ال)?اول,ربيع (?:ال)?(?:ثاني|اخر),جمادي (?:ال)?اولي?,"
    "جمادي (?:ال)?(?:ثانيه?|اخره?),رجب,شعبان,رمضان,شوال,ذ[وي] القعده,ذ[وي] الحجه"
).split(",")
_HIJRI_MONTH = re.compile(f"(?:^| )(?:{'|'.join(f'({name})' for name in _HIJRI_NAMES)}),? ")
_HIJRI_MARK = re.compile(r"(?<=[0-9]) ?(?:ه|هجري|هجريه|ah)\.?$")
_WEEKDAY = re.compile(
    r"^(?:ال(?:سبت|احد|اثنين|ثلاثاء|اربعاء|خميس|جمعه)|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\W+"
)
_TIME = re.compile(
    r"(?:^|t|,? (?:- |at |الساعه )?)"
    r"(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2})(?:[.,](?P<part>[0-9]+))?)?"
    r"(?: ?(?P<half>am|pm|صباحا|مساء|ص|م)\b)?"
    r"(?: ?(?P<utc>z|utc|gmt))?(?: ?(?P<sign>[-+])(?P<hours>[0-9]{2}):?(?P<minutes>[0-9]{2})?)?"
    r"(?= |$)"
)
_YEAR, _DAY = "(?P<year>[0-9]{4})", "(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_SHORT_YEAR, _BREAK, _GAP = "(?P<year>[0-9]{4}|[0-9]{2})", r" ?[-/.\\] ?", "[-/ ,.]+"
_SHAPES = [
    re.compile(f"{shape}(?: ?م)?")
    for shape in (
        f"{_YEAR}{_BREAK}(?P<month>[0-9]{{1,2}}){_BREAK}{_DAY}",
        f"(?P<first>[0-9]{{1,2}}){_BREAK}(?P<second>[0-9]{{1,2}}){_BREAK}{_SHORT_YEAR}",
        f"{_DAY}{_GAP}{_MONTH}{_GAP}{_SHORT_YEAR}",
        f"{_MONTH}{_GAP}(?:{_DAY}{_GAP})?{_YEAR}",
        f"{_YEAR}{_GAP}{_MONTH}(?:{_GAP}{_DAY})?",
        f"{_YEAR}[-/](?P<month>[0-9]{{1,2}})",
        f"(?P<month>[0-9]{{1,2}})[-/]{_YEAR}",
        _YEAR,
    )
]
_FIRST_SHORT_YEAR = 30  # Excel reads 29 as 2029, and 30 as 1930.


class Period(NamedTuple):
    """The time that a date covers, such as a year or a day: from `start` until before `end`."""

    start: datetime
    end: datetime


def read_number(value: Any, *, decimal_comma: bool = False) -> int | float | None:
    """Return the number that a cell spells, or None.

    Digits may be Arabic, and there may be separators, a currency or a per cent sign. 1,500 and
    1.500 could each mean two things: the point is the decimal mark, unless `decimal_comma`.
    """
    if isinstance(value, Integral):
        return None if isinstance(value, bool) else int(value)
    if isinstance(value, Real | Decimal):
        return float(value) if math.isfinite(value) else None
    found = _NUMBER.fullmatch(_plain(value))
    if not found or (found["before"] == "(") != (found["after"] == ")"):
        return None
    likelier, other = (_WITH_COMMA, _WITH_POINT) if decimal_comma else (_WITH_POINT, _WITH_COMMA)
    parts = likelier.fullmatch(found["digits"]) or other.fullmatch(found["digits"])
    if not parts:
        return None
    sign = "-" if {found["before"], found["within"], found["after"]} & {"-", "("} else ""
    whole = re.sub("[^0-9]", "", parts[1])
    if not (parts[2] or found["exponent"] or found["percent"]):
        return int(sign + whole)
    number = Decimal(f"{sign}{whole}.{parts[2] or 0}{found['exponent'] or ''}")
    return read_number(number / 100 if found["percent"] else number)


def read_numbers(cells: Sequence[Any]) -> list[int | float | None]:
    """Read a column's numbers. Cells such as 3,5 show that its decimal mark is the comma."""
    found = (_NUMBER.fullmatch(_plain(cell)) for cell in cells if "," in str(cell))
    decimal_comma = any(
        _WITH_COMMA.fullmatch(each["digits"]) and not _WITH_POINT.fullmatch(each["digits"])
        for each in found
        if each
    )
    return [read_number(cell, decimal_comma=decimal_comma) for cell in cells]


def read_dates(cells: Sequence[Any], column: str) -> list[Period | None]:
    """Read a column's dates. Cells such as 15/1/2020 show whether its days or months come first.

    If none does, or they disagree, a cell that could spell two dates is an error.
    """
    readings = list(map(date_readings, cells))
    shows_day_first = any(day and not month for day, month in readings)
    shows_month_first = any(month and not day for day, month in readings)
    if shows_day_first != shows_month_first:
        return [pair[shows_month_first] for pair in readings]
    for cell, (day, month) in zip(cells, readings, strict=True):
        if day and month and day != month:
            raise InputError(
                f"The dates in '{column}' are ambiguous: {cell} could be {day.start.date()} or "
                f"{month.start.date()}. Save them with the year first.",
                code="ambiguous_dates",
                column=column,
                value=str(cell),
            )
    return [day or month for day, month in readings]


def read_date(value: Any) -> Period | None:
    """Return the period that a cell spells, or None. Raise an error if it could spell two."""
    day_first, month_first = date_readings(value)
    if day_first and month_first and day_first != month_first:
        first, second = day_first.start.date(), month_first.start.date()
        raise InputError(
            f"The date {value} is ambiguous: write {first} or {second}.",
            code="ambiguous_date",
            value=str(value),
            first=str(first),
            second=str(second),
        )
    return day_first or month_first


def date_readings(value: Any) -> tuple[Period | None, Period | None]:
    """Read a cell as a date with the day before the month, and with the month before the day.

    The two differ only for a date in figures that ends with its year.
    """
    is_year = isinstance(value, float) and value.is_integer()
    text = _plain(str(int(value)) if is_year else _as_text(value))
    text = _WEEKDAY.sub("", text)
    if time := _TIME.search(text):
        text = (text[: time.start()] + text[time.end() :]).strip()
    text, marks = _HIJRI_MARK.subn("", text)
    if hijri_month := _HIJRI_MONTH.search(text):
        day, year = text[: hijri_month.start()], text[hijri_month.end() :]
        text = f"{year}/{hijri_month.lastindex}/{day}".rstrip("/")
    period_of = partial(_period, time=time, is_hijri=bool(marks or hijri_month))
    for shape in _SHAPES:
        if found := shape.fullmatch(text):
            parts = found.groupdict()
            if first := parts.get("first"):
                year, second = parts["year"], parts["second"]
                day_first = period_of(year, second, first)
                return day_first, day_first if marks else period_of(year, first, second)
            month = _MONTHS.get(parts.get("name", ""), parts.get("month"))
            period = period_of(parts["year"], month, parts.get("day"))
            return period, period
    return None, None


def _as_text(value: Any) -> Any:
    is_numpy_date = type(value).__name__ == "datetime64"
    return str(value) if is_numpy_date or isinstance(value, date | Integral) else value


def _plain(value: Any) -> str:
    if not isinstance(value, str) or len(value) > _LONGEST:
        return ""
    if not value.isascii():
        value = unicodedata.normalize("NFKC", value).translate(_SPELLINGS)
    return " ".join(value.lower().split())


def _period(
    year: str, month: int | str | None, day: str | None, time: re.Match[str] | None, is_hijri: bool
) -> Period | None:
    years, midnight = int(year), _hijri_midnight if is_hijri else datetime
    if len(year) == 2:
        years += 1400 if is_hijri else 2000 if years < _FIRST_SHORT_YEAR else 1900
    try:
        start = midnight(years, int(month or 1), int(day or 1))
        if time:
            return _moment(start, time) if day else None
        if day:
            return Period(start, start + timedelta(days=1))
        more_years, months = divmod(int(month or 12), 12)
        return Period(start, midnight(years + more_years, months + 1, 1))
    except (ValueError, OverflowError):  # There is no such day or hour.
        return None


def _hijri_midnight(year: int, month: int, day: int) -> datetime:
    """Convert by the Umm al-Qura calendar, which runs from 1343 to 1500."""
    from hijridate import Hijri

    return datetime(*Hijri(year, month, day).to_gregorian().datetuple())


def _moment(day: datetime, time: re.Match[str]) -> Period:
    hour, zone = int(time["hour"]), None
    if time["half"] and hour <= 12:
        hour = hour % 12 + 12 * (time["half"] in ("pm", "م", "مساء"))
    if time["utc"] or time["sign"]:
        ahead = timedelta(hours=int(time["hours"] or 0), minutes=int(time["minutes"] or 0))
        zone = timezone(-ahead if time["sign"] == "-" else ahead)
    start = day.replace(
        hour=hour,
        minute=int(time["minute"]),
        second=int(time["second"] or 0),
        microsecond=int((time["part"] or "")[:6].ljust(6, "0")),
        tzinfo=zone,
    )
    length = 1e-6 if time["part"] else 1 if time["second"] else 60
    return Period(start, start + timedelta(seconds=length))
