import json
import shutil

import pytest

import jidhr
from jidhr.errors import InputError
from jidhr.web import create_app, limits, schemas

MATCH = "فاز الفريق في المباراة وسجل اللاعب هدفين"


def post(client, route, **body):
    # httpx's own encoder refuses unpaired surrogates.
    headers = {"Content-Type": "application/json"}
    return client.post(f"/api/{route}", content=json.dumps(body), headers=headers)


def test_health(client):
    assert client.get("/healthz").json() == {"status": "ok"}
    assert client.head("/healthz").status_code == 200


@pytest.mark.parametrize("algorithm", ["graph", "stc", "awsrc"])
def test_search_gives_what_the_library_gives(client, algorithm):
    reply = client.get("/api/search", params={"q": "عمان", "algorithm": algorithm})
    answer = schemas.SearchAnswer(**reply.json())
    results = jidhr.search("عمان")
    clusters = jidhr.cluster(results, "عمان", algorithm=algorithm)
    assert [each.id for each in answer.results] == [each.id for each in results]
    assert [(c.label, c.members) for c in answer.clusters] == [
        (c.label, c.members) for c in clusters
    ]
    placed = {member for each in clusters for member in each.members}
    assert sorted([*placed, *answer.leftovers]) == list(range(len(results)))


def test_search_settings(client):
    def search(**settings):
        return client.get("/api/search", params={"q": "مدرسة"} | settings).json()

    assert len(search(limit=2)["results"]) == 2
    assert len(search(roots=True)["results"]) > len(search()["results"])
    assert len(search(q="عين", max_clusters=1)["clusters"]) == 1


def test_paging_filters_sorting_and_counts(archive):
    def search(**settings):
        return schemas.SearchAnswer(**archive.get("/api/search", params=settings).json())

    whole, page = search(q="عين"), search(q="عين", offset=20, limit=5, clusters=False)
    assert (page.total, page.results, page.clusters) == (27, whole.results[20:25], [])
    where = ["القسم=صحة", "القسم=علوم", "التاريخ=2021.."]
    some = search(q="عين", where=where, sort="-التاريخ", facets="القسم")
    rows = [each.fields for each in whole.results]
    dates = [r["التاريخ"] for r in rows if r["القسم"] in ("صحة", "علوم") and r["التاريخ"] > "2021"]
    assert [each.fields["التاريخ"] for each in some.results] == sorted(dates, reverse=True)
    assert sum(some.facets["القسم"].values()) == some.total == len(dates) > 0
    assert search(facets="القسم", limit=1).total == 240
    assert search(q="الجامغة").suggestion == "الجامعة"


def test_a_whole_document(client):
    first = jidhr.sample.documents()[0]
    answer = schemas.Document(**client.get("/api/document?id=1").json())
    assert (answer.title, answer.text) == (first.title, first.text)
    assert client.get("/api/document?id=0").status_code == 404
    assert "cannot give" in client.get("/api/document?id=1&source=awkward").json()["error"]


def test_tag_gives_what_the_library_gives(client):
    text = "😀 وكتبتْ المعلمةُ رسالتين، hello"
    words = post(client, "tag", text=text).json()["words"]
    assert words == json.loads(json.dumps([word._asdict() for word in jidhr.tag(text)]))
    assert set(words[1]) == set(schemas.TaggedWord.model_fields)
    assert post(client, "tag", texts=[text, ""]).json() == {"texts": [words, []]}


def test_several_labels_a_text(start):
    oil = "ارتفعت أسعار النفط"
    texts, labels = [MATCH, oil, f"{MATCH} {oil}"], [["رياضة"], ["اقتصاد"], ["رياضة", "اقتصاد"]]
    client = start(model=jidhr.Classifier().fit(texts * 5, labels * 5))
    answer = schemas.ClassifyAnswer(**post(client, "classify", texts=texts).json())
    assert [set(each.labels) for each in answer.predictions] == list(map(set, labels))


def test_odd_fields_still_give_strict_json(client):
    reply = client.get("/api/search", params={"q": "عين", "source": "awkward"})
    answer = json.loads(reply.text, parse_constant=pytest.fail)
    assert answer["results"][0]["fields"]["rating"] is None
    assert answer["warnings"][0].startswith("The answer is partial.")


def test_an_engines_failure_is_no_empty_list(client):
    reply = client.get("/api/search", params={"q": "عطل", "source": "awkward"})
    assert reply.status_code == 502
    assert reply.json()["error"].startswith("awkward failed")


def test_a_visitor_cannot_name_a_folder_or_an_address(client, tmp_path):
    jidhr.Index(tmp_path).add(["عين سرية"])
    for source in (tmp_path, f"searxng:{client.base_url}"):
        reply = client.get("/api/search", params={"q": "عين", "source": str(source)})
        assert reply.status_code == 400
        assert reply.json() == {"error": "There is no such source. Choose from sample, awkward."}


def test_sources_of_one_name_are_all_offered(start, tmp_path):
    indexes = [jidhr.Index(tmp_path / year / "news") for year in "123"]
    indexes[2].add(["عين"])
    client = start(indexes)
    assert client.get("/api/sources").json() == {"sources": ["news", "news (2)", "news (3)"]}
    assert client.get("/api/search", params={"q": "عين", "source": "news (3)"}).json()["results"]


def test_a_running_server_sees_a_change(start, tmp_path):
    index = jidhr.Index(tmp_path / "news")
    client = start([tmp_path / "news"])
    assert client.get("/api/search?q=مدرسة").json()["results"] == []
    index.add(["افتتحت المدارس"])
    assert len(client.get("/api/search?q=مدرسة").json()["results"]) == 1


