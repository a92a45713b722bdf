"""Every page quotes the committed data, links to what exists, and can be found."""

import re

import figures
import pytest
from commands import ROOT
from manual.pages import FENCE

every_page = pytest.mark.parametrize("page", figures.PAGES, ids=lambda page: page.name)


def prose(page):
    return FENCE.sub("", page.read_text())


def links(page):
    """The file and the anchor of each link within the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in found]


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    return [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@every_page
def test_its_figures_are_those_of_the_committed_data(page):
    """If this fails, run ci/figures.py. Profiles are measured, in the full tier."""
    assert figures.refreshed(page, keep=["profile"]) == page.read_text()


@every_page
def test_its_links_lead_somewhere(page):
    assert broken_links(page) == []


def test_a_stale_figure_and_broken_links_are_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "## A `b`.c\n[1](#a-bc) [2](#d) [3](gone.md)\n<!-- figures: cycles -->\n1\n<!-- end -->"
    )
    assert broken_links(page) == ["page.md#d", "gone.md#"]
    assert figures.refreshed(page) != page.read_text()


def test_the_readme_lists_every_page():
    indexes = (ROOT / "README.md", ROOT / "docs" / "backends.md")
    listed = {file for index in indexes for file, _ in links(index)}
    assert set((ROOT / "docs").rglob("*.md")) <= listed
