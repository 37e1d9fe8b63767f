"""The pages of the manual, and their parts."""

import os
import re
from pathlib import Path

SOURCE = Path(os.environ["SOURCE"])
PAGES = sorted([*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md")])
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


def blocks(page, *languages):
    return [body for language, body in FENCE.findall(page.read_text()) if language in languages]


def prose(page):
    return FENCE.sub("", page.read_text())


def code(page):
    """Each span of code and each line of a block of commands."""
    spans = [span.replace("\n", " ") for span in re.findall(r"`([^`]+)`", prose(page))]
    prompted = re.findall(r"^\$ (.*)", "".join(blocks(page, "console")), re.M)
    return spans + prompted + "".join(blocks(page, "sh", "bash")).splitlines()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def named(expression):
    """Pairs of a page and each match in its code. There must be some."""
    found = [(page.name, match) for page in PAGES for text in code(page)
             for match in re.findall(expression, text)]
    assert found, f"no page names {expression}"
    return found
