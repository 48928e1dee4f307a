from selectolax.lexbor import LexborHTMLParser

from jidhr.reports.roots import roots_page
from jidhr.stemmers.evaluation import evaluate_roots


def test_the_page_has_scores_plots_and_mistakes_with_the_users_text_as_text():
    gold = {"والدان": "ولد", "<script>": "كتب"}
    page = LexborHTMLParser(roots_page(evaluate_roots(gold, ["khoja", "origin"])))
    assert [cell.text() for cell in page.css("tr.best td")][:2] == ["origin", "50.0"]
    assert [picture.attributes["alt"] for picture in page.css("img")] == ["Accuracy", "Speed"]
    mistakes = [cell.text() for cell in page.css_first("details").css("td")]
    assert mistakes[:5] == ["والدان", "ولد", "دون", "1", "<script>"]
    assert not page.css("script")
