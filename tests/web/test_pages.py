"""The pages in a real browser."""

import json
import re
import shlex
import subprocess

import psutil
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
    expect(page.locator(".hit")).to_have_count(min(20, len(jidhr.search("عمان"))))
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


def test_a_groups_address_outlasts_new_documents_or_says_that_it_is_gone(visit, start):
    index = jidhr.Index()
    index.add(jidhr.sample.documents())
    page = visit("/?q=عين", base=start([index]).base_url)
    label = page.inner_text("#branch-2 bdi")
    page.click("#branch-2")
    expect(page.locator("#results h1")).to_have_text(label)
    index.add([f"عين الجمل من المكسرات المفيدة رقم {number}" for number in range(30)])
    page.reload()
    expect(page.locator("#results h1")).to_have_text(label)
    index.delete([each.id for each in jidhr.sample.documents()])
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("لم تعد المجموعة")
    expect(page.locator("#results h1")).to_have_text("كل النتائج")


def test_the_total_is_true_and_paging_goes_past_the_grouped_results(visit):
    results = jidhr.search("في", limit=1000)
    page = visit("/?q=في&limit=50&page=3")
    expect(page.locator(".total")).to_contain_text(str(results.total))
    expect(page.locator(".hit h2")).to_have_text([each.title for each in results[40:60]])
    page.click("#next")
    expect(page.locator(".hit h2")).to_have_text([each.title for each in results[60:80]])


def test_back_returns_to_the_place_in_a_page_of_results(visit):
    page = visit("/?q=في")
    page.locator("#next").scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    page.click("#next")
    expect(page.locator(".pager [aria-current]")).to_have_text("2")
    page.go_back()
    expect(page.locator(".pager [aria-current]")).to_have_text("1")
    assert page.evaluate("scrollY") == place > 1000


def test_filters_and_sorting(visit, archive):
    page = visit("/?q=عين", archive.base_url)
    page.check("[value=رياضة]")
    expect(page.locator(".total")).to_have_text("6 نتائج")
    expect(page.locator("label:has([value=صحة]) .count")).to_have_text("9")
    page.check("[value=صحة]")
    expect(page.locator(".total")).to_have_text("15 نتيجة")
    page.select_option("#sort", "-التاريخ")
    expect(page).to_have_url(re.compile("sort="))
    dates = page.locator("[title=التاريخ]").all_inner_texts()
    assert dates == sorted(dates, reverse=True)
    page.fill("[name='to:التاريخ']", "2021")
    page.click("#apply")
    expect(page.locator("[title=التاريخ]")).to_have_text([d for d in dates if d < "2022"])
    page.get_by_role("link", name="أزل التصفية").click()
    expect(page.locator(".total")).to_have_text("27 نتيجة")


def test_did_you_mean(visit):
    page = visit("/?q=الجامغة")
    page.click(".suggestion a")
    expect(page.locator("#query")).to_have_value("الجامعة")
    expect(page.locator(".hit").first).to_be_visible()


@pytest.mark.parametrize("path", ["/", "/?q=عمان&is:label=سياسة"])
def test_a_change_of_source_keeps_what_was_typed_and_drops_the_filters(visit, path):
    page = visit(path)
    page.fill("#query", "عين")
    page.select_option("#source", "awkward")
    expect(page.locator(".hit")).to_have_count(6)
    expect(page.locator("#query")).to_have_value("عين")


@pytest.mark.parametrize(("query", "note"), [("مدرسة", "أضافت كلمات الجذر"), ("في", "لم تُضف")])
def test_the_root_option_says_what_it_did(visit, query, note):
    page = visit(f"/?q={query}")
    page.check("#roots")
    expect(page.get_by_role("status")).to_contain_text(note)


def test_an_arabic_result_that_starts_in_latin_runs_right_to_left(visit, start):
    index = jidhr.Index()
    index.add([{"title": "iPhone في الأسواق", "text": "Apple تطلق هاتفها في الأسواق"}])
    page = visit("/?q=أسواق&lang=en", start([index]).base_url)
    for selector in (".hit h2", ".hit p"):
        expect(page.locator(selector)).to_have_css("direction", "rtl")
    page.click(".hit h2 a")
    expect(page.locator("article p")).to_have_css("direction", "rtl")


