import re
import sys

import pytest
from selectolax.lexbor import LexborHTMLParser

from jidhr import Document, sample
from jidhr.classification import evaluate_classifier
from jidhr.errors import MissingExtraError
from jidhr.reports.classifier import classifier_report
from jidhr.reports.plots import require_plots

MARKUP = r"<script>alert(1)</script> $\x$"


def test_report_is_self_contained_and_keeps_users_text_as_text():
    documents = [
        Document(f"<img src=x> \ud800 {d.text}", d.label.replace("صحة", MARKUP))
        for d in sample.documents()
    ]
    evaluation = evaluate_classifier(documents, stemmers=[str.strip], selects=[5, 20])
    html = classifier_report(evaluation)
    page = LexborHTMLParser(html.encode())
    assert not page.css("script, link") and not re.search("https?:", html)
    assert [image.attrs["src"][:15] for image in page.css("img")] == ["data:image/png;"] * 5
    assert MARKUP in page.css_first(".matrix").text()
    assert (
        sum(int(cell.text()) for cell in page.css(".matrix td"))
        == evaluation.best.metrics.macro.texts
    )
    assert page.css_first("td.text").text().startswith("<img src=x>")


def test_many_classes_get_a_list_instead_of_a_matrix():
    documents = [Document(d.text, f"c{i // 4}") for i, d in enumerate(sample.documents())]
    html = classifier_report(evaluate_classifier(documents, stemmers=[str.strip]))
    assert "Commonest confusions" in html and "Confusion matrix" not in html


def test_missing_matplotlib_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(MissingExtraError, match=r"\[plots\]"):
        require_plots()
