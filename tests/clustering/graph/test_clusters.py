import pytest

from jidhr import cluster, sample, search


def groups(results, query):
    return {each.label: each.members for each in cluster(results, query)}


@pytest.mark.parametrize(
    ("query", "labels"),
    [
        ("عمان", {"سلطنة عمان", "العاصمة الأردنية عمان", "خليج عمان"}),
        ("الهلال", {"نادي الهلال", "الهلال الأحمر", "رؤية الهلال", "الهلال الخصيب"}),
        ("خلية", {"خلية النحل", "خلية الأزمة", "الخلايا الشمسية", "الخلايا الجذعية"}),
        ("ضغط", {"ضغط الدم", "الضغط الجوي", "الضغط العالي", "جماعات الضغط"}),
    ],
)
def test_the_samples_queries_come_out_as_their_senses(query, labels):
    assert set(groups(search(query), query)) == labels


def test_a_result_that_fits_nowhere_stays_out(hilal, senses):
    stray = "طريقة تحضير كعك محشو بالتمر والجوز والسمسم والقرفة في الفرن ليكون جاهزا أول الصباح"
    assert groups([*hilal, stray], "الهلال") == senses


def test_english_results_cluster_beside_arabic_ones(hilal, senses):
    english = [
        "The B-52 bomber flew its first mission in 1952",
        "Air Force to keep B-52 bombers for decades",
        "Inside the cockpit of a B-52 bomber",
        "Rubik's Cube solved in four seconds",
        "How a beginner can solve the Rubik's Cube",
        "Rubik's cube turns fifty",
    ]
    expected = senses | {"B-52 bomber": [12, 13, 14], "Rubik's Cube": [15, 16, 17]}
    assert groups(hilal + english, "الهلال") == expected


def test_large_clusters_have_sub_clusters_and_no_label_repeats():
    found = cluster(sample.documents())
    children = [child for each in found for child in each.children]
    labels = [each.label for each in found + children]
    assert len(children) > len(found)
    assert len(set(labels)) == len(labels)
    for each in found:
        below = [member for child in each.children for member in child.members]
        assert len(set(below)) == len(below)
        assert set(below) <= set(each.members)
    assert {len(each.phrases) for each in found + children} == {1, 2, 3}


def test_a_sense_that_is_most_of_the_list_is_one_cluster(hilal):
    words = sorted({word for each in sample.documents() for word in each.text.split()})
    club = [f"نادي الهلال، {' '.join(words[at::900])}" for at in range(30)]
    expected = {"الهلال الأحمر": [0, 1, 2, 3], "نادي الهلال": list(range(4, 34))}
    assert groups(hilal[4:8] + club, "الهلال") == expected
