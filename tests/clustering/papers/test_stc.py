from jidhr import cluster

EXAMPLE = ["القط أكل الجبن", "الفأر أكل الجبن أيضا", "القط أكل الفأر أيضا"]


def stc(results, query="", **settings):
    found = cluster(results, query, algorithm="stc", **settings)
    return [(each.label, each.members, each.score) for each in found]


def test_the_papers_example_joins_into_one_cluster():
    (joined,) = cluster(EXAMPLE, algorithm="stc", stop_words=False)
    assert (joined.members, joined.score) == ([0, 1, 2], 8)
    assert joined.phrases == ["أكل الجبن", "القط أكل", "أكل"]


def test_one_word_ranks_last_by_size_and_is_kept():
    assert stc(EXAMPLE, overlap=0.7) == [
        ("أكل الجبن", [0, 1], 4),
        ("القط أكل", [0, 2], 4),
        ("أكل", [0, 1, 2], 0),
        ("الفأر", [1, 2], 0),
    ]


def test_top_keeps_the_best_base_clusters():
    assert [label for label, *_ in stc(EXAMPLE, top=2)] == ["أكل الجبن", "القط أكل"]


def test_the_overlap_must_hold_for_both_and_may_be_exact():
    tails = "ألف باء جيم دال هاء سين".split()
    results = [f"سوق النفط. {'برميل' if at < 3 else ''}. {tail}" for at, tail in enumerate(tails)]
    assert [label for label, *_ in stc(results[:5])] == ["سوق النفط"]  # 3 of 5
    assert [label for label, *_ in stc(results)] == ["سوق النفط", "برميل"]  # 3 of 6


def test_a_long_phrase_scores_a_constant():
    phrase = "افتتح وزير النقل صباح الأحد جسرا جديدا يربط ضفتي النهر"
    results = [f"{phrase} وسط احتفال شعبي كبير", f"{phrase} ويخفف ازدحام شوارع العاصمة"]
    assert stc(results, top=1) == [(phrase, [0, 1], 2 * 7)]


def test_latin_words_and_stop_words_are_skipped_but_shown():
    results = ["ارتفع الطلب على النفط أمس", "تراجع الطلب على النفط اليوم", "oil a", "oil b"]
    assert stc(results) == [("الطلب على النفط", [0, 1], 4)]


def test_no_phrase_crosses_a_sentences_end():
    results = ["وصل الوزير. النفط يرتفع", "غادر الوزير. النفط يهبط"]
    assert [score for *_, score in stc(results)] == [0]


def test_a_stemmer_acts_before_the_tree_and_the_label_is_still_a_word():
    results = ["الكتاب مفيد", "المكتبة مغلقة"]
    assert stc(results) == []
    ((label, members, _),) = stc(results, stemmer="root")
    assert (label, members) == ("الكتاب", [0, 1])


def test_a_label_loses_its_attached_particle():
    results = ["زار المدينة وبالمتحف الوطني توقف", "احتفال كبير وبالمتحف الوطني معرض"]
    assert stc(results)[0][0] == "المتحف الوطني"
    assert stc(["يوم للغة العربية", "معجم للغة العربية"])[0][0] == "اللغة العربية"
