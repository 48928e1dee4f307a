import pytest

import jidhr

spacy = pytest.importorskip("spacy", reason="needs the spacy extra")


@pytest.fixture(scope="module")
def nlp():
    import jidhr.spacy  # noqa: F401, since a checkout that is not installed has no entry point

    pipeline = spacy.blank("ar")
    pipeline.add_pipe("jidhr")
    return pipeline


def test_tokens_get_what_tag_gives(nlp):
    text = "وكتبتْ المعلمةُ رسالتين، ثم قرأتهما."
    assert [
        (t.text, t._.root, t.lemma_, t._.vowelled, t.pos_, t.morph.to_dict(), t._.segments)
        for t in nlp(text)
    ] == [(word.text, *word[3:9]) for word in jidhr.tag(text)]


def test_tokens_that_spacy_cuts_otherwise(nlp):
    doc = nlp("  في_المدارس \n\n# 5km")
    assert [(token.pos_, token.lemma_) for token in doc[:2]] == [("SPACE", "  "), ("NOUN", "مدرسة")]
    assert all(token.pos_ and "".join(token._.segments) == token.text for token in doc)
    assert len(nlp("")) == 0


def test_a_saved_pipeline_and_its_documents_load(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    (doc,) = spacy.load(tmp_path).pipe(["الكتب الجديدة"])
    again = spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())
    assert [(token.lemma_, token._.root) for token in again] == [("كتاب", "كتب"), ("جديد", "جدد")]
