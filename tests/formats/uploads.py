"""Files in memory, for the tests of the readers."""

import io

import xlsxwriter

from jidhr import read

TEXTS = [
    "فاز الفريق بالمباراة النهائية بعد هدفين",
    "ارتفعت أسعار النفط في الأسواق العالمية",
    "افتتحت الوزارة مستشفى جديدا في المدينة",
    "انخفض سعر الدولار أمام العملات الأخرى",
    "سجل المهاجم هدفا في الدقيقة الأخيرة",
]


def upload(content, name=None):
    stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
    stream.name = name
    return stream


def documents(content, name="a.csv", **options):
    return list(read(upload(content, name), **options))


def texts(content, name="a.csv", **options):
    return [document.text for document in documents(content, name, **options)]


def workbook(edit=None, **sheets):
    """Return a workbook with the rows of each sheet. `edit` gets the book and its last sheet."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        if edit:
            edit(book, sheet)
    return stream.getvalue()
