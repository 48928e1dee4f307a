from jidhr import cluster

TEACHING = [
    "تطوير التعليم الجامعي",
    "ميزانية التعليم الجامعي",
    "مستقبل تعليم الجامعات",
    "جودة تعليم الجامعات",
]


def groups(results, query="", algorithm="awsrc", **settings):
    found = cluster(results, query, algorithm=algorithm, **settings)
    return [(each.phrases[0], each.members) for each in found]


def test_clusters_whose_labels_have_the_same_roots_merge():
    assert len(groups(TEACHING, algorithm="stc")) == 2
    assert groups(TEACHING) == [("تعليم الجامعات", [0, 1, 2, 3])]


def test_the_stemmer_decides_what_merges():
    assert len(groups(TEACHING, stemmer="none")) == 2
    assert len(groups(TEACHING, stemmer=lambda word: word.removeprefix("ال")[:4])) == 1


def test_a_label_with_only_the_querys_roots_is_dropped():
    assert groups(TEACHING, "علم جمع") == []


def test_one_root_needs_three_results():
    results = ["سعر النفط", "أنابيب النفط", "حقول النفط"]
    assert groups(results[:2]) == []
    assert groups(results) == [("النفط", [0, 1, 2])]
