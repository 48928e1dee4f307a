"""Whole jobs from start to end, in Chromium and in Firefox, on a phone and by keyboard."""

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import jidhr

PHONE = {"width": 360, "height": 740}
MATCHES = ("الأولى", "الثانية", "النهائية")


class Visitor:
    """Someone with a narrow screen, who reaches every control with Tab."""

    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def open(self, client, path):
        self.driver.get(str(client.base_url.join(path)))
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport=PHONE
        )

    def until(self, condition):
        waiting = WebDriverWait(self.driver, 120, 0.1, [WebDriverException])
        return waiting.until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def sees(self, selector, text):
        script = "return document.querySelector(arguments[0]).innerText"
        self.until(lambda: text in (self.run(script, selector) or ""))
        assert self.run("return document.documentElement.scrollWidth") <= PHONE["width"]

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def tab_to(self, selector, *keys):
        self.until(lambda: self.run("return document.readyState") == "complete")
        self.find(selector)
        for _ in range(150):
            if self.run("return document.activeElement.matches(arguments[0])", selector):
                return self.press(*keys)
            self.press(Keys.TAB)
        pytest.fail(f"Tab never reaches {selector}.")

    def downloaded(self, name):
        path = self.downloads / name
        self.until(lambda: path.exists() and path.stat().st_size)
        return path


@pytest.fixture
def visitor(stock_browser):
    return Visitor(*stock_browser)


def test_from_a_workbook_to_search_topics_and_a_model(visitor, start, archive_file, tmp_path):
    client = start(workspace=tmp_path / "workspace")
    visitor.open(client, "/data")
    visitor.find("[type=file][multiple]").send_keys(str(archive_file))
    visitor.sees(".preview th.is-text", "النص")
    visitor.tab_to("#save", Keys.ENTER)
    visitor.sees(".heading", "240 وثيقة")
    home = visitor.driver.current_url

    visitor.tab_to("#query", "عين", Keys.ENTER)
    visitor.sees(".total", "27 نتيجة")

    visitor.driver.get(home)
    visitor.tab_to("#find-topics", Keys.ENTER)
    visitor.sees("#results", "كل الوثائق")
    visitor.tab_to(".downloads a", Keys.ENTER)
    assert len(list(jidhr.read(visitor.downloaded("أرشيف-topics.xlsx"), label="topic"))) == 240

    visitor.driver.get(home)
    visitor.tab_to("#train", Keys.ENTER)
    visitor.sees(".figures", "نسبة الصواب")
    visitor.sees("#results", "اختتمت القمة العربية")
    visitor.tab_to("#use", Keys.ENTER)

    rows = [f"{number},فاز الفريق في المباراة {which}\n" for number, which in enumerate(MATCHES)]
    (table := tmp_path / "جديد.csv").write_text("".join(rows), "utf-8")  # It has no header.
    visitor.find("#table [type=file]").send_keys(str(table))
    visitor.sees(".preview td.is-text", "فاز الفريق")
    visitor.tab_to("#label-table", Keys.ENTER)
    labelled = visitor.downloaded("جديد-labelled.xlsx")
    assert [row.label for row in jidhr.read(labelled, text="B", label="predicted")] == ["رياضة"] * 3

    visitor.driver.get(home)
    visitor.tab_to(".delete summary", Keys.ENTER, Keys.TAB, Keys.ENTER)
    visitor.sees(".steps", "ارفع ملفك")


def test_search_filter_read_and_download(visitor, archive):
    visitor.open(archive, "/?q=عين")
    visitor.sees(".total", "27 نتيجة")
    visitor.press(Keys.TAB)
    visitor.sees(".skip:focus", "انتقل إلى النتائج")
    visitor.press(Keys.ENTER, Keys.TAB)
    assert visitor.run("return !!document.activeElement.closest('#results')")
    visitor.tab_to("#next", Keys.ENTER)
    visitor.sees(".pager [aria-current]", "2")

    visitor.open(archive, "/?q=عين")
    visitor.tab_to("#filters summary", Keys.ENTER)
    visitor.tab_to("[value=رياضة]", Keys.SPACE)
    visitor.sees(".total", "6 نتائج")
    assert visitor.run("return document.activeElement.value") == "رياضة"
    visitor.tab_to("[href*='results.csv']", Keys.ENTER)
    assert [row.label for row in jidhr.read(visitor.downloaded("results.csv"))] == ["رياضة"] * 6
    visitor.tab_to(".hit h2 a", Keys.ENTER)
    visitor.sees("article mark", "عين")
    visitor.tab_to(".back", Keys.ENTER)
    visitor.sees(".total", "6 نتائج")


def test_back_restores_the_query_and_the_place(visitor, archive):
    visitor.open(archive, "/")
    visitor.tab_to("#query", "عين", Keys.ENTER)
    visitor.sees(".total", "27 نتيجة")
    visitor.run("scrollTo(0, 900)")
    ActionChains(visitor.driver).double_click(visitor.find("#query")).perform()
    visitor.run("document.activeElement.select()")
    visitor.press("عمان", Keys.ENTER)
    visitor.until(lambda: visitor.driver.title.startswith("عمان"))
    visitor.driver.back()
    visitor.sees(".total", "27 نتيجة")
    assert visitor.find("#query").get_property("value") == "عين"
    assert abs(visitor.run("return scrollY") - 900) < 50


def test_words_are_read_shared_and_downloaded(visitor, client):
    visitor.open(client, "/words")
    visitor.tab_to("textarea", "فدحرجوها في iPhone", Keys.TAB, Keys.ENTER)
    visitor.sees(".tagged", "iPhone")
    shared = visitor.until(lambda: "text=" in (url := visitor.driver.current_url) and url)
    visitor.driver.get(shared)
    visitor.tab_to("[formaction*='words.csv']", Keys.ENTER)
    rows = jidhr.read(visitor.downloaded("words.csv"), text="الكلمة")
    assert [row.text for row in rows] == ["فدحرجوها", "في", "iPhone"]
    assert visitor.run(
        "const root = document.querySelector('.word .radicals');"
        "return root.children.length === 4 && root.scrollWidth <= root.clientWidth"
    )
