"""The workspace over HTTP: what it keeps, and who may change it."""

import io
import json
import shutil
import zipfile
from html import unescape
from pathlib import Path

import pytest

import jidhr
from jidhr.web import limits

RELEASED = Path(__file__).with_name("workspace_format_1.tar.xz")
TABLE = "رقم,النص\n1,فاز الفريق في المباراة\n1,ارتفعت أسعار النفط\n2,\n"


def upload(client, *files, **settings):
    parts = [("file", (name, content.encode())) for name, content in files]
    return client.post("/data/collections", files=parts, **settings)


def rows_of(reply, **settings):
    stream = io.BytesIO(reply.content)
    stream.name = reply.url.path
    return list(jidhr.read(stream, **settings))


@pytest.fixture
def own(start, tmp_path):
    return start(workspace=tmp_path / "workspace")


def test_nothing_is_written_until_something_is_saved(own, tmp_path):
    assert own.get("/data").status_code == 200
    assert not (tmp_path / "workspace").exists()


def test_a_collection_is_searched_and_filtered(furnished):
    asked = {"q": "عين", "source": "أرشيف", "where": "القسم=رياضة", "facets": "القسم"}
    answer = furnished.client.get("/api/search", params=asked).json()
    assert answer["facets"] == {"القسم": {"رياضة": answer["total"]}} and answer["total"] > 3
    assert furnished.client.get("/api/sources").json() == {"sources": ["sample", "أرشيف"]}


def test_topics_come_back_in_the_users_table(furnished, archive_file):
    client, path = furnished.client, furnished.collection
    rows = rows_of(client.get(f"{path}/topics.xlsx"), label="topic")
    assert [row.text for row in rows] == [row.text for row in jidhr.read(archive_file)]
    topics = {row.label for row in rows} - {None}
    page, report = client.get(f"{path}/topics").text, client.get(f"{path}/topics.html")
    assert len(topics) > 2 and all(topic in page and topic in report.text for topic in topics)
    assert report.headers["content-disposition"].startswith("attachment")


def test_a_model_finds_the_planted_mistake_and_can_be_taken_away(furnished, tmp_path):
    client, path = furnished.client, furnished.model
    suspects = rows_of(client.get(f"{path}/suspects.csv"), label="suggested")
    assert ("100", "سياسة") in [(row.id, row.label) for row in suspects[:5]]
    (tmp_path / "model").write_bytes(client.get(f"{path}/download").content)
    assert list(jidhr.Classifier.load(tmp_path / "model").predict(["فاز الفريق"])) == ["رياضة"]
    body = {"texts": ["فاز الفريق"], "model": path.rpartition("/")[2]}
    assert client.post("/api/classify", json=body).json()["predictions"][0]["label"] == "رياضة"


def test_it_survives_a_restart_and_can_be_emptied(furnished, start, tmp_path, archive_file):
    folder = shutil.copytree(furnished.folder, tmp_path / "moved")
    client = start(workspace=folder)
    assert client.get("/api/search?q=عين&source=أرشيف").json()["total"] > 20
    assert client.get(f"{furnished.collection}/download").content == archive_file.read_bytes()
    for path in (furnished.collection, furnished.model):
        assert client.get(path).status_code == 200
        assert client.post(f"{path}/delete").status_code == 303
        assert client.get(path).status_code == 404
    assert not [path for path in folder.rglob("*") if path.is_file()]


def test_format_1_still_opens(start, tmp_path):
    shutil.unpack_archive(RELEASED, tmp_path, filter="data")
    client = start(workspace=tmp_path)
    (collection,), (model,) = (tmp_path / "collections").iterdir(), (tmp_path / "models").iterdir()
    assert client.get("/api/search?q=مباريات&source=أخبار").json()["total"] == 6
    for page in ("", "/columns", "/topics", "/topics.csv", "/topics.html", "/download"):
        assert client.get(f"/data/collections/{collection.name}{page}").status_code == 200, page
    for page in ("", "/suspects.csv", "/download"):
        assert client.get(f"/data/models/{model.name}{page}").status_code == 200, page
    body = {"texts": ["فاز الفريق"], "model": model.name}
    assert client.post("/api/classify", json=body).json()["predictions"][0]["label"] == "رياضة"


def test_what_a_later_release_wrote_is_left_alone(own, tmp_path, caplog):
    record = tmp_path / "workspace" / "collections" / ("a" * 16) / "record.json"
    record.parent.mkdir(parents=True)
    record.write_text(json.dumps({"format": 2, "name": "later"}))
    assert upload(own, ("a.csv", TABLE)).status_code == 303
    assert "later" not in own.get("/data").text
    assert record.exists() and "a later release" in caplog.text


def test_no_row_is_lost_to_a_repeated_id_and_a_failed_change_loses_nothing(own, wait, tmp_path):
    columns = upload(own, ("a.csv", TABLE)).headers["location"]
    page = wait(own, own.post(f"{columns}?lang=en"))
    assert "3 documents" in page.text and "Rows without text: 1." in page.text
    before = sorted((tmp_path / "workspace").rglob("*"))
    failed = wait(own, own.post(columns, data={"column": "غائب"}))
    assert failed.status_code == 400 and "عمود اسمه" in failed.text
    assert str(tmp_path) not in failed.text and "/columns?column=" in failed.text
    assert sorted((tmp_path / "workspace").rglob("*")) == before
    for word in ("مباراة", "نفط"):
        assert own.get(f"/api/search?q={word}&source=a").json()["total"] == 1