@pytest.mark.parametrize("width", [320, 850, 1280])
def test_no_label_of_the_map_is_clipped(visit, width):
    page = visit("/?q=في&limit=200", viewport={"width": width, "height": 740})
    assert page.locator(".tile").count() > 4
    assert page.locator(".tile").evaluate_all(
        """tiles => tiles.every(tile => {
            const box = tile.getBoundingClientRect();
            const label = tile.firstElementChild.getBoundingClientRect();
            return label.top >= box.top && label.bottom <= box.bottom && label.width <= box.width
                && box.left >= 0 && box.right <= innerWidth
                && parseFloat(getComputedStyle(tile).fontSize) >= 14;
        })"""
    )


def test_the_query_and_the_label_are_marked_in_their_inflections(visit):
    label = next(each.label for each in clusters_of("خلية") if "جذعية" in each.label)
    page = visit(f"/?q=خلية&cluster={label}")
    assert "الخلايا" in page.locator("mark.query").all_inner_texts()
    assert "الجذعية" in page.locator("mark.label").all_inner_texts()


def test_leftovers_and_children(visit, start):
    index = jidhr.Index()
    index.add([*jidhr.sample.documents(), "في زززز"])
    results = index.search("في", 500)
    clusters = jidhr.cluster(results, "في")
    page = visit("/?q=في&limit=500&cluster=_other", base=start([index]).base_url)
    expect(page.locator(".hit", has_text="زززز")).to_have_count(1)
    number, parent = next((n, each) for n, each in enumerate(clusters, 1) if each.children)
    page.click(f'[id="branch-{number}.1"]')
    expect(page.locator("#results h1")).to_have_text(parent.children[0].label)
    expect(page.locator(".hit")).to_have_count(min(20, len(parent.children[0].members)))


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
    for _ in range(30):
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
    failed, empty = visit("/?q=عطل&source=awkward&lang=en"), visit("/?q=zzzz")
    expect(failed.get_by_role("alert")).to_contain_text(markup)
    expect(failed.locator("#query")).to_have_value("عطل")
    assert "لا نتائج" in empty.content() and "Nothing was found" not in failed.content()


def test_markup_stays_text_even_without_the_policy(visit, markup):
    page = visit("/?source=awkward&lang=en", bypass_csp=True)
    page.fill("#query", f"عين {markup}")
    page.keyboard.press("Enter")
    expect(page.locator(".hit h2", has_text=markup)).to_have_count(6)
    expect(page.locator(".hit p", has_text=markup)).to_have_count(6)
    expect(page.get_by_role("status")).to_contain_text(markup)
    links = page.locator(".hit h2 a").evaluate_all("links => links.map(link => link.origin)")
    assert links == ["https://example.org"]
    page.click("#branch-all")
    expect(page).to_have_url(re.compile("cluster=_all"))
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
    page.fill("textarea", "وبمدارسهم في Paris قال قال للطالب")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".word h3")).to_have_text("وبمدارسهم في Paris قال قال للطالب".split())
    schools, particle, *_, student = page.locator(".word").all()
    expect(schools.locator(".radicals")).to_have_text("درس")
    expect(schools.locator("dd")).to_have_text(["مَدْرَسَة", "مفاعل"])
    expect(schools.locator(".grammar")).to_contain_text("جمع · مؤنث")
    expect(schools.locator(".segments b")).to_have_text(["و", "ب", "مدارس", "هم"])
    assert "".join(student.locator(".segments b").all_inner_texts()) == "للطالب"
    expect(particle).to_contain_text("لا جذر لها")
    methods = ["root", "khoja", "origin", "bigram", "dice", "weights", "light10"]
    answers = [jidhr.Stemmer(method).stem("وبمدارسهم") for method in methods]
    expect(page.locator("tbody tr").first.locator("td")).to_have_text(answers)


@pytest.mark.parametrize("word", ["كتب", "علم"])
def test_the_other_readings_can_be_told_apart(visit, word):
    page = visit(f"/words?text={word}")
    page.click(".word summary")
    rows = [re.sub(r"[<>\d%]", "", row) for row in page.locator("details li").all_inner_texts()]
    assert len(set(rows)) == len(rows) > 2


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


