"""The HTML report in a real browser."""

import json
import re

import pytest
from made_up import row, run, typical_run
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from ci.screenshot import browser, visit
from fourqbench import paths
from fourqbench.report import render
from fourqbench.report.history import render as render_history
from fourqbench.results.folder import save_run
from fourqbench.results.history import load_history
from fourqbench.results.store import load_run


@pytest.fixture(scope="module")
def chromium():
    with browser() as driver:
        yield driver


def load(chromium, folder, html, width=1280):
    """Open a page, and return what went wrong with it."""
    page = folder / "report.html"
    page.write_text(html, encoding="utf-8")
    chromium.get("about:blank")
    for log in ("browser", "performance"):
        chromium.get_log(log)
    visit(chromium, page, width, 800)
    problems = [f"console: {entry['message']}" for entry in chromium.get_log("browser")]
    for entry in chromium.get_log("performance"):
        event = json.loads(entry["message"])["message"]
        if event["method"] == "Network.requestWillBeSent":
            url = event["params"]["request"]["url"]
            if url != page.as_uri() and not url.startswith("data:"):
                problems.append(f"request: {url}")
    if chromium.execute_script("return document.documentElement.scrollWidth") > width:
        problems.append("sideways: the page scrolls")
    return problems


def seen(chromium, selector):
    """The text of each visible element."""
    script = "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
    return [element.text for element in chromium.execute_script(script, selector)]


def choose(chromium, **values):
    for name, value in values.items():
        Select(chromium.find_element(By.NAME, name)).select_by_value(value)


@pytest.fixture(scope="module")
def typical_page():
    return render(typical_run())


def test_the_controls_choose_and_the_address_remembers(chromium, tmp_path, typical_page):
    assert load(chromium, tmp_path, typical_page) == []
    assert seen(chromium, ".verdict") == ["FourQ takes 20.0 ms and 1.07 mJ"]  # 389 + 678 µJ
    choose(chromium, board="atxmega256a3", task="sign")
    assert chromium.current_url.endswith("?board=atxmega256a3&task=sign")
    for _ in range(2):
        assert seen(chromium, ".question b") == ["Sign", "atxmega256a3"]
        assert seen(chromium, ".verdict")[0].startswith("FourQ takes 375 ms")
        assert [text[:10] for text in seen(chromium, ".boards .lead")] == ["Sign with "]
        assert [text[:20] for text in seen(chromium, ".builds .lead")] == ["Sign on atxmega256a3"]
        assert {text.split(":")[0] for text in seen(chromium, "#caveats li")} == {"atxmega256a3"}
        address = chromium.current_url
        chromium.get("about:blank")
        chromium.get(address)
    chromium.get(address.replace("atxmega256a3", "gone"))
    assert seen(chromium, ".question b") == ["Sign", "stm32f407"]
    assert chromium.get_log("browser") == []


def test_links_open_what_they_lead_to(chromium, tmp_path, typical_page):
    load(chromium, tmp_path, typical_page)
    choose(chromium, board="msp430fr5969", task="verify")
    assert not seen(chromium, "#tables table")
    chromium.find_element(By.LINK_TEXT, "Cycles, sources and what differs").click()
    assert set(seen(chromium, "#table-verify tbody td:first-child")) == {"msp430fr5969"}
    assert chromium.current_url.endswith("?board=msp430fr5969&task=verify#table-verify")
    link = chromium.find_element(By.XPATH, "//*[@id='table-sign']//td[contains(., 'model')]//a")
    chromium.execute_script("arguments[0].click()", link)
    assert len(seen(chromium, "li:target")) == 1


def test_the_controls_work_without_scripts(chromium, tmp_path, typical_page):
    load(chromium, tmp_path, re.sub("(?s)<script>.*</script>", "", typical_page))
    choose(chromium, board="msp430fr5969", task="verify")
    assert seen(chromium, ".question b") == ["Verify", "msp430fr5969"]
    chromium.find_element(By.CSS_SELECTOR, "#results summary").click()
    assert chromium.find_element(By.ID, "table-points").is_displayed()


