"""The manual: its generated pages are current, no code is missing from them, and its links lead somewhere."""

import json
import re
import subprocess
import sys
from urllib.parse import unquote

import pytest
from support.program import NATIVE_BUILD, ROOT

REFERENCE = ROOT / "docs/reference"
PAGES = sorted([*ROOT.glob("README*.md"), *(ROOT / "docs").rglob("*.md")])
CODE = r'"([a-z][a-z0-9-]*[a-z0-9])"'
# Plainer than the script's way of reading C++, so that a blind spot of the script shows here.
PLACES_OF_CODES = (
    rf"(?<![.\w])(?:fail|wrongUsage|cannotBeMet|addDriverProblem|hasProblem|hasCause)\(\s*{CODE}",
    rf"\b(?:Error|Note|Problem)\{{\s*{CODE}",
    rf"{CODE},[^,;\"]*\b(?:Info|Warning|Blocker)\b",
    rf"\bcode [=!]?= {CODE}",
)


def read(path):
    return path.read_text(encoding="utf-8")


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", read(page), flags=re.DOTALL | re.MULTILINE)


def anchors_of(page):
    """As GitHub names them."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    names = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {f"{name}-{count}" if (count := names[:place].count(name)) else name for place, name in enumerate(names)}


def links_of(page):
    prose = re.sub(r"`[^`\n]*`", "", prose_of(page))
    links = re.findall(r'(?:\]\(|\b(?:src|srcset|href)=")([^\s")]+)', prose)
    return [unquote(link) for link in links if not re.match(r"\w+:", link)]


def test_the_generated_pages_are_current():
    command = [sys.executable, ROOT / "docs/update-reference.py", "--check"]
    result = subprocess.run([*command, "--program", NATIVE_BUILD / "bin/torch-setup"], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_every_code_is_on_a_page():
    files = [path for top in ("core", "app", "wizard") for path in (ROOT / top).rglob("*")]
    source = "\n".join(read(path) for path in files if path.suffix in (".cpp", ".h"))
    codes = {code for place in PLACES_OF_CODES for code in re.findall(place, source)}
    codes |= set(re.findall(CODE, read(ROOT / "core/base/codes.h")))
    codes |= {cause["code"] for cause in json.loads(read(ROOT / "resources/catalog/causes.json"))["causes"]}
    assert {"disk-full", "cancelled", "onedrive", "gpu-lost"} <= codes
    listed = set(re.findall(r"^\| `(.+?)`", read(REFERENCE / "errors.md"), re.MULTILINE))
    assert codes - listed - anchors_of(REFERENCE / "troubleshooting.md") == set()


@pytest.mark.parametrize("text", ["[WinError 126] The specified module", "not compiled with CUDA", "no kernel image"])
def test_an_error_is_found_by_its_own_text(text):
    assert text in "".join(re.findall(r"```text\n(.*?)```", read(REFERENCE / "troubleshooting.md"), re.DOTALL))


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in PAGES:
        for link in links_of(page):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors_of(target)):
                broken.append(f"{page.relative_to(ROOT)}: {link}")
    assert not broken, "\n".join(broken)
