from jidhr import read
from jidhr.classification import suspects


def planted(labels, every):
    names = sorted(set(labels))
    wrong = {
        i: names[(names.index(labels[i]) + 1 + i % 7 % (len(names) - 1)) % len(names)]
        for i in range(0, len(labels), every)
    }
    return [wrong.get(i, label) for i, label in enumerate(labels)], set(wrong)


def test_planted_mistakes_come_first_with_their_true_labels(articles):
    texts, labels = articles[:2]
    changed, places = planted(labels, 40)
    found = suspects(texts, changed)
    assert {each.index for each in found[:4]} == places
    assert all(
        (each.label, each.suggested) == (changed[each.index], labels[each.index])
        for each in found[:4]
    )
    shares = [each.probability for each in found]
    assert shares == sorted(shares, reverse=True) and shares[0] > 0.8


def test_too_few_texts_to_judge_give_none():
    assert suspects(["فاز الفريق", "سعر النفط"], ["a", "b"]) == []


def test_accuracy_floor(data_folder):
    documents = list(read(data_folder / "classify/ant_cnn_bbc.train.jsonl.gz"))
    changed, places = planted([document.label for document in documents], 20)
    found = suspects([document.text for document in documents], changed)[: len(places)]
    assert sum(each.index in places for each in found) / len(places) > 0.75
