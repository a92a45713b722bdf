"""Photograph a report's first screen: `python ci/screenshot.py RESULTS [OUT.png]`."""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from fourqbench.errors import InputError
from fourqbench.files import write_atomic
from fourqbench.report import render
from fourqbench.results.store import load_run


@contextmanager
def browser() -> Iterator[webdriver.Chrome]:
    """The installed Chromium, headless and off the network. Nothing is downloaded."""
    binary = shutil.which("chromium") or shutil.which("google-chrome")
    driver = shutil.which("chromedriver")
    if not binary or not driver:
        raise InputError("Chromium is missing. Run: sudo apt-get install chromium chromium-driver")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    for flag in (
        "--headless=new",
        "--hide-scrollbars",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--disable-component-update",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),  # it refuses to start as root otherwise
    ):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, Service(driver)) as chromium:
        yield chromium


def visit(chromium: webdriver.Chrome, page: Path, width: int, height: int) -> None:
    """Load a file in a viewport of exactly this size, which may be narrower than any window."""
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    chromium.get(page.resolve().as_uri())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("out", type=Path, nargs="?", default=Path("docs/report.png"))
    parser.add_argument("--width", type=int, default=1280)
    parser.add_argument("--height", type=int, default=800)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, browser() as chromium:
        page = Path(folder, "report.html")
        write_atomic(page, render(load_run(arguments.results)))
        visit(chromium, page, arguments.width, arguments.height)
        write_atomic(arguments.out, chromium.get_screenshot_as_png())


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(str(error))