def test_a_lost_index_is_reported_without_its_path(start, tmp_path, caplog):
    client = start([jidhr.Index(tmp_path / "private")])
    shutil.rmtree(tmp_path / "private")
    reply = client.get("/api/search?q=عين")
    assert reply.status_code == 500
    assert "private" not in reply.text and "private" in caplog.text


def test_cluster(client):
    results = [{"title": each.title, "snippet": each.snippet} for each in jidhr.search("الهلال")]
    answer = post(client, "cluster", results=[*results, "نص"], query="الهلال").json()
    expected = jidhr.cluster([*results, "نص"], "الهلال")
    assert [c.label for c in schemas.ClusterAnswer(**answer).clusters] == [
        c.label for c in expected
    ]


def test_analyze_gives_offsets_into_the_text(client):
    text = "😀 وبِمَدارسهم, hello في"
    words = schemas.AnalyzeAnswer(**post(client, "analyze", text=text).json()).words
    assert [text[word.start : word.end] for word in words] == ["وبِمَدارسهم", "في"]
    assert [word.readings[0].root for word in words] == ["درس", None]


def test_stem(client):
    texts = ["في المدارس", ""]
    assert post(client, "stem", texts=texts).json() == {"terms": [["مدارس"], []]}
    answer = post(client, "stem", texts=texts, stemmer="root", stop_words=False).json()
    assert answer == {"terms": [["في", "درس"], []]}


def test_classify(client):
    answer = post(client, "classify", texts=[MATCH, "zzzz"], top=2, explain=True).json()
    sport, unknown = schemas.ClassifyAnswer(**answer).predictions
    assert (sport.label, len(sport.top), unknown.label) == ("رياضة", 2, None)
    assert "المباراة" in [MATCH[word.start : word.end] for word in sport.evidence]


def test_the_operators_model(start, tmp_path):
    classifier = jidhr.Classifier().fit([MATCH, "ارتفعت أسعار النفط"] * 4, [7, 9] * 4)
    classifier.save(tmp_path / "model")
    for model in (classifier, tmp_path / "model"):
        answer = post(start(model=model), "classify", texts=["أسعار النفط"]).json()
        assert answer["predictions"][0]["label"] == 9
    with pytest.raises(InputError, match="fitted"):
        create_app(model=jidhr.Classifier())


@pytest.mark.parametrize(
    "text", ["", "ب", "\ud800 كتاب", "\0", "hello", "ﷺ ـــ", "ك" * 19_000], ids=len
)
def test_awkward_texts(client, text):
    assert post(client, "analyze", text=text).status_code == 200
    assert post(client, "tag", text=text).status_code == 200
    assert post(client, "stem", texts=[text]).status_code == 200
    assert post(client, "classify", texts=[text], explain=True).status_code == 200
    assert post(client, "cluster", results=[text, {"title": text}]).status_code == 200


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("", 400, "empty"),
        ("q=عين&page=2", 400, "no parameter 'page'. The parameters are: q, source, limit, offset"),
        ("q=عين&where=x", 400, "COLUMN=VALUE"),
        ("q=عين&sort=x", 400, "The columns are: 'id', 'title', 'url', 'label'"),
        ("q=عين&source=awkward&where=label=x", 400, "cannot filter"),
        ("q=عين&offset=-1", 400, "from 0"),
        ("q=%20", 400, "empty"),
        ("q=عين&limit=0", 400, "from 1"),
        ("q=عين&limit=x", 400, "limit: "),
        ("q=عين&algorithm=x", 400, "Choose from graph"),
        ("q=عين&limit=1001", 413, "1,000"),
        ("q=" + "x" * 1001, 413, "1,000"),
    ],
)
def test_a_bad_search_gets_its_cause(client, query, status, cause):
    reply = client.get(f"/api/search?{query}")
    assert reply.status_code == status
    assert cause in reply.json()["error"]


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("stem", {"texts": "نص"}, 400, "texts: Input should be a valid list"),
        ("stem", {"texts": [], "stemer": "root"}, 400, "'stemer'. The parameters are: texts"),
        ("tag", {}, 400, "either text or texts"),
        ("tag", {"texts": ["ب" * limits.MAX_TAGGED, "ب"]}, 413, "200,000"),
        ("stem", {"texts": [], "stemmer": "x"}, 400, "no stemmer"),
        ("stem", {"texts": [""] * (limits.MAX_ITEMS + 1)}, 413, "10000"),
        ("classify", {"texts": [], "top": 0}, 400, "top"),
        ("cluster", {"results": [{"name": "x"}]}, 400, "title or a snippet"),
        ("cluster", {"results": [""] * (limits.MAX_RESULTS + 1)}, 413, "1000"),
        ("analyze", {"text": "ب" * (limits.MAX_ANALYSED + 1)}, 413, "20,000"),
        ("nothing", {}, 404, "Not Found"),
    ],
)
def test_a_bad_body_gets_its_cause(client, route, body, status, cause):
    reply = post(client, route, **body)
    assert reply.status_code == status
    assert cause in reply.json()["error"]


@pytest.mark.parametrize("body", [b"{", b"\xff", b"[]", b"[" * 100_000], ids=len)
def test_a_body_that_is_no_json_object(client, body):
    reply = client.post("/api/stem", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == 400
    assert "body" in reply.json()["error"]


def test_the_description_covers_every_route(client):
    names = "search document sources cluster analyze tag stem classify".split()
    routes = {f"/api/{name}" for name in names}
    assert set(client.get("/openapi.json").json()["paths"]) == routes | {"/healthz"}
    assert all(route in client.get("/api").text for route in routes)
