"""The pages in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import jidhr
from jidhr.web import limits

PHONE = {"width": 360, "height": 740}
MATCH = "فاز الفريق في المباراة، وكانت المباراة صعبة"


def clusters_of(query, **settings):
    return jidhr.cluster(jidhr.search(query), query, **settings)


def test_an_example_gives_a_tree_on_the_right_and_results_on_the_left(visit):
    page = visit("/")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    page.get_by_role("link", name="عمان").click()
    expect(page.locator(".hit")).to_have_count(len(jidhr.search("عمان")))
    for number, cluster in enumerate(clusters_of("عمان"), 1):
        expect(page.locator(f"#branch-{number} bdi")).to_have_text(cluster.label)
        expect(page.locator(f"#branch-{number} .count")).to_have_text(str(len(cluster.members)))
    assert page.locator("#tree").bounding_box()["x"] > page.locator("#results").bounding_box()["x"]


def test_the_address_holds_the_chosen_cluster(visit):
    first, second, *_ = clusters_of("عين")
    page = visit("/?q=عين")
    heading = page.locator("#results h1")
    page.click("#tile-1")
    expect(heading).to_have_text(first.label)
    page.click("#branch-2")
    expect(heading).to_have_text(second.label)
    expect(page.locator(".hit")).to_have_count(len(second.members))
    expect(visit(page.url).locator("#results h1")).to_have_text(second.label)
    page.go_back()
    expect(heading).to_have_text(first.label)
    page.go_back()
    expect(heading).to_have_text("كل النتائج")


def test_the_query_and_the_label_are_marked_in_their_inflections(visit):
    labels = [cluster.label for cluster in clusters_of("خلية")]
    number = next(n for n, label in enumerate(labels, 1) if "جذعية" in label)
    page = visit(f"/?q=خلية&cluster={number}")
    assert "الخلايا" in page.locator("mark.query").all_inner_texts()
    assert "الجذعية" in page.locator("mark.label").all_inner_texts()


def test_leftovers_and_children(visit, start):
    index = jidhr.Index()
    index.add([*jidhr.sample.documents(), "في زززز"])
    results = index.search("في", 500)
    clusters = jidhr.cluster(results, "في")
    page = visit("/?q=في&limit=500&cluster=other", base=start([index]).base_url)
    expect(page.locator(".hit", has_text="زززز")).to_have_count(1)
    number, parent = next((n, each) for n, each in enumerate(clusters, 1) if each.children)
    page.click(f'[id="branch-{number}.1"]')
    expect(page.locator("#results h1")).to_have_text(parent.children[0].label)
    expect(page.locator(".hit")).to_have_count(len(parent.children[0].members))


def test_a_setting_applies_at_once_and_english_keeps_it(visit):
    label = clusters_of("عين", algorithm="stc")[0].label
    page = visit("/?q=عين")
    page.select_option("#algorithm", "stc")
    expect(page).to_have_url(re.compile("algorithm=stc"))
    page.click("#branch-1")
    expect(page.locator("#results h1")).to_have_text(label)
    page.get_by_role("link", name="English").click()
    expect(page.locator("html")).to_have_attribute("dir", "ltr")
    expect(page.locator("#results h1")).to_have_text(label)
    expect(page.get_by_label("Grouping")).to_have_value("stc")


def test_by_keyboard_alone(visit):
    page = visit("/")
    expect(page.locator("#query")).to_be_focused()
    page.keyboard.type("عمان")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == "branch-2":
            break
    page.keyboard.press("Enter")
    expect(page.locator("#branch-2")).to_have_attribute("aria-current", "true")
    expect(page.locator("#branch-2")).to_be_focused()


def test_without_scripts(visit):
    page = visit("/?q=عمان", java_script_enabled=False)
    page.click("#tile-2")
    expect(page.locator("#results h1")).to_have_text(clusters_of("عمان")[1].label)


def test_an_engine_is_asked_once_for_a_walk_through_its_clusters(visit, awkward):
    page = visit("/?q=عين&source=awkward")
    calls = awkward.calls
    for key in ("1", "all"):
        page.click(f"#branch-{key}")
        expect(page.locator(f"#branch-{key}")).to_have_attribute("aria-current", "true")
    assert awkward.calls == calls


def test_a_failure_differs_from_no_results(visit, markup):
    failed, empty = visit("/?q=عطل&source=awkward"), visit("/?q=zzzz")
    expect(failed.get_by_role("alert")).to_contain_text(markup)
    expect(failed.locator("#query")).to_have_value("عطل")
    assert "لا نتائج" in empty.content() and "لا نتائج" not in failed.content()


def test_markup_stays_text_even_without_the_policy(visit, markup):
    page = visit("/?source=awkward", bypass_csp=True)
    page.fill("#query", f"عين {markup}")
    page.keyboard.press("Enter")
    expect(page.locator(".hit h2", has_text=markup)).to_have_count(6)
    expect(page.locator(".hit p", has_text=markup)).to_have_count(6)
    expect(page.get_by_role("status")).to_contain_text(markup)
    links = page.locator(".hit h2 a").evaluate_all("links => links.map(link => link.origin)")
    assert links == ["https://example.org"]
    page.click("#branch-all")
    expect(page).to_have_url(re.compile("cluster=all"))
    expect(page.locator("#query")).to_have_value(f"عين {markup}")
    assert page.locator("main img, main script").count() == 0
    assert page.evaluate("window.ran") is None


@pytest.mark.parametrize("path", ["/words", "/classify"])
def test_pasted_markup_stays_text_and_survives_a_change_of_language(visit, markup, path):
    text = f"\n</textarea>{markup}\n{MATCH}"
    page = visit(path, bypass_csp=True)
    page.fill("textarea", text)
    page.get_by_role("button", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator(".word, .passage").first).to_be_visible()
    expect(page.locator("textarea")).to_have_value(text)
    assert page.locator("main img, main script").count() == 0


def test_words(visit):
    page = visit("/words")
    page.fill("textarea", "وبمدارسهم في قال قال")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".word h3")).to_have_text(["وبمدارسهم", "في", "قال"])
    schools, particle, said = page.locator(".word").all()
    expect(schools.locator(".radicals")).to_have_text("درس")
    expect(schools.locator("dd")).to_have_text(["مدرسة", "مفاعل"])
    expect(schools.locator(".segments b")).to_have_text(["وب", "مدارس", "هم"])
    expect(particle).to_contain_text("لا جذر لها")
    said.locator("summary").click()
    expect(said.locator("details li").first).to_contain_text(jidhr.analyze("قال")[1].lemma)
    methods = ["root", "khoja", "origin", "bigram", "dice", "weights", "light10"]
    answers = [jidhr.Stemmer(method).stem("وبمدارسهم") for method in methods]
    expect(page.locator("tbody tr").first.locator("td")).to_have_text(answers)


def test_a_text_over_the_limit_is_kept(visit):
    text = "ب " * limits.MAX_ANALYSED
    page = visit("/words")
    page.fill("textarea", text)
    page.click(".paste .primary")
    expect(page.get_by_role("alert")).to_contain_text("20,000")
    assert page.input_value("textarea") == text


def test_classify(visit):
    page = visit("/classify")
    page.fill("textarea", MATCH)
    page.click(".paste .primary")
    expect(page.locator(".winner")).to_have_text("رياضة")
    expect(page.get_by_role("progressbar")).to_have_count(6)
    expect(page.locator(".passage mark", has_text="المباراة")).to_have_count(2)
    page.fill("textarea", "zzzz")
    page.click(".paste .primary")
    expect(page.locator(".empty")).to_contain_text("لا يعرف النموذج")


def test_a_table_is_uploaded_and_downloaded(visit, tmp_path):
    (table := tmp_path / "أخبار.csv").write_text(f"id,text\n1,{MATCH}\n", encoding="utf-8")
    page = visit("/classify")
    page.set_input_files("[type=file]", table)
    expect(page.locator(".drop")).to_contain_text("أخبار.csv")
    page.fill("[name=column]", "body")
    page.click(".upload button")
    expect(page.locator(".upload").get_by_role("alert")).to_contain_text("body")
    page.fill("[name=column]", "")
    with page.expect_download() as download:
        page.click(".upload button")
    download.value.save_as(tmp_path / "out.xlsx")
    assert download.value.suggested_filename.endswith("-labelled.xlsx")
    assert [row.label for row in jidhr.read(tmp_path / "out.xlsx", label="predicted")] == ["رياضة"]


@pytest.mark.parametrize(("language", "scheme"), [("ar", "dark"), ("en", "light")])
def test_every_page_fits_a_phone(visit, language, scheme):
    page = visit("/healthz", viewport=PHONE, color_scheme=scheme)
    text = f"text={MATCH} {'ك' * 200}"
    searches = ["/?", "/?q=عين&cluster=3", "/?q=عين&source=awkward"]
    for path in [*searches, f"/words?{text}", f"/classify?{text}", "/api?", "/nowhere?"]:
        page.goto(f"{path}&lang={language}")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
    ink = page.evaluate("getComputedStyle(document.body).color")
    assert (int(re.findall(r"\d+", ink)[0]) > 128) == (scheme == "dark")
