"""Copies the manual and the reference into the site, under the site's navigation."""

import re
import shutil

from pages import navigation

HEAD = '<link href="../navigation.css" rel="stylesheet"/>\n<link href="../icon.svg" rel="icon"/>\n</head>'


def section_of_page(name):
    if name == "page-tutorial.html":
        return "Tutorial"
    return "Manual" if re.match(r"page|index|sources", name) else "Reference"


def copy_docs(docs, site, programs):
    if not (docs / "index.html").is_file():
        raise SystemExit(f"{docs}: error: there is no manual; ./run docs builds it")
    shutil.copytree(docs, site / "docs")

    # Where the manual links to a program's source, the site has the program too.
    better = {"page-examples.html": "../gallery.html#examples"}
    for program in programs:
        listing = "page-" + re.sub(r"[^a-z0-9]+", "-", program.folder.as_posix())
        better[f"{listing}.html"] = better[f"{listing}-main-cpp.html"] = f"../{program.page}"

    for page in (site / "docs").glob("*.html"):
        bar = navigation("../", section_of_page(page.name))
        text, found = re.subn(r'(?s)(?<=<div id="titlearea">)\s*<table.*?</table>', lambda _: bar, page.read_text(encoding="utf-8"), 1)
        if not found:
            raise SystemExit(f"{docs / page.name}: error: there is no title area to put the site's navigation in")
        text = re.sub(r'(?<=href=")page-[\w-]+\.html(?=")', lambda link: better.get(link[0], link[0]), text)
        page.write_text(text.replace("</head>", HEAD, 1), encoding="utf-8")
