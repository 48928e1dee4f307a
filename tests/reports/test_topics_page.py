import re
from itertools import combinations
from math import dist

import pytest

import jidhr
from jidhr import Cluster, Document, sample
from jidhr.clustering.results import as_results
from jidhr.errors import InputError
from jidhr.reports.timeline import find_dates
from jidhr.reports.topic_map import topic_map
from jidhr.reports.topics import topics_page


def dated(*cells, column="when"):
    return [Document("نص", fields={"views": 2000, column: cell}) for cell in cells]


def one_topic(size, label="نص"):
    return [Cluster(label, [label], list(range(size)), 1.0)]


def test_circles_keep_their_proportions_inside_the_map_and_do_not_overlap():
    documents = list(sample.documents())
    found = jidhr.topics(documents, 12)
    circles, width, height = topic_map(as_results(documents), found)
    areas = [
        circle.radius**2 / len(each.members) for circle, each in zip(circles, found, strict=True)
    ]
    assert max(areas) < 1.02 * min(areas)
    assert all(r <= x <= width - r and r <= y <= height - r for x, y, r, _ in circles)
    assert all(dist(a[:2], b[:2]) >= a.radius + b.radius for a, b in combinations(circles, 2))


@pytest.mark.parametrize("language", ["en", "ar"])
def test_a_users_text_stays_text_and_nothing_is_loaded(language):
    attack = "<script>alert(1)</script>"
    documents = [Document(attack, title=attack, url="javascript:alert(1)"), Document("\ud800")]
    page = topics_page(documents, one_topic(2, attack), title=attack, language=language)
    assert "<script" not in page
    assert set(re.findall(r'(?:href|src)="(.)', page)) == {"#"}
    assert page.encode().count(b"&lt;script&gt;") > 3


def test_no_topics_is_said():
    assert "No topics were found" in topics_page([""], [])


@pytest.mark.parametrize(
    ("cells", "unit", "names", "sizes"),
    [
        (["2024-03-01", "2024-03-03T10:00", None, "2024-03-03"], "day", "2024-03-01", [1, 0, 2]),
        (["1/1/2024", "15/3/2024"], "week", "2024-01-01", [1, *[0] * 9, 1]),
        (["2020-11", "2021-01"], "month", "2020-11", [1, 0, 1]),
        (["2024-03-01", "2024-03-02"] * 100 + ["1970-01-01"], "day", "2024-03-01", [100, 100]),
    ],
)
def test_dates_are_found_and_counted_by_a_fitting_period(cells, unit, names, sizes):
    timeline = find_dates(dated(*cells))
    assert (timeline.column, timeline.unit, timeline.names[0]) == ("when", unit, names)
    assert timeline.sizes(list(range(len(cells)))) == sizes


def test_a_number_is_a_year_only_under_such_a_name():
    assert find_dates(dated(2019, 2021)) is None
    assert find_dates(dated(2019, 2021, column="السنة")).names == ["2019", "2020", "2021"]


def test_ambiguous_dates_are_explained_and_refused_only_if_asked_for():
    documents = dated("1/2/2024", "3/4/2024")
    assert "ambiguous" in topics_page(documents, one_topic(2))
    with pytest.raises(InputError, match="ambiguous"):
        topics_page(documents, one_topic(2), date="when")
