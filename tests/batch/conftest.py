import pytest

from jidhr import Classifier, sample
from jidhr.formats import write_table


@pytest.fixture(scope="package")
def classifier():
    documents = sample.documents()
    return Classifier().fit([d.text for d in documents], [d.label for d in documents])


@pytest.fixture
def write_articles():
    """Write the sample `copies` times over, each row with an id of its own."""

    def write(path, copies=1):
        texts = [document.text for document in sample.documents()] * copies
        rows = [{"id": f"{path.stem}-{n}", "text": text} for n, text in enumerate(texts)]
        write_table(path, ["id", "text"], rows)
        return path

    return write
