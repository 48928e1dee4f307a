from formats.uploads import TEXTS, upload, workbook

from jidhr.formats import preview

ROWS = [["id", "العنوان", "النص", "القسم"], *([n, "رأس", t, "عام"] for n, t in enumerate(TEXTS))]


def test_a_preview_shows_the_choices_and_the_first_rows():
    found = preview(upload(workbook(notes=[["ملاحظة"]], news=[["تقرير"], *ROWS])), rows=2)
    assert (found.sheets, found.sheet, found.header) == (["notes", "news"], "news", 2)
    assert (found.text, found.title, found.label, found.id) == (["النص"], "العنوان", "القسم", "id")
    assert found.rows == [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:3]]
    assert found.problem is None


def test_each_choice_can_be_changed():
    content = workbook(news=ROWS)
    found = preview(upload(content), text="العنوان", title=False, label="id", id=False)
    assert (found.text, found.title, found.label, found.id) == (["العنوان"], None, "id", None)
    found = preview(upload(content), header=0)
    assert (found.columns, found.text, len(found.rows)) == (list("ABCD"), ["C"], 6)


def test_a_doubt_comes_with_the_best_guess():
    found = preview(upload(workbook(first=ROWS, second=ROWS)))
    assert (found.problem.code, found.sheet, found.text) == ("several_sheets", "first", ["النص"])
    found = preview(upload("\n".join(text[::-1] for text in TEXTS), "a.txt"))
    assert (found.problem.code, len(found.rows)) == ("garbled_reversed", 5)