def test_a_folder_of_text_files_keeps_its_labels_and_its_place(own, wait, tmp_path):
    names = ["top/رياضة/1.txt", "top/اقتصاد/1.txt", "../../../2.txt", "top/.DS_Store"]
    reply = upload(own, *((name, f"فاز الفريق\nفي المباراة {len(name)}") for name in names))
    path = wait(own, own.post(reply.headers["location"], data={"name": "نصوص"})).url.path
    answer = own.get("/api/search?q=مباراة&source=نصوص&facets=label").json()
    assert (answer["total"], answer["facets"]) == (3, {"label": {"رياضة": 1, "اقتصاد": 1}})
    packed = zipfile.ZipFile(io.BytesIO(own.get(f"{path}/download").content))
    assert set(packed.namelist()) == {"2.txt", "رياضة/1.txt", "اقتصاد/1.txt"}
    assert [path.name for path in tmp_path.iterdir()] == ["workspace"]


def test_two_collections_never_share_a_name(own):
    for _ in range(2):
        upload(own, ("sample.csv", TABLE))
    assert "sample (2)" in own.get("/data").text and "sample (3)" in own.get("/data").text


def test_cancelled_work_leaves_nothing(own, wait, tmp_path):
    columns = upload(own, ("a.csv", TABLE + "3,نص طويل\n" * 200_000)).headers["location"]
    task = own.post(columns).headers["location"]
    assert "يجري عمل آخر" in own.post(columns).text
    assert wait(own, own.post(f"{task}/cancel")).url.path == columns
    (folder,) = (tmp_path / "workspace" / "collections").iterdir()
    assert sorted(path.name for path in folder.iterdir()) == ["files", "record.json"]


def test_several_labels_a_row(own, wait):
    rows = [f'"{each.text}","{each.label}، عام"' for each in jidhr.sample.documents()[::5]]
    rows = [row if n % 2 else row.replace("، عام", "") for n, row in enumerate(rows)]
    columns = upload(own, ("a.csv", "\n".join(["text,label", *rows]))).headers["location"]
    path = wait(own, own.post(columns)).url.path
    form = {"label": "label", "labels": "several"}
    page = wait(own, own.post(f"{path}/models?lang=en", data=form))
    assert "7 categories" in page.text and "Micro F" in page.text
    model = page.url.path.rpartition("/")[2]
    page = own.get("/classify", params={"model": model, "text": "فاز الفريق", "lang": "en"})
    assert "Likely categories" in page.text


@pytest.mark.parametrize(
    ("files", "cause"),
    [([("a.csv", TABLE), ("b.txt", "نص")], "but not both"), ([(".hidden", "")], "Choose a file")],
)
def test_files_that_make_no_collection(own, files, cause):
    reply = upload(own, *files, params={"lang": "en"})
    assert reply.status_code == 400 and cause in unescape(reply.text)


def test_the_limit_on_collections(own, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SAVED", 1)
    assert [upload(own, ("a.csv", TABLE)).status_code for _ in range(2)] == [303, 413]


def test_a_server_without_a_workspace_has_none_of_its_pages(client):
    assert client.get("/data").status_code == upload(client, ("a.csv", TABLE)).status_code == 404
    assert '"/data"' not in client.get("/").text


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "http://127.0.0.1:1", "Sec-Fetch-Site": "same-site"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"},
    ],
)
def test_no_other_site_can_change_it_even_if_it_may_call_the_api(start, tmp_path, headers):
    client = start(workspace=tmp_path, allowed_origins=["https://example.org"])
    path = upload(client, ("a.csv", TABLE)).headers["location"].removesuffix("/columns")
    assert upload(client, ("b.csv", TABLE), headers=headers).status_code == 403
    for action in ("columns", "topics", "models", "delete"):
        assert client.post(f"{path}/{action}", headers=headers).status_code == 403
    assert client.get("/data").headers["content-security-policy"].endswith("ancestors 'self'")
    assert len(list((tmp_path / "collections").iterdir())) == 1


def test_an_allowed_site_cannot_read_it(furnished, start):
    client = start(workspace=furnished.folder, allowed_origins=["https://example.org"])
    reply = client.get("/api/sources", headers={"Origin": "https://example.org"})
    assert reply.json() == {"sources": ["sample"]}


def test_a_proxy_that_was_not_declared_gets_no_workspace(furnished):
    headers = {"X-Forwarded-For": "192.0.2.1"}
    assert furnished.client.get("/data", headers=headers).status_code == 404
    assert "أرشيف" not in furnished.client.get("/", headers=headers).text


def test_a_name_that_was_not_declared_gets_no_workspace(start, tmp_path):
    client = start(workspace=tmp_path, allowed_hosts=["*"])
    assert client.get("/data", headers={"Host": "example.org"}).status_code == 404
    assert client.get("/data").status_code == 200
