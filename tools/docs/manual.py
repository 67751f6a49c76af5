"""Turns the manual's pages, which are written for GitHub, into Markdown for Doxygen. Each line keeps its number."""

import html
import os
import re
from collections import defaultdict
from pathlib import Path

README = Path("README.md")
CODE_SPAN = r"``.+?``|`[^`]+`"
LINK = r"(!?)\[((?:[^\[\]`]|`[^`]*`)*)\]\(([^)]+)\)"
# The manual's examples call these variables by these names.
VARIABLE_TYPES = {
    "world": "World",
    "game": "Game",
    "scene": "Rules",
    "canvas": "Canvas",
    "ui": "Ui",
    "sim": "Simulation",
    "events": "EventQueue",
}
BASES = {"Game": "Rulebook", "Rulebook": "Rules"}


def pages_in_order():
    """The README's table of contents gives the order."""
    contents = README.read_text().partition("## The manual")[2]
    pages = [README] + [Path(target) for target in dict.fromkeys(re.findall(r"\]\(([^)#]+\.md)\)", contents))]
    if missing := set(Path("docs").glob("*.md")) - set(pages):
        raise SystemExit(f"README.md: the table of the manual lacks {', '.join(map(str, sorted(missing)))}")
    return pages


def page_id(path):
    name = str(path).removeprefix("docs/").removesuffix(".md").lower()
    return "index" if path == README else "page-" + re.sub(r"[^a-z0-9]+", "-", name)


def section_id(page, anchor):
    return f"{page_id(page)}_{anchor}"


def github_anchor(heading):
    return re.sub(r"[^\w\- ]", "", heading).replace(" ", "-").lower()


def code_span(code):
    """A span that Doxygen would end early, or would take for a URL, is written as HTML."""
    if not re.search(r"['`]|\\\||file:", code):
        return f"`{code}`"
    escaped = html.escape(code).replace(r"\|", "&#124;")
    return rf"\htmlonly<code>{escaped}</code>\endhtmlonly"


class Manual:
    def __init__(self, symbols):
        self.pages = pages_in_order()
        self.sources = []  # other files and folders that pages link to
        self.sections = []  # for the search
        self.urls = {}
        self.by_last_name = defaultdict(set)
        for symbol in symbols:
            self.urls.setdefault(symbol.name, symbol.url)
            self.by_last_name[symbol.name.rpartition("::")[2]].add(symbol.name)

    def url_of_code(self, code):
        """Where the reference explains a span of code such as `world.spawn(...)` or `rp::Sprite`, if anywhere."""
        found = re.fullmatch(r"(?:rp::|reprise::)?((?:\w+(?:::|\.))*\w+)([({<&*].*)?", code)
        if not found:
            return None
        name = found[1]
        variable, _, member = name.partition(".")
        if member:
            name = f"{VARIABLE_TYPES.get(variable)}::{member}"
        scope, _, last = name.rpartition("::")
        while name not in self.urls and scope in BASES:
            scope = BASES[scope]
            name = f"{scope}::{last}"
        # A bare member's name is linked only if it is unique, and cannot be a plain word.
        if name not in self.urls and not scope and re.search(r"_|[A-Z]", name) and len(self.by_last_name[name]) == 1:
            (name,) = self.by_last_name[name]
        return self.urls.get(name)

    def link(self, page, text, target):
        if "://" in target:
            return f"[{text}]({target})"
        file, _, anchor = target.partition("#")
        path = Path(os.path.normpath(page.parent / file)) if file else page
        if not path.exists():
            raise SystemExit(f"{page}: the link to {target} leads to no file")
        if path.is_relative_to("include") and path.is_file() and "detail" not in path.parts:
            label = str(path.relative_to("include"))
        else:
            label = section_id(path, anchor) if anchor else page_id(path)
            if path not in self.pages + self.sources:
                self.sources.append(path)
        return rf'\ref {label} "{text.replace("`", "")}"'

    def convert_text(self, page, line):
        def replace(found):
            if found[0].startswith("`"):
                code = found[0].strip("`")
                url = self.url_of_code(code)
                return f'<a class="el" href="{url}">{code_span(code)}</a>' if url else code_span(code)
            is_image, text, target = found.groups()
            return f'<img src="{Path(target).name}" alt="{text}">' if is_image else self.link(page, text, target)

        line = re.sub(r'(<img src=")[^"]*/', r"\1", line)
        return re.sub(f"{CODE_SPAN}|{LINK}", replace, line)

    def convert_heading(self, page, marks, heading):
        text = heading.replace("`", "")
        if marks == "#":
            self.title, label, url = text, page_id(page), f"{page_id(page)}.html"
        else:
            label = section_id(page, github_anchor(heading))
            # GitHub numbers a heading that repeats.
            while any(section["url"].endswith("#" + label) for section in self.sections):
                label += "-1"
            url = f"{page_id(page)}.html#{label}"
        self.sections.append({"name": text, "kind": self.title if marks != "#" else "manual", "url": url, "text": ""})
        return f"{marks} {text} {{#{label if label != 'index' else 'mainpage'}}}"

    def convert(self, page):
        lines, closer = [], None
        for line in page.read_text().splitlines():
            if closer == "-->" or (not closer and line.startswith("<!--")):
                closer = None if line.endswith("-->") else "-->"
                line = ""
            elif line.lstrip().startswith("```"):
                if not closer:
                    language = "cpp" if line.endswith(("cpp", "glsl")) else "unparsed"
                    line = line.partition("`")[0] + f"```{{.{language}}}"
                closer = None if closer else "```"
            elif not closer and (heading := re.fullmatch(r"(#+) (.*)", line)):
                line = self.convert_heading(page, *heading.groups())
            elif closer:
                self.sections[-1]["text"] += " " + line.strip()
            else:
                self.sections[-1]["text"] += " " + re.sub(r"\]\([^)]*\)|[`\[]|\|---|\*\*", "", line).strip("| ")
                line = self.convert_text(page, line)
            lines.append(line)
        return "\n".join(lines) + "\n"

    def convert_source(self, path):
        """A page that shows a file, or the code and the subfolders of a folder."""
        if path.suffix == ".md":
            return self.convert(path)
        lines = [f"# {path} {{#{page_id(path)}}}", ""]
        for file in sorted(path.iterdir()) if path.is_dir() else [path]:
            if (file / "main.cpp").exists():
                lines += [f"- {self.link(README, file.name, str(file))}", ""]
            elif file == path or file.suffix in (".cpp", ".hpp") or file.name == "README.md":
                language = "cpp" if file.suffix in (".cpp", ".hpp") else "unparsed"
                lines += [f"**{file.name}**", "", f"~~~~{{.{language}}}", file.read_text(), "~~~~", ""]
        return "\n".join(lines)

    def write(self, folder):
        """Writes all pages into `folder`, and returns their paths in order."""
        written = []

        def add(name, text):
            written.append(folder / name)
            written[-1].parent.mkdir(parents=True, exist_ok=True)
            written[-1].write_text(text)

        for page in self.pages:
            add(page, self.convert(page))
        for path in self.sources:  # which grows as they link to more
            add(f"{page_id(path)}.md", self.convert_source(path))
        entries = "".join(f'- \\subpage {page_id(path)} "{path}"\n' for path in sorted(self.sources))
        add("sources.md", "# Source files {#sources}\n\nThe files that the manual links to:\n\n" + entries)
        return written
