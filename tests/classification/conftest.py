import pytest

from jidhr import Classifier, sample


@pytest.fixture(scope="session")
def articles():
    """The sample's texts and labels: two thirds to train on, then a third to test on."""
    documents = sorted(sample.documents(), key=lambda document: document.label)
    parts = [d for i, d in enumerate(documents) if i % 3], documents[::3]
    return [[getattr(d, name) for d in part] for part in parts for name in ("text", "label")]


@pytest.fixture(scope="session")
def default(articles):
    return Classifier().fit(*articles[:2])


@pytest.fixture(scope="session")
def paper(articles):
    return Classifier(stemmer="origin", select=200, learner="c45").fit(*articles[:2])
