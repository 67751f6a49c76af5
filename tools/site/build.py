"""Builds the static site: a front page, the manual and the reference, and each game and example beside its source.

It takes what `./run site` has built: the docs, and each named program for the web and for this machine. The other
programs get a page with their source alone. Every link is relative, and nothing comes from another host.
"""

import argparse
import os
import shlex
import shutil
from pathlib import Path

import media
import pages
from docs import copy_docs
from programs import read_programs

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SITE = ROOT / "build/site"


def read_arguments():
    def folder(text):
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="NAME", nargs="+", help="a game or an example to make playable")
    parser.add_argument("--pages", type=folder, default=ROOT / "build/shipped", help="holds each NAME-web; build/shipped by default")
    parser.add_argument("--native", type=folder, default=ROOT / "build/bin", help="holds each NAME; build/bin by default")
    parser.add_argument("--output", type=folder, default=SITE, help="a new folder; by default build/site, which is replaced")
    return parser.parse_args()


def main():
    arguments = read_arguments()
    site = arguments.output
    os.chdir(ROOT)
    programs = read_programs()
    if unknown := set(arguments.names) - {program.name for program in programs}:
        raise SystemExit(f"error: no game or example is named {', '.join(sorted(unknown))}")
    if site == SITE:
        shutil.rmtree(site, ignore_errors=True)
    if site.exists():
        raise SystemExit(f"{site}: error: it exists already; name a new folder")

    shutil.copytree(HERE / "static", site)
    copy_docs(Path("build/docs"), site, programs)
    for program in programs:
        if program.name in arguments.names:
            media.add_page(program, arguments.pages, site)
            media.add_recordings(program, arguments.native, site)
        media.add_picture(program, arguments.native, site)

    texts = {"index.html": pages.front_page(programs), "gallery.html": pages.gallery_page(programs)}
    texts.update({program.page: pages.program_page(program) for program in programs})
    for name, text in texts.items():
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_text(text, encoding="utf-8")
    print(f"The site is in {site}. A browser runs the games only from a server, such as:")
    print(f"  python3 -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(site))}")


if __name__ == "__main__":
    main()
