"""Runs the manual's Python examples, and checks its links.

A comment beside or below a statement promises a value if it starts like one. It is a literal, or
the value's repr with `...` for any part. A remark may follow it after a colon or a semicolon.
"""

import ast
import doctest
import re
from contextlib import suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
STARTS_LIKE_A_VALUE = re.compile(r"""['"(\[{<\d\u0600-\u06ff]|-\d|[\w.]+\(|(None|True|False)\b""")


def comment_on(lines, statement):
    """Return the comment beside a statement, or else the lines of comment right below it."""
    last_line = lines[statement.end_lineno - 1].encode()  # ast counts columns in bytes.
    beside = last_line[statement.end_col_offset :].decode().partition("# ")[2]
    below = re.match(r"(# .*\n)*", "\n".join([*lines[statement.end_lineno :], ""]))[0]
    return beside or " ".join(line[1:].strip() for line in below.splitlines())


def is_kept(promise, value):
    plain = value.tolist() if hasattr(value, "tolist") else value
    for end in re.finditer(r"[:;] |$", promise):
        written = promise[: end.start()]
        with suppress(SyntaxError, ValueError):
            if ast.literal_eval(written) == plain:
                return True
        shown = (repr(value), repr(plain))
        if any(doctest.OutputChecker().check_output(written, s, doctest.ELLIPSIS) for s in shown):
            return True
    return False


def run_example(block, names):
    for statement in ast.parse(block).body:
        comment = comment_on(block.splitlines(), statement)
        source = ast.unparse(statement)
        value = (eval if isinstance(statement, ast.Expr) else exec)(source, names)
        if STARTS_LIKE_A_VALUE.match(comment):
            if isinstance(statement, ast.Assign):
                value = eval(ast.unparse(statement.targets[0]), names)
            assert is_kept(comment, value), f"{source} gives {value!r}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_give_what_they_say(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.S | re.M):
        run_example(block, names)


@pytest.mark.parametrize(
    ("example", "kept"),
    [
        ("'عين  # 1'  # 'عين  # 1'", True),
        ("{'a': 1}  # {'a': 1}: a remark; and more", True),
        ("range(1, 99)  # range(1, ...)", True),
        ("[1, 2]\n# [1,\n#  2]", True),
        ("n = 2  # any number will do", True),
        ("n = 2  # 3", False),
        ("[1, 2]  # [1, 2", False),
        ("[1]  # [], unless it fails", False),
        ("range(3)  # range(0, 4)", False),
        ("'نهر'  # عين", False),
    ],
)
def test_a_promise_is_never_skipped(example, kept):
    if kept:
        run_example(example, {})
    else:
        with pytest.raises(AssertionError):
            run_example(example, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
