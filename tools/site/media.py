"""Gathers a program's page, picture and recordings. Its native build makes those that the tree does not have."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from programs import opening_comment

# Two seconds in: as it starts, or as its `picture.txt` plays it.
PICTURE_TICKS = 120
# A recording goes on for so long after its script's last line.
CLOSING_TICKS = 180


def run_headless(executable, *flags):
    if not executable.is_file():
        raise SystemExit(f"{executable}: error: there is no such program; ./run site builds it")
    with tempfile.TemporaryDirectory() as user_dir:
        command = [str(part) for part in (executable.resolve(), "--headless", "--user-dir", user_dir, *flags)]
        if subprocess.run(command, stdout=subprocess.DEVNULL).returncode != 0:
            raise SystemExit(f"error: this failed: {' '.join(command)}")


def last_tick(script):
    return max(map(int, re.findall(r"(?m)^\d+", script.read_text(encoding="utf-8"))), default=0)


def add_page(program, pages, site):
    built = pages / f"{program.name}-web"
    if not (built / "index.html").is_file():
        raise SystemExit(f"{built}: error: there is no index.html; ./run site builds it")
    shutil.copytree(built, site / "play" / program.name)
    program.playable = True


def add_picture(program, native, site):
    picture = f"pictures/{program.name}.png"
    (site / "pictures").mkdir(exist_ok=True)
    script = program.folder / "picture.txt"
    in_manual = [file for file in (Path("docs/images") / f"{program.name}.{kind}" for kind in ("png", "jpg")) if file.exists()]
    if program.playable and not program.is_game:
        flags = ["--script", script, "--ticks", last_tick(script) + 1] if script.exists() else ["--ticks", PICTURE_TICKS]
        run_headless(native / program.name, *flags, "--screenshot", site / picture)
    elif in_manual:
        picture = f"pictures/{in_manual[0].name}"
        shutil.copy(in_manual[0], site / picture)
    else:
        return
    program.picture = picture


def add_recordings(program, native, site):
    """Each input script is recorded afresh, so it replays exactly on the page that was built with it."""
    folder = site / "play" / program.name
    recordings = []
    for script in sorted(program.folder.glob("scripts/*.txt")):
        file = f"{script.stem}.rec"
        run_headless(native / program.name, "--script", script, "--ticks", last_tick(script) + CLOSING_TICKS, "--record", folder / file)
        recordings.append((file, opening_comment(script, "#")))
    for report in sorted(program.folder.glob("replays/*.rec")):
        shutil.copy(report, folder)
        recordings.append((report.name, "A player's bug report."))
    program.recordings = tuple(recordings)