def test_a_bar_is_as_long_as_its_figure(chromium, tmp_path):
    rows = [row("mine", "op", scheme=name, cycles=n) for name, n in (("a", 250), ("b", 1000))]
    load(chromium, tmp_path, render(run(rows)))
    script = """return [...document.querySelectorAll("td.time svg")].map(svg => {
        const {left, top, width} = svg.getBoundingClientRect();
        const hit = n => document.elementFromPoint(left + width * (n + 0.5) / 20, top + 5).tagName;
        return [...Array(20).keys()].filter(n => hit(n) == "use").length })"""
    assert chromium.execute_script(script) == [5, 20]


@pytest.mark.full
def test_the_reference_report_answers_on_its_first_screen(chromium, tmp_path):
    assert load(chromium, tmp_path, render(load_run(paths.RESULTS / "reference"))) == []
    bottom = "return [...document.querySelectorAll('.answer .compare')].filter(e => e.offsetHeight)"
    (chart,) = chromium.execute_script(bottom)
    assert chart.rect["y"] + chart.rect["height"] <= 800
    assert chromium.execute_script("return document.documentElement.scrollHeight") <= 5 * 800
    wide = """document.querySelectorAll("details").forEach(section => section.open = true);
        return [...document.querySelectorAll(".scroll")]
            .filter(e => e.scrollWidth > e.clientWidth).map(e => e.parentNode.id)"""
    assert chromium.execute_script(wide) == []


@pytest.mark.parametrize("width", [1280, 360])
def test_the_page_is_clean_and_sorts_and_filters(chromium, tmp_path, width):
    long_name = row("b" * 80, "o" * 80, scheme="<img src=x onerror=alert(1)>" + "s" * 60)
    rows = [*typical_run().rows, long_name]
    assert load(chromium, tmp_path, render(run(rows)), width) == []
    chromium.execute_script("document.getElementById('results').open = true")
    block = chromium.find_element(By.ID, "table-points")
    heading = block.find_element(By.XPATH, ".//button[text()='Cycles']")
    chromium.execute_script("arguments[0].scrollIntoView({block: 'center'})", heading)

    def shown():
        return chromium.execute_script(
            "return [...arguments[0].querySelectorAll('tbody tr')]"
            ".filter(row => row.offsetHeight).map(row => row.cells[5].textContent)",
            block,
        )

    original = shown()
    rising = [f"{cycles:,}" for cycles in sorted(point.cycles for point in rows if point.cycles)]
    for expected in ([*rising, "–", "–"], [*reversed(rising), "–", "–"], original):
        heading.click()
        assert shown() == expected

    block.find_element(By.TAG_NAME, "input").send_keys("STM32 ecdh_static_64")
    assert shown() == ["315,000"]
    assert block.find_element(By.TAG_NAME, "output").text == f"1 of {len(rows)} rows"
    assert chromium.get_log("browser") == []


@pytest.mark.parametrize("width", [1280, 360])
def test_the_history_is_clean_and_opens_without_scripts(chromium, tmp_path, width):
    rows = [*typical_run().rows, row("b" * 80, "o" * 80)]
    folders = [tmp_path / "old", tmp_path / "new"]
    for folder in folders:
        save_run(folder, run(rows))
    html = re.sub("(?s)<script>.*</script>", "", render_history(load_history(folders)))
    assert load(chromium, tmp_path, html, width) == []
    panel = chromium.find_element(By.CSS_SELECTOR, "details:not([open])")
    chromium.execute_script("arguments[0].scrollIntoView({block: 'center'})", panel)
    assert not panel.find_element(By.TAG_NAME, "figure").is_displayed()
    panel.find_element(By.TAG_NAME, "summary").click()
    assert panel.find_element(By.TAG_NAME, "figure").is_displayed()


def test_the_checks_catch_a_faulty_page(chromium, tmp_path):
    html = '<img src="missing.png"><p style="width: 2000px">x</p><script>missing()</script>'
    kinds = {problem.partition(":")[0] for problem in load(chromium, tmp_path, html)}
    assert kinds == {"console", "request", "sideways"}
