"""Runs the manual's Python examples, and checks its links."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def promised(lines, statement):
    """Return the value in the comment beside or below a statement, in a list, if there is one."""
    beside = lines[statement.end_lineno - 1].partition("  # ")[2]
    below = lines[statement.end_lineno] if statement.end_lineno < len(lines) else ""
    try:
        return [ast.literal_eval(beside or below.removeprefix("# ") * below.startswith("# "))]
    except (SyntaxError, ValueError):
        return []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_give_what_they_say(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.S | re.M):
        for statement in ast.parse(block).body:
            if not isinstance(statement, ast.Expr):
                exec(ast.unparse(statement), names)
                continue
            value = eval(ast.unparse(statement), names)
            for expected in promised(block.splitlines(), statement):
                assert getattr(value, "tolist", lambda value=value: value)() == expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
