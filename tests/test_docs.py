import re
from dataclasses import fields

import pytest

from aloka_sandbox.limits import Limits
from tests.support.parts import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()

    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}" not in readme] == []


def test_the_documented_settings_are_those_that_the_code_reads():
    folders = ("engines", "sandbox", "tournaments", "platform")
    code = "".join(path.read_text() for name in folders for path in (CHECKOUT / name).rglob("*.py"))
    limits = [
        *re.findall(r"limit\(\s*[\"']([a-z_]+)", code),
        *(field.name for field in fields(Limits)),
    ]
    read = {
        *re.findall(r'"(ALOKA_\w+?)(?:_FILE)?"', code),
        *(f"ALOKA_MAX_{name.upper()}" for name in limits),
    }

    assert set(re.findall(r"`(ALOKA_\w+)`", (CHECKOUT / "docs/settings.md").read_text())) == read
