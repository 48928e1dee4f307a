"""Counts the false alarms and the misses of the check for garbled text.

    python benchmarks/garbled.py DATA_FOLDER

Every text of the public data sets is checked in blocks of 500, and samples of them as files of five
rows and of one. Samples of the classification sets are then garbled in each way.
"""

import argparse
import json
import random
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

from jidhr.errors import InputError
from jidhr.formats import read_lines
from jidhr.formats.garbled import check_texts
from jidhr.formats.table import batches

# Model-written.
PERSIAN = """دولت اعلام کرد که قیمت بنزین در سال آینده افزایش نخواهد یافت
من دیروز با دوستانم به سینما رفتم و فیلم خوبی دیدیم
چرا به من نگفتی که فردا امتحان داریم؟
تیم ملی فوتبال ایران با دو گل ژاپن را شکست داد
این گوشی خیلی گرونه ولی دوربینش واقعا عالیه
بنی‌آدم اعضای یکدیگرند که در آفرینش ز یک گوهرند
پژوهشگران دانشگاه شیراز روش تازه‌ای برای تصفیهٔ آب یافته‌اند
سفارشم هنوز نرسیده و پشتیبانی هم جواب نمی‌ده
نرخ تورم در ماه گذشته به ۴۰ درصد رسید
الا یا ایها الساقی ادر کاسا و ناولها
خانه‌ی ما نزدیک ایستگاه مترو است
وای چقدر خوشگل شده بود نمی‌تونستم چشم ازش بردارم
بارش برف جاده‌های کوهستانی شمال کشور را مسدود کرد
لطفا رمز عبور خود را دوباره وارد کنید
مجلس لایحه بودجه را پس از سه هفته بررسی تصویب کرد
غذا سرد بود و گارسون هم برخورد خوبی نداشت
کودکان در حیاط مدرسه بازی می‌کردند
آیا می‌توانم این کالا را پس بدهم؟
نویسنده در این رمان از زندگی روستاییان می‌گوید
امشب زود بخواب که صبح باید راه بیفتیم""".splitlines()


def misread(written: str, read: str) -> Callable[[str], str]:
    return lambda text: text.encode(written, "replace").decode(read, "replace")


ACCIDENTS = {
    "UTF-8 read as Windows-1252": misread("utf-8", "cp1252"),
    "UTF-8 read as Windows-1256": misread("utf-8", "cp1256"),
    "Windows-1256 read as 1252": misread("cp1256", "cp1252"),
    "ISO 8859-6 read as Windows-1256": misread("iso-8859-6", "cp1256"),
    "reversed": lambda text: text[::-1],
    "question marks": misread("ascii", "ascii"),
}


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [value.get(key) for key in ("text", "snippet", "query", "results")]
    if isinstance(value, list):
        for item in value:
            yield from texts_in(item)
    elif value:
        yield value


def is_refused(texts: list[str]) -> bool:
    try:
        check_texts(texts, "the sample")
    except InputError:
        return True
    return False


def report(name: str, *groups: list[list[str]]) -> None:
    counts = (f"{sum(map(is_refused, files)):,} of {len(files):,}" for files in groups)
    print(f"| {name} | {' | '.join(counts)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public data sets")
    chance = random.Random(1)
    blocks, fives, ones, prose = [], [], [], []
    for path in sorted(parser.parse_args().data.glob("*/*")):
        if path.suffix == ".md":
            continue
        lines = filter(None, read_lines(path))
        texts = list(texts_in(list(map(json.loads, lines) if "jsonl" in path.name else lines)))
        starts = chance.sample(range(len(texts) - 4), min(len(texts) - 4, 1000))
        blocks += batches(texts)
        fives += [texts[start : start + 5] for start in starts[:200]]
        ones += [[texts[start]] for start in starts]
        prose += fives[-50:] if path.parent.name == "classify" else []

    print("| refused | files of one row | of five rows | blocks of 500 |\n|---|--:|--:|--:|")
    report("sound text", ones, fives, blocks)
    report("Persian", [[line] for line in PERSIAN], list(map(list, combinations(PERSIAN[::2], 5))))
    for name, garble in ACCIDENTS.items():
        files = [[garble(text[:2000]) for text in texts] for texts in prose]
        report(name, [texts[:1] for texts in files], files)


if __name__ == "__main__":
    main()
