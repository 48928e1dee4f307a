from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jidhr.errors import InputError
from jidhr.formats.values import date_readings, read_date, read_dates, read_number, read_numbers

SEEDED = settings(derandomize=True, max_examples=300, deadline=None)
ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")


@pytest.mark.parametrize(
    ("number", "cells"),
    [
        (1500, [1500, 1500.0, np.int16(1500), "١٥٠٠", "۱۵۰۰", "1,500", "1٬500", "1\xa0500"]),
        (1500, ["1.5E+3", "$1,500.00", "1.500,00", "١٬٥٠٠ ر.س.", "1500 ريال", "\u200f01500 "]),
        (3.5, ["3.5", "٣٫٥", "3,5", "350%", Decimal("3.5")]),
        (0.125, ["0,125", ".125", "١٢٫٥٪"]),
        (-7, ["-7", "−٧", "7-", "(7)", "-$7", "$-7"]),
        (1234567890123456789, ["1234567890123456789"]),
        (None, [None, True, "", "nan", float("inf"), "1e999", "1,2,3", "2020-01", "(7", "3 أيام"]),
    ],
)
def test_numbers(number, cells):
    assert [read_number(cell) for cell in cells] == [number] * len(cells)


@pytest.mark.parametrize(
    "cell",
    [
        *(date(2020, 1, 15), np.datetime64("2020-01-15"), "2020-01-15", "2020/1/15", "٢٠٢٠/٠١/١٥م"),
        *("15/1/2020", "1/15/20", "15.01.2020", "١٥\u200f/١\u200f/٢٠٢٠", "15-Jan-20"),
        *("الأربعاء، ١٥ يناير ٢٠٢٠", "15 كانون الثاني 2020", "15 يناير/كانون الثاني 2020"),
        *("15 جانفي 2020", "January 15th, 2020"),
        *("٢٠ جمادى الأولى ١٤٤١هـ", "20 جمادى الأول 1441", "1441/05/20 هـ", "20/5/1441هـ"),
    ],
)
def test_a_day(cell):
    assert read_date(cell) == (datetime(2020, 1, 15), datetime(2020, 1, 16))


@pytest.mark.parametrize(
    ("cell", "start", "end"),
    [
        (2020, datetime(2020, 1, 1), datetime(2021, 1, 1)),
        ("1441هـ", datetime(2019, 8, 31), datetime(2020, 8, 20)),
        ("رمضان 1441", datetime(2020, 4, 24), datetime(2020, 5, 24)),
        ("2020-12", datetime(2020, 12, 1), datetime(2021, 1, 1)),
        ("شباط ٢٠٢٠", datetime(2020, 2, 1), datetime(2020, 3, 1)),
        ("15/1/2020 3:30 م", datetime(2020, 1, 15, 15, 30), datetime(2020, 1, 15, 15, 31)),
        ("1/15/2020 12:05 AM", datetime(2020, 1, 15, 0, 5), datetime(2020, 1, 15, 0, 6)),
    ],
)
def test_a_date_covers_as_much_as_it_says(cell, start, end):
    assert read_date(cell) == (start, end)


@pytest.mark.parametrize(
    "cell",
    [
        "2018-10-10T23:19:24+03:00",
        "2018-10-10T20:19:24.000Z",
        "Wed Oct 10 20:19:24 +0000 2018",
        "Wed, 10 Oct 2018 20:19:24 GMT",
    ],
)
def test_time_zones(cell):
    assert read_date(cell).start == datetime(2018, 10, 10, 20, 19, 24, tzinfo=UTC)


def test_what_is_no_date():
    cells = [None, "", "أمس", "2020-02-30", "13/13/2020", "2020-01-01 25:00", 3.5, "10:30", True]
    assert [read_date(cell) for cell in cells] == [None] * len(cells)


def test_an_ambiguous_date_names_both_readings():
    with pytest.raises(InputError, match="ambiguous: write 2020-04-03 or 2020-03-04"):
        read_date("03/04/2020")
    assert read_date("4/4/2020").start == datetime(2020, 4, 4)


def test_a_column_settles_what_one_cell_cannot():
    assert read_dates(["3/4/2020", "13/4/2020"], "date")[0].start == datetime(2020, 4, 3)
    assert read_dates(["3/4/2020", "4/13/2020"], "date")[0].start == datetime(2020, 3, 4)
    for others in ([], ["13/4/2020", "4/13/2020"]):
        with pytest.raises(InputError, match="dates in 'date' are ambiguous"):
            read_dates(["3/4/2020", *others], "date")
    assert read_numbers(["1.500", "3,5"]) == [1500, 3.5]
    assert read_numbers(["1.500", "1,500"]) == [1.5, 1500]


@SEEDED
@given(st.datetimes(datetime(1000, 1, 1), datetime(9998, 1, 1)), st.booleans())
def test_any_moment_lies_in_the_period_that_spells_it(moment, in_arabic):
    for shape in ("%Y-%m-%dT%H:%M:%S.%f", "%d/%m/%Y %I:%M %p", "%d %b %Y", "%Y/%m", "%Y"):
        text = moment.strftime(shape)
        period, _ = date_readings(text.translate(ARABIC_DIGITS) if in_arabic else text)
        assert period.start <= moment < period.end <= period.start + timedelta(366)


@SEEDED
@given(
    st.lists(
        st.sampled_from(
            [
                *"-/.,:+ T٣²%(م",
                "0",
                "00",
                "12",
                "31",
                "99",
                "0000",
                "9999",
                "2020",
                "مايو",
                "صفر",
                "هـ",
                "1441",
                "e",
                "Z",
            ]
        ),
        max_size=14,
    )
)
def test_any_text_is_read_or_passed_over(pieces):
    for text in ("".join(pieces), "9999-12-31 " + "".join(pieces)):
        assert all(period.start < period.end for period in date_readings(text) if period)
        assert (number := read_number(text)) is None or abs(number) < float("inf")
