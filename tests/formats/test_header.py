import pytest
from formats.uploads import TEXTS, documents, texts, upload, workbook

from jidhr.errors import InputError
from jidhr.formats import preview

KINDS = ["تقرير", "خبر", "نص", "مقال", "رابط"]
NUMBERED = [[n, text, kind] for n, (text, kind) in enumerate(zip(TEXTS, KINDS, strict=True), 1)]
UNNUMBERED = [row[1:] for row in NUMBERED]
ABOVE = {
    "nothing": [],
    "title": [["تقرير الأخبار"]],
    "title that is a name": [["الخبر"], []],
    "title over the text": [["", "تقرير عن أخبار الأسبوع الماضي كلها"]],
    "long title": [["أخبار اليوم", "الطبعة الأولى من الجريدة اليومية"], []],
    "form": [["الموضوع:", "تقرير الأخبار", "الرقم:", 15], []],
    "form without a gap": [["الموضوع:", "تقرير عن أخبار الأسبوع الماضي", "الرقم:", 15]],
    "form without colons": [["الموضوع", "تقرير الأخبار", "الرقم", 15]],
    "form of words": [["القسم", "الإعلام", "العنوان", "الرياض"], []],
    "letterhead": [
        ["المملكة", "", "الرقم", 15],
        ["وزارة الإعلام", "", "التاريخ", "2024-01-02"],
        ["الموضوع", "رصد أخبار الأسبوع الماضي"],
        ["الوصف", "ما نشرته الصحف من أخبار"],
        [],
    ],
    "details of an export": [["Title", "News"], ["Description", "All"], ["Count", 5], []],
}


def as_csv(rows):
    width = max(map(len, rows))
    return "".join(",".join(map(str, row + [""] * (width - len(row)))) + "\n" for row in rows)


@pytest.fixture(params=["a.csv", "a.xlsx"])
def saved(request):
    """Turn rows into the arguments of `texts`."""
    is_csv = request.param == "a.csv"
    return lambda rows: (as_csv(rows) if is_csv else workbook(sheet=rows), request.param)


@pytest.mark.parametrize("above", ABOVE)
@pytest.mark.parametrize(
    "table",
    [
        [["م", "النص", "النوع"], *NUMBERED],
        [["م", "الخبر", "النوع"], *NUMBERED],
        [["", "text", "kind"], *NUMBERED],
        [["التعليق", "النوع"], *UNNUMBERED],
    ],
)
def test_what_stands_above_the_header_does_not_move_it(saved, above, table):
    assert texts(*saved(ABOVE[above] + table)) == TEXTS


@pytest.mark.parametrize("above", ABOVE)
def test_a_header_without_usual_names_is_found_by_its_place(saved, above):
    content, name = saved([*ABOVE[above], ["الرمز", "الكلام", "النوع"], *NUMBERED])
    with pytest.raises(InputError, match=r"'الرمز', 'الكلام', 'النوع'|unclear"):
        texts(content, name)
    assert texts(content, name, text="الكلام") == TEXTS


@pytest.mark.parametrize("position", range(5))
@pytest.mark.parametrize("cells", [["خبر", "رابط"], ["نص", "قسم"], ["text", "link"]])
@pytest.mark.parametrize("is_numbered", [True, False])
def test_cells_that_read_like_names_cost_no_row(saved, position, cells, is_numbered):
    rows = [[n, text, "تقرير", "صورة"] for n, text in enumerate(TEXTS)]
    rows[position][1:] = ["ممتاز", *cells]
    table = [row[not is_numbered :] for row in [["الرمز", "الكلام", "النوع", "الشكل"], *rows]]
    found = preview(upload(*saved(table)))
    assert (found.header, len(found.rows), found.text) == (1, 5, ["الكلام"])
    assert found.problem.code == "no_usual_column"


@pytest.mark.parametrize("position", range(6))
@pytest.mark.parametrize("note", ["مراجعة", "تعليق", "هذا الصف يحتاج إلى مراجعة"])
def test_a_note_in_the_margin_costs_no_row(saved, position, note):
    table = [["الرمز", "النص", "النوع"], *map(list, NUMBERED)]
    table[position] += ["", note]
    assert texts(*saved(table)) == TEXTS


def test_a_survey_has_questions_for_names(saved):
    question = "اذكر رأيك في الخدمة التي قدمت لك"
    rows = [["طابع زمني", question], *(["2024/01/02 10:00:00", text] for text in TEXTS)]
    found = preview(upload(*saved(rows)))
    assert (found.header, found.text) == (1, [question])
    assert texts(*saved([row[1:] for row in rows]), text=question) == TEXTS


def test_years_may_be_names(saved):
    assert texts(*saved([["النص", 2020, 2021], *([text, 1, 2] for text in TEXTS)])) == TEXTS


@pytest.mark.parametrize(
    "rows", [NUMBERED, NUMBERED[1:], [[t, "خبر"] for t in TEXTS], [[t] for t in TEXTS]]
)
def test_a_table_without_a_header_keeps_its_first_row(saved, rows):
    assert texts(*saved(rows)) == TEXTS[-len(rows) :]


def test_columns_without_a_header_go_by_their_letters(saved):
    rows = [[text, text.replace("ال", ""), kind, 1] for text, kind in UNNUMBERED]
    with pytest.raises(InputError, match=r"no header.*--text B"):
        texts(*saved(rows))
    found = documents(*saved(rows), text="A", label="C")
    assert [[each.text, each.label] for each in found] == UNNUMBERED


@pytest.mark.parametrize(
    "rows",
    [
        [["الكلام", "النوع"], ["خبر", "تقرير"], *UNNUMBERED[1:]],
        [*NUMBERED[:2], ["id", "text", "kind"], *NUMBERED[2:]],
    ],
)
def test_an_unclear_header_is_asked_for(saved, rows):
    with pytest.raises(InputError, match=r"unclear whether .* row 1 or row \d.*--header"):
        texts(*saved(rows))
    assert len(preview(upload(*saved(rows)), header=0).rows) == len(rows)


def test_the_header_can_be_given(saved):
    rows = [["text", "kind"], [], ["النص", "النوع"], *UNNUMBERED]
    assert texts(*saved(rows), header=3) == TEXTS
    with pytest.raises(InputError, match=r"Row 2 .* is empty"):
        texts(*saved(rows), header=2)