def test_the_text_column_is_shown_and_can_be_changed(visit, tmp_path):
    content = f'text,reply\nارتفعت أسعار النفط في الأسواق,"{MATCH}"\n'
    (table := tmp_path / "أخبار.csv").write_text(content, encoding="utf-8")
    page = visit("/classify")
    page.set_input_files("[type=file]", table)
    expect(page.locator(".drop")).to_contain_text("أخبار.csv")
    expect(page.locator("th.is-text bdi")).to_have_text(["text"])
    page.check("input[value=reply]")
    expect(page.locator("th.is-text bdi")).to_have_text(["text", "reply"])
    page.uncheck("input[value=text]")
    expect(page.locator("th.is-text bdi")).to_have_text(["reply"])
    with page.expect_download() as download:
        page.click("#label-table")
    download.value.save_as(tmp_path / "out.xlsx")
    assert download.value.suggested_filename.endswith("-labelled.xlsx")
    assert [row.label for row in jidhr.read(tmp_path / "out.xlsx", label="predicted")] == ["رياضة"]


def test_a_change_of_header_drops_the_columns_of_the_old_one(visit, start, tmp_path):
    (table := tmp_path / "a.csv").write_text(f"id,text\n1,{MATCH}\n", encoding="utf-8")
    page = visit("/data", start(workspace=tmp_path / "workspace").base_url)
    page.set_input_files("[multiple]", table)
    page.fill("#name", "اسمي")
    page.select_option("#header", "0")
    expect(page.locator("th bdi")).to_have_text(["A", "B"])
    expect(page.locator("#name")).to_have_value("اسمي")


def test_labelling_shows_progress_and_cancel_ends_its_process(visit, tmp_path):
    (table := tmp_path / "a.csv").write_text("id,text\n" + f"1,{MATCH}\n" * 190_000, "utf-8")
    page = visit("/classify")
    page.set_input_files("[type=file]", table)
    page.click("#label-table")
    expect(page.locator("#status")).to_contain_text("يجري التصنيف", timeout=120_000)
    (worker,) = (each for each in psutil.Process().children() if "-P" in each.cmdline())
    page.get_by_role("button", name="إلغاء").click()
    expect(page.locator(".working")).to_be_hidden()
    psutil.wait_procs([worker], timeout=3)
    assert not worker.is_running()


def test_the_workspace_without_scripts(visit, start, archive_file, tmp_path):
    page = visit("/data?lang=en", start(workspace=tmp_path).base_url, java_script_enabled=False)
    page.set_input_files("[multiple]", archive_file)
    page.get_by_role("button", name="Preview").click()
    page.click("#save")
    expect(page.locator(".heading")).to_contain_text("240 documents", timeout=120_000)


def test_each_example_of_the_api_runs_in_the_page_and_in_a_shell(visit, archive, program):
    program("curl")
    page = visit("/api", archive.base_url)
    for call in page.locator(".routes section").all():
        call.get_by_role("button").click()
        expect(call.locator(".answer")).to_be_visible()
        command = shlex.split(call.locator(".command").inner_text().replace("\\\n", ""))
        done = subprocess.run(
            [*command, "--noproxy", "*", "--fail"], capture_output=True, check=True
        )
        assert json.loads(done.stdout) == json.loads(call.locator(".answer").inner_text())


@pytest.mark.parametrize(("language", "scheme"), [("ar", "dark"), ("en", "light")])
def test_every_page_fits_a_phone(visit, language, scheme):
    page = visit("/healthz", viewport=PHONE, color_scheme=scheme)
    text = f"text={MATCH} {'ك' * 200}"
    searches = ["/?", "/?q=عين", "/?q=عين&source=awkward"]
    for path in [*searches, f"/words?{text}", f"/classify?{text}", "/api?", "/nowhere?"]:
        page.goto(f"{path}&lang={language}")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
    ink = page.evaluate("getComputedStyle(document.body).color")
    assert (int(re.findall(r"\d+", ink)[0]) > 128) == (scheme == "dark")
