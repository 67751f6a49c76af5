"""Reads what the tree says of each game and example, so that the site needs no words of its own about them."""

import re
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from markup import is_paragraph, section_of

LANGUAGES = {".cpp": "cpp", ".hpp": "cpp", ".glsl": "glsl"}


@dataclass
class Program:
    name: str
    folder: Path
    sources: list  # the one with the opening comment is first
    summary: str  # one line
    about: str  # a paragraph that names the controls
    guide: list  # pairs of files and what they show, in Markdown
    manual: list  # pairs of the name and the title of each page that mentions it
    width: int  # in logical pixels
    needs_keys: bool  # it cannot be played by touch
    has_touch_controls: bool
    playable: bool = False
    picture: str = ""  # from the site's root
    recordings: tuple = ()  # pairs of a file beside its page, and a caption

    @property
    def is_game(self):
        return self.folder.parent.name == "games"

    @property
    def title(self):
        return self.name.capitalize() if self.is_game else self.name

    @property
    def page(self):
        return f"{self.folder.as_posix()}.html"


def opening_comment(path, mark="//"):
    lines = takewhile(lambda line: line.startswith(mark), path.read_text(encoding="utf-8").splitlines())
    return " ".join(line.removeprefix(mark).strip() for line in lines if not line.startswith(f"{mark} usage:"))


def read_program(folder, manual):
    name = folder.name
    sources = sorted(path for path in folder.rglob("*") if path.suffix in LANGUAGES)
    candidates = [folder / file for file in ("main.cpp", f"{name}.cpp", f"{name}.hpp")]
    first = next((path for path in candidates if path in sources and opening_comment(path)), None)
    if not first:
        raise SystemExit(f"{folder}: error: main.cpp, {name}.cpp or {name}.hpp must open with a comment that says what this is")
    sources.sort(key=lambda path: (path != first, path.parent != folder))

    comment = opening_comment(first)
    section = section_of(manual["games"], name)
    mention = rf"\b{re.escape(folder.as_posix())}\b"
    summary = comment if folder.parent.name == "games" else re.split(r"(?<=\.) ", comment)[0]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    has_touch_controls = "TouchControls" in text
    size = re.search(r"rp::Game game\{\{[^;]*\.size = \{(\d+)", text)
    return Program(
        name=name,
        folder=folder,
        sources=sources,
        summary=summary,
        about=next(filter(is_paragraph, section), comment.removeprefix(summary).strip()),
        guide=re.findall(r"(?m)^\| (`[\w/]+\.(?:cpp|glsl)`[^|]*) \| (.*) \|$", "\n".join(section)),
        manual=[(page, body.partition("\n")[0].lstrip("# ")) for page, body in manual.items() if re.search(mention, body)],
        width=int(size[1]) if size else 320,
        needs_keys=not has_touch_controls and bool(re.search(r"\.direction\(\)|\.bind_(axis|vector)\(", text)),
        has_touch_controls=has_touch_controls,
    )


def read_programs():
    """The games in the manual's order, and then the examples, the shortest first."""
    manual = {page.stem: page.read_text(encoding="utf-8") for page in sorted(Path("docs").glob("*.md"))}
    games, examples = ([read_program(folder, manual) for folder in sorted(Path(parent).iterdir()) if any(folder.glob("*.cpp"))]
                       for parent in ("games", "examples"))
    games.sort(key=lambda game: manual["games"].find(f"## {game.title}\n"))
    examples.sort(key=lambda example: sum(path.stat().st_size for path in example.sources))
    return games + examples
