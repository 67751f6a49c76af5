"""Writes HTML: from templates, from source code, and from the little Markdown that the site takes from the manual."""

import html
import re
import string
import sys
from pathlib import Path

# Only Debian's own Python looks there for Debian's modules.
sys.path.append("/usr/lib/python3/dist-packages")
from pygments import highlight  # noqa: E402
from pygments.formatters import HtmlFormatter  # noqa: E402
from pygments.lexers import get_lexer_by_name  # noqa: E402

TEMPLATES = Path(__file__).resolve().parent / "templates"
KEY = r"\b(?:WASD|TFGH|IJKL|Space|Enter|Escape|Tab|Ctrl|Left|Right|Down|F\d+|[B-Z])\b(?!-)"


class Html(str):
    """Text that is HTML already. `fill` escapes everything else."""


def fill(pattern, **values):
    escaped = {name: value if isinstance(value, Html) else html.escape(str(value)) for name, value in values.items()}
    return Html(string.Template(pattern).substitute(escaped))


def template(file, **values):
    return fill((TEMPLATES / file).read_text(encoding="utf-8"), **values)


def join(parts):
    return Html("\n".join(fill("$part", part=part) for part in parts))


def inline(text, keys=False):
    """Keeps spans of code, and the text of links. With `keys`, the names of keys are shown as keys."""
    parts = html.escape(re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", text)).split("`")
    if keys:
        parts[::2] = [re.sub(KEY, r"<kbd>\g<0></kbd>", part) for part in parts[::2]]
    parts[1::2] = [f"<code>{part}</code>" for part in parts[1::2]]
    return Html("".join(parts))


def code(text, language, numbered=False):
    lines = highlight(text, get_lexer_by_name(language), HtmlFormatter(nowrap=True)).removesuffix("\n").split("\n")
    if numbered:
        lines = [f'<span class="line">{line}</span>' for line in lines]
    return Html('<pre tabindex="0"><code>' + "\n".join(lines) + "</code></pre>")


def blocks_of(markdown):
    """Its paragraphs, tables and blocks of code, without comments."""
    blocks = re.findall(r"(?ms)^```.*?^```$|^<!--.*?-->$|\S.*?(?=\n\n|\n```|\n?\Z)", markdown)
    return [block for block in blocks if not block.startswith("<!--")]


def is_paragraph(block):
    return not block.startswith(("#", "!", "<", "|", "```"))


def render(block):
    """A paragraph or a block of code."""
    if fenced := re.fullmatch(r"(?s)```(\w*)\n(.*)```", block):
        return code(fenced[2], fenced[1] or "text")
    return fill("<p>$text</p>", text=inline(block))


def section_of(markdown, heading):
    """The blocks under a heading of any level, up to the next one. Empty if there is no such heading."""
    blocks, inside = [], False
    for block in blocks_of(markdown):
        if block.startswith("#"):
            inside = block.lstrip("# ").lower() == heading.lower()
        elif inside:
            blocks.append(block)
    return blocks
