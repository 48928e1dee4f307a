from selectolax.lexbor import LexborHTMLParser

from jidhr import Cluster, Result
from jidhr.reports.clusters import clusters_page

RESULTS = [
    Result(url="https://example.org/a?b=1&c=2", title="نادي الهلال", snippet="فاز"),
    Result(url="javascript:alert(1)", title="<b>عريض</b>", snippet="<script>1</script>\ud800"),
    Result(snippet="وحيد"),
]
CLUSTERS = [Cluster("<i>نادي</i>", ["<i>نادي</i>"], [0, 1], 2, [Cluster("فاز", ["فاز"], [0], 1)])]


def test_each_branch_leads_to_its_results():
    page = LexborHTMLParser(clusters_page(RESULTS, CLUSTERS, "الهلال"))
    sizes = {
        link.css_first("bdi").text(): len(page.css(f"{link.attributes['href']} article"))
        for link in page.css("nav a")
    }
    assert sizes == {"<i>نادي</i>": 2, "فاز": 1, "نتائج أخرى": 1}


def test_text_stays_text_and_only_web_addresses_are_links():
    page = LexborHTMLParser(clusters_page(RESULTS, CLUSTERS, "<script>2</script>"))
    assert page.css("script, b, i, link, img") == []
    assert {link.attributes["href"] for link in page.css("article a")} == {RESULTS[0].url}


def test_no_results_is_said():
    assert "لا توجد نتائج" in clusters_page([], [])
