"""Reading the manual's pages."""

import re

from commands import ROOT

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def blocks(name):
    """A page's blocks of code, each with its language."""
    return FENCE.findall((ROOT / "docs" / name).read_text())


def stand_in_clone(folder):
    """A folder with the checkout's data, in which a page's commands may write."""
    for name in ("ci", "examples", "results/reference", "results/host"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).symlink_to(ROOT / name)
    return folder
