"""usage: publish.py RESULTS DOCS

Rewrites the figures of DOCS/performance.md, between their marks, and draws its chart.
"""

import html
import math
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

PEERS = {
    "entt": "EnTT",
    "entt-group": "an EnTT group",
    "sigc": "libsigc++",
    "heap": "heap",
    "function": "std::function",
    "sfml": "SFML",
    "sdl": "SDL",
    "box2d": "bare Box2D",
    "unlit": "no lights",
    "small": "a small map",
    "off": "not recording",
    "tick": "one tick",
    "ticks": "8 ticks",
    "alone": "horde alone",
    "xxh3": "XXH3",
    "queries": "queries",
    "native": "the native build",
    "limit": "the limit",
}
FOLDERS = ["world", "entities", "sprites", "lights", "tiles", "physics", "replay", "rollback", "compile", "web", "events"]


def read(results):
    """Gives {row: {peer: (our time, its time, ratio, unit)}} and [(figure, text)]."""
    rows, figures = {}, []
    for line in results.read_text().splitlines():
        name, *rest = line.split("\t")
        if len(rest) == 1:
            figures.append((name, rest[0]))
        else:
            peer, ours, theirs, ratio, unit = rest
            rows.setdefault(name, {})[peer] = (ours, theirs, float(ratio), unit)

    def place(name):
        folder = name.split("/")[0]
        return FOLDERS.index(folder) if folder in FOLDERS else len(FOLDERS)

    return {name: rows[name] for name in sorted(rows, key=place)}, figures


def chief_peer(sides):
    return next(peer for peer in sides if peer != "bare")


def table(*lines):
    head, *body = ["| " + " | ".join(cells) + " |" for cells in lines]
    return "\n".join([head, "|---" * len(lines[0]) + "|", *body])


def ratios(rows):
    lines = [("Row", "For each", "Reprise", "Peer", "Its time", "Ratio", "Bare loop")]
    for name, sides in rows.items():
        peer = chief_peer(sides)
        ours, theirs, ratio, unit = sides[peer]
        bare = sides["bare"][1] if "bare" in sides else ""
        lines.append((f"`{name}`", unit, ours, PEERS.get(peer, peer), theirs, f"**{ratio:.2f}**", bare))
    return table(*lines)


def other_queues(rows):
    peers = ["sigc", "heap", "function"]
    lines = [("Ratio to", *(PEERS[peer] for peer in peers))]
    for name, sides in rows.items():
        if "heap" in sides:
            lines.append((f"`{name}`", *(f"{sides[peer][2]:.2f}" if peer in sides else "" for peer in peers)))
    return table(*lines)


def machine():
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = subprocess.check_output(["c++", "-dumpfullversion"], text=True).strip()
    return (
        f"Measured on {processor[1] if processor else platform.machine()} with {os.cpu_count()} cores, "
        f"{platform.freedesktop_os_release()['PRETTY_NAME']}, g++ {compiler} `-O2`."
    )


def chart(rows):
    """A bar for each row, from a ratio of 1 on a logarithmic scale."""
    bars = [(name, chief_peer(sides), sides[chief_peer(sides)][2]) for name, sides in rows.items()]
    low = min(-1, math.floor(math.log2(min(ratio for *_, ratio in bars))))
    high = max(1, math.ceil(math.log2(max(ratio for *_, ratio in bars))))
    left, right, top, step = 300, 750, 56, 22
    bottom = top + step * len(bars)

    def x_of(ratio):
        return round(left + (math.log2(ratio) - low) / (high - low) * (right - left), 1)

    def text(x, y, words, style=""):
        return f'<text x="{x}" y="{y}" {style}>{html.escape(words)}</text>'

    parts = [text(12, 22, "The peer's time over Reprise's: to the right of 1, Reprise is faster", 'font-weight="bold"')]
    for power in range(low, high + 1):
        x = x_of(2**power)
        parts.append(f'<path d="M{x} {top - 4}V{bottom}" stroke="{"#ddd" if power else "#222"}"/>')
        parts.append(text(x, top - 10, f"{2**power:g}", 'text-anchor="middle" fill="#666"'))
    for index, (name, peer, ratio) in enumerate(bars):
        y = top + step * index
        start, end = sorted([x_of(1), x_of(ratio)])
        colour = "#2a7ab0" if ratio >= 1 else "#d08030"
        parts.append(text(12, y + 15, name))
        parts.append(text(190, y + 15, PEERS.get(peer, peer), 'fill="#666"'))
        parts.append(f'<rect x="{start}" y="{y + 4}" width="{end - start:.1f}" height="14" fill="{colour}"/>')
        parts.append(text(round(end + 5, 1), y + 15, f"{ratio:.2f}"))
    size = f'width="800" height="{bottom + 12}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([head, f'<rect {size} fill="#fff"/>', *parts, "</svg>\n"])


def main(results, docs):
    rows, figures = read(results)
    if "entt" not in rows.get("events/now-1", {}):
        sys.exit("error: the results lack EnTT, so they are not published")
    if "web/tick" not in rows:
        sys.exit("error: the results lack the web's rows, so they are not published")
    page = (docs / "performance.md").read_text()
    sections = {
        "machine": machine(),
        "ratios": ratios(rows),
        "other queues": other_queues(rows),
        "figures": table(("Name", "Result"), *((f"`{name}`", text) for name, text in figures)),
    }
    for mark, section in sections.items():
        before, rest = page.split(f"<!-- {mark} -->\n")
        page = f"{before}<!-- {mark} -->\n{section}\n\n{rest[rest.index('<!-- end -->'):]}"
    (docs / "performance.md").write_text(page)
    (docs / "images" / "performance.svg").write_text(chart(rows))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
