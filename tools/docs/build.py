"""usage: build.py

Builds the manual and the API reference into build/docs. Any warning from Doxygen fails, and so does a public type or
function that has no comment.

Doxygen runs twice. The first run lists the API, so that names in the manual can link to it in the second.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from manual import Manual
from reference import read_symbols

HERE = Path("tools/docs")
SITE = Path("build/docs")
WORK = Path("build/docs-work")


def doxygen(pages=(), **options):
    """Returns whether it ran with no warning."""
    options["INPUT"] = " ".join(map(str, [*pages, HERE / "topics.dox", "include/reprise"]))
    options["FILTER_PATTERNS"] = f'"*.hpp={sys.executable} -S {HERE / "header.py"}"'
    settings = (HERE / "Doxyfile").read_text() + "".join(f"{name} = {value}\n" for name, value in options.items())
    result = subprocess.run(["doxygen", "-"], input=settings, text=True, stderr=subprocess.PIPE)
    if pages:
        print(result.stderr.replace(f"{(WORK / 'pages').resolve()}/", ""), end="", file=sys.stderr)
    return result.returncode == 0 and not result.stderr


def find_gaps(symbols):
    for symbol in symbols:
        if symbol.needs_comment and not symbol.comment:
            yield f"{symbol.place}: error: {symbol.name} has no /// comment"
    topics = (HERE / "topics.dox").read_text()
    for folder in sorted(Path("include/reprise").iterdir()):
        if any(folder.glob("*.hpp")) and f"\\defgroup topic-{folder.name} " not in topics:
            yield f"{HERE / 'topics.dox'}: error: there is no topic for {folder}"


def write_search(symbols, sections):
    entries = [{"name": s.name, "kind": s.kind, "url": s.url, "text": s.comment} for s in symbols] + sections
    (SITE / "search-entries.js").write_text(f"const searchEntries = {json.dumps(entries)};\n")


def unlink_local_names():
    """Doxygen takes an example's variable, such as `world`, for any field or enumerator of that name."""
    for page in [SITE / "index.html", *SITE.glob("page-*.html")]:
        page.write_text(re.sub(r'<a class="code hl_(?:variable|enumvalue)"[^>]*>(\w+)</a>', r"\1", page.read_text()))


def main():
    os.chdir(Path(__file__).resolve().parents[2])
    for folder in (SITE, WORK):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)

    # The second run reports the same warnings, but for those about links to the manual.
    doxygen(GENERATE_HTML="NO", GENERATE_XML="YES", XML_OUTPUT=WORK / "xml")
    symbols = read_symbols(WORK / "xml")
    manual = Manual(symbols)
    pages = manual.write(WORK / "pages")
    extra_files = " ".join(map(str, [*Path("docs/images").iterdir(), HERE / "search.js"]))
    clean = doxygen(pages, HTML_OUTPUT=SITE, HTML_EXTRA_FILES=extra_files)
    write_search(symbols, manual.sections)
    unlink_local_names()

    gaps = list(find_gaps(symbols))
    for gap in gaps:
        print(gap, file=sys.stderr)
    print(f"The manual is in {(SITE / 'index.html').resolve()}")
    return 0 if clean and not gaps else 1


if __name__ == "__main__":
    sys.exit(main())
