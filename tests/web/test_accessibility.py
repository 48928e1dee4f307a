"""Every page passes axe-core and fits the screen, in both languages and themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe

TEXT = "فاز الفريق في المباراة، فدحرجوها iPhone 15"


@pytest.mark.parametrize(
    ("language", "scheme", "width"), [("ar", "dark", 360), ("en", "light", 1280)]
)
def test_every_page(visit, furnished, archive_file, language, scheme, width):
    collection = furnished.collection
    paths = [
        *("/?", "/?q=عين&source=أرشيف&roots=1", "/?q=مدرصة", "/?q=عين&limit=5000&cluster=x"),
        *("/document?id=1&q=القمة", f"/words?text={TEXT}", f"/classify?text={TEXT}", "/api?"),
        *("/nowhere?", "/data?", f"{collection}?", f"{collection}/columns?"),
        *(f"{collection}/topics?", f"{furnished.model}?"),
    ]
    viewport = {"width": width, "height": 740}
    page = visit("/healthz", furnished.client.base_url, viewport=viewport, color_scheme=scheme)
    faults = {}
    for path in paths:
        page.goto(f"{path}&lang={language}")
        if path.startswith("/classify"):
            page.set_input_files("[type=file]", archive_file)
            page.wait_for_selector(".preview")
        # axe-core cannot judge contrast over a gradient.
        page.evaluate("document.documentElement.style.backgroundImage = 'none'")
        report = Axe().run(page, options={}).response
        assert "color-contrast" in [rule["id"] for rule in report["passes"]], path
        for fault in report["violations"]:
            faults[path, fault["id"]] = [node["html"] for node in fault["nodes"][:2]]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults[path, "too wide"] = []
    assert not faults
