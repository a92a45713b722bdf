"""`--resume`: leave out the long tests that have passed with the same files and tools.

A test counts as the same while its own file is, and every file of the checkout other than test
files and prose. `--cache-clear` forgets them all.
"""

import subprocess
from importlib.metadata import distributions

import pytest

from fourqbench.digest import digest, digest_files
from fourqbench.measure.needs import survey
from fourqbench.plan.boards import board_files, load_board


def pytest_addoption(parser):
    parser.addoption("--resume", action="store_true", help="skip long tests that have passed")


def pytest_configure(config):
    if config.getoption("resume"):
        config.pluginmanager.register(Resume(config))


def shared_state(root):
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=root, text=True).split("\0")
    paths = (root / name for name in names if (root / name).is_file())
    files = {
        str(path): path.read_bytes()
        for path in paths
        if path.suffix not in (".md", ".png") and not path.name.startswith("test_")
    }
    tools = [status.detail for status in survey(list(map(load_board, board_files().values())))]
    packages = sorted({(package.name, package.version) for package in distributions()})
    return digest(digest_files(files), tools, packages)


class Resume:
    def __init__(self, config):
        self.root = config.rootpath
        self.folder = config.cache.mkdir("passed")
        self.state = shared_state(self.root)

    def stamp(self, test):
        source = (self.root / test.partition("::")[0]).read_text()
        return self.folder / digest(self.state, source, test)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if not self.stamp(item.nodeid).exists()]

    def pytest_runtest_logreport(self, report):
        if report.when == "call" and report.passed and "full" in report.keywords:
            self.stamp(report.nodeid).write_text(report.nodeid)
        elif report.failed:
            self.stamp(report.nodeid).unlink(missing_ok=True)

    def pytest_report_header(self):
        return "leaving out the long tests that have passed already; --cache-clear forgets them"
