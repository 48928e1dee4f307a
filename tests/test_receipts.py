from formats.uploads import documents

from jidhr.formats import count_unused, receipts


def test_one_line_says_what_was_read_and_what_was_not_used():
    with receipts() as seen:
        for name in ("a.csv", "b.csv", "a.csv"):  # A second pass over a file counts once.
            documents("تقرير\nid,النص\n1,كلام\n2,\n", name)
        documents("سطر\n\nآخر\n", "c.txt")
        count_unused("without a label", 3)
    assert seen.summary() == (
        "Read 4 rows from b.csv, a.csv (header in row 2, text 'النص', id 'id'); "
        "2 lines from c.txt. Of these: 3 without a label, 2 without text."
    )
