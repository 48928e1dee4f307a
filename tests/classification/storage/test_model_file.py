import json
import lzma
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.naive_bayes import MultinomialNB

from jidhr import Classifier, Stemmer
from jidhr.classification import Model
from jidhr.classification.storage import arrays as model_file
from jidhr.errors import LimitError, StorageError

RELEASED = Path(__file__).with_name("released")
TEXTS = ["فاز الفريق بالمباراة ﷺ é أَ", "ارتفعت أسعار النفط"]


@pytest.fixture(scope="module", params=["svm", "c45"])
def saved(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model.jidhr"
    Classifier(learner=request.param).fit(TEXTS * 3, ["a", "b"] * 3).save(path)
    return path


@pytest.mark.parametrize("name", ["default", "paper"])
def test_a_saved_model_answers_as_before(name, request, articles, tmp_path):
    classifier, texts = request.getfixturevalue(name), articles[2]
    classifier.save(tmp_path / "نموذج.jidhr")
    loaded = Classifier.load(tmp_path / "نموذج.jidhr")
    np.testing.assert_array_equal(loaded.predict_proba(texts), classifier.predict_proba(texts))
    assert loaded.explain(texts[0]) == classifier.explain(texts[0])
    assert loaded.top_words() == classifier.top_words()
    assert loaded.get_params() == classifier.get_params()


@pytest.mark.parametrize("name", ["version_1_svm", "version_1_c45"])
def test_released_models_still_give_their_answers(name, tmp_path):
    """Never remake these files: users hold models like them."""
    expected = json.loads((RELEASED / "answers.json").read_text(encoding="utf-8"))
    found = released(name, tmp_path).predict_proba(expected["texts"])
    np.testing.assert_allclose(found, expected[name], atol=1e-5)


def test_predicting_needs_no_analyser_and_no_scikit_learn(saved):
    program = (
        "import sys; from jidhr.classification import Model;"
        f"print(Model.load(sys.argv[1]).classify([{TEXTS[1]!a}])[0].label,"
        "{'sklearn', 'jidhr.morphology', 'jidhr.stemmers', 'jidhr.vectors'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, saved]).strip() == b"b set()"


@pytest.mark.parametrize(
    ("settings", "part"),
    [({"stemmer": str.strip}, "stemmer"), ({"learner": MultinomialNB()}, "learner")],
)
def test_own_code_cannot_be_saved(settings, part, tmp_path):
    classifier = Classifier(**settings).fit(TEXTS, ["a", "b"])
    with pytest.raises(StorageError, match=f"{part} of your own"):
        classifier.save(tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_foreign_cut_and_damaged_files(saved, tmp_path):
    content = saved.read_bytes()
    flipped = content[:-100] + bytes([content[-100] ^ 1]) + content[-99:]
    foreign = safetensors.numpy.save({"weights": np.zeros(3)})
    relabelled = content.replace(rb"\"a\", \"b\"", rb"\"a\", \"c\"")
    for wrong in (
        b"",
        b"text,label\n",
        pickle.dumps({}),
        foreign,
        content[:200],
        content[:-1],
        flipped,
        relabelled,
    ):
        (tmp_path / "wrong").write_bytes(wrong)
        with pytest.raises(StorageError, match="not a jidhr model, or is damaged"):
            Model.load(tmp_path / "wrong")
    for absent in (tmp_path / "absent", tmp_path):
        with pytest.raises(StorageError, match="no model file"):
            Model.load(absent)


def test_a_later_version_asks_for_an_upgrade(saved, tmp_path):
    about, arrays = model_file.unpack(saved)
    (tmp_path / "later").write_bytes(model_file.pack(about | {"version": 3}, arrays))
    with pytest.raises(StorageError, match="upgrade"):
        Model.load(tmp_path / "later")


def test_size_limit(saved, monkeypatch, tmp_path):
    model = Model.load(saved)
    monkeypatch.setattr(model_file, "LARGEST_FILE", 1000)
    for action in (lambda: Model.load(saved), lambda: model.save(tmp_path / "model")):
        with pytest.raises(LimitError, match="limit for a model"):
            action()


def test_a_full_disk_leaves_the_old_model(saved, default, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(StorageError, match="No space"):
        default.save(saved)
    assert saved.read_bytes() == before and list(saved.parent.iterdir()) == [saved]


@settings(max_examples=60)
@given(data=st.data())
def test_wrong_parts_with_a_right_checksum_are_refused_or_harmless(saved, data):
    about, arrays = model_file.unpack(saved)
    name = data.draw(st.sampled_from(sorted([*arrays, *about])))
    if name in about:
        about[name] = data.draw(st.sampled_from([None, -1, 1e300, "x", [], [1], [[1], [2]], {}]))
    elif (change := data.draw(st.integers(0, 5))) < 3:
        arrays[name] = [arrays[name][:-1], arrays[name][None], arrays[name].astype(float)][change]
    else:
        flat = arrays[name].reshape(-1)
        place = data.draw(st.sampled_from([0, -1, 1, ord("ف"), 0x20001])) % len(flat)
        values = [-1, 0, 1, 10, 2**31 - 1, 13 << 24, 14 << 24 | 0x20000, 14 << 24 | 0xFFFFF]
        flat[place] = np.array(data.draw(st.sampled_from(values))).astype(flat.dtype)
    changed = saved.with_name("changed")
    changed.write_bytes(model_file.pack(about, arrays))
    with suppress(StorageError):
        model = Model.load(changed)
        np.testing.assert_allclose(model.probabilities([*TEXTS, "\0\1"]).sum(axis=1), 1)
        model.explain(TEXTS[0])
    changed.unlink()


def released(name, folder):
    (folder / name).write_bytes(lzma.decompress((RELEASED / f"{name}.jidhr.xz").read_bytes()))
    return Classifier.load(folder / name)


def test_a_model_of_format_1_keeps_its_token_rules_even_when_saved_again(tmp_path):
    expected = json.loads((RELEASED / "token_answers.json").read_text(encoding="utf-8"))
    old, texts = released("version_1_tokens", tmp_path), expected["texts"]
    old.save(tmp_path / "again")
    for classifier in (old, Classifier.load(tmp_path / "again")):
        found = classifier.predict_proba(texts)
        np.testing.assert_allclose(found, expected["version_1_tokens"], rtol=1e-6)
        assert classifier.predict(texts).tolist() == expected["labels"]
        assert [[e.text for e in classifier.explain(t)] for t in texts] == expected["evidence"]


@pytest.mark.parametrize("name", ["version_2_default", "version_2_several", "version_2_terms"])
def test_models_of_format_2_still_give_their_answers(name, tmp_path):
    expected = json.loads((RELEASED / "answers_2.json").read_text(encoding="utf-8"))
    classifier = released(name, tmp_path)
    found = classifier.predict_proba(expected["texts"])
    np.testing.assert_allclose(found, expected[name]["probabilities"], atol=1e-5)
    assert list(classifier.predict(expected["texts"])) == expected[name]["labels"]


@pytest.mark.parametrize(
    "stemmer",
    [
        Stemmer("bigram", roots=["فرق", "سعر"], k=0.5, stop_words=["فاز"]),
        Stemmer("root", words={"زقزوقية": "فرق", "النفط": None}, stop_words=False),
    ],
)
def test_a_stemmers_settings_are_saved(stemmer, tmp_path):
    Classifier(stemmer).fit(TEXTS, ["a", "b"]).save(tmp_path / "model")
    loaded = Classifier.load(tmp_path / "model")
    for name in ("method", "roots", "k", "stop_words", "words"):
        assert getattr(loaded.stemmer, name) == getattr(stemmer, name)
    assert not stemmer.words or loaded.classify(["زقزوقية"])[0].label == "a"
    refitted = clone(loaded).fit(TEXTS, ["a", "b"])
    np.testing.assert_array_equal(refitted.predict_proba(TEXTS), loaded.predict_proba(TEXTS))
