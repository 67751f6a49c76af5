"""The site's own pages. `root` is the way from a page back to the site's top: "" or "../"."""

import re
from pathlib import Path
from urllib.parse import quote

from markup import Html, code, fill, inline, is_paragraph, join, render, section_of, template
from programs import LANGUAGES

NAVIGATION = {"Play": "gallery.html", "Tutorial": "docs/page-tutorial.html", "Manual": "docs/pages.html", "Reference": "docs/modules.html"}


def navigation(root, current):
    links = (fill('<a href="$url"$current>$label</a>', url=root + url, label=label,
                  current=Html(' aria-current="true"' if label == current else "")) for label, url in NAVIGATION.items())
    return template("navigation.html", root=root, links=join(links))


def whole_page(root, title, description, current, content):
    return template("page.html", root=root, title=title, description=description.replace("`", ""),
                    navigation=navigation(root, current), content=content)


def picture_of(program, root):
    """With no picture, the start of its code stands in."""
    if program.picture:
        return fill('<img src="$url" alt="" loading="lazy">', url=root + program.picture)
    lines = program.sources[0].read_text(encoding="utf-8").splitlines()
    return fill('<span class="excerpt" aria-hidden="true">$text</span>',
                text="\n".join([line for line in lines if line and not line.startswith("//")][:14]))


def address_of(program, root, recording=None):
    return f"{root}play/{quote(program.name)}/index.html" + (f"?replay={quote(recording)}" if recording else "")


def player(program, root):
    links = [fill('<a href="$url">Open it alone</a>', url=address_of(program, root))]
    if program.recordings:
        links.append(fill('<a href="$url" data-plays>Play here</a>', url=address_of(program, root)))
    links += [fill('<a href="$url" data-plays title="$caption">Watch $file</a>', url=address_of(program, root, file), file=file,
                   caption=caption) for file, caption in program.recordings]
    advice = ("This one needs a keyboard or a gamepad." if program.needs_keys else
              "Touch the game to show its controls." if program.has_touch_controls else "")
    return template("player.html", title=program.title, url=address_of(program, root), picture=picture_of(program, root),
                    links=join(links), advice=advice)


def cards(programs):
    return join(template("card.html", url=program.page, picture=picture_of(program, ""), title=program.title,
                         summary=inline(program.summary), note="" if program.playable else "source only") for program in programs)


def gallery(programs):
    examples = sorted((p for p in programs if not p.is_game), key=lambda example: not example.playable)
    return template("gallery.html", games=cards(p for p in programs if p.is_game), examples=cards(examples))


def gallery_page(programs):
    return whole_page("", "Reprise: Games and examples", "The games and examples of Reprise, playable beside their source.",
                      "Play", fill('<main class="column"><h1>Games and examples</h1>$gallery</main>', gallery=gallery(programs)))


def front_page(programs):
    readme = Path("README.md").read_text(encoding="utf-8")
    opening, complete = section_of(readme, "Reprise"), section_of(readme, "A complete program")
    pitch = next(filter(is_paragraph, opening), "")
    commands = next((block for block in opening if block.startswith("```")), "")
    if not (pitch and commands and complete):
        raise SystemExit('README.md: error: the site needs its first paragraph, its first commands and "A complete program"')
    headline, rest = re.split(r"(?<=\.)\s", pitch, maxsplit=1)

    featured = next(program for program in programs if program.playable)
    recordings = [fill('<li><a href="$url"><code>$name/?replay=$file</code></a> <span>$caption</span></li>',
                       url=address_of(program, "", file), name=program.name, file=file, caption=caption)
                  for program in programs for file, caption in program.recordings]
    content = template("front.html", headline=inline(headline), pitch=inline(rest), player=player(featured, ""),
                       featured=featured.title, featured_page=featured.page, about=inline(featured.about, keys=True),
                       games=cards(p for p in programs if p.is_game), count=sum(not p.is_game for p in programs),
                       recordings=template("recordings.html", items=join(recordings)) if recordings else "",
                       complete=join(map(render, complete)), commands=render(commands))
    return whole_page("", "Reprise: a deterministic 2D game engine", " ".join(pitch.split()), None, content)


def guide_of(program):
    def links(files):
        return Html(", ".join(fill('<a href="#$file">$file</a>', file=file) for file in re.findall(r"`([^`]+)`", files)))

    rows = [fill("<dt>$files</dt><dd>$shows</dd>", files=links(files), shows=inline(shows)) for files, shows in program.guide]
    return fill('<h2>What its code shows</h2><dl class="guide">$rows</dl>', rows=join(rows)) if rows else ""


def manual_of(program):
    links = [fill('<a href="../docs/page-$page.html">$title</a>', page=page, title=title) for page, title in program.manual]
    return Html("In the manual: " + " · ".join(links)) if links else ""


def program_page(program):
    files = {path.relative_to(program.folder).as_posix(): path for path in program.sources}
    if program.playable:
        screen = player(program, "../")
    else:
        screen = fill('$picture<p class="note">This one is not built for the browser.</p>',
                      picture=fill('<div class="screen">$image</div>', image=picture_of(program, "../")) if program.picture else "")
    content = template(
        "program.html", title=program.title, folder=program.folder.as_posix(), summary=inline(program.summary, keys=True), screen=screen,
        about=inline(program.about, keys=True), guide=guide_of(program), manual=manual_of(program), width=program.width,
        tabs=join(fill('<a href="#$name">$name</a>', name=name) for name in files),
        files=join(fill('<section class="file" id="$name"><h3>$name</h3>$code</section>', name=name,
                        code=code(path.read_text(encoding="utf-8"), LANGUAGES[path.suffix], numbered=True))
                   for name, path in files.items()))
    return whole_page("../", f"Reprise: {program.title}", program.summary, "Play", content)
