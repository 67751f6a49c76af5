#!/usr/bin/env bash
# A developer on Windows uses the `reprise` command, and opens a recording in the inspector.
. "$(dirname "$0")/players.sh"

start_desktop
start_windows
tool=$build_dir/windows/bin/reprise.exe
horde=$build_dir/windows/bin/horde.exe
assets=$source_dir/games/horde/assets

wine "$tool" pack "$assets" -o "données 1.zip" --target windows
wine "$tool" check "données 1.zip"
wine "$horde" --headless --assets "données 1.zip" --monkey --ticks 200 --record run.rec --trace run.jsonl --screenshot last.png
[[ -s last.png ]]
[[ $(wine "$tool" info run.rec) == "$("$reprise" info run.rec)" ]]
[[ $(wine "$tool" trace why run.jsonl 20) == "$("$reprise" trace why run.jsonl 20)" ]]
# The first starts child processes on Windows.
wine "$tool" compare "$horde" "$horde" run.rec
"$reprise" compare "$build_dir/bin/horde" "$horde" run.rec --launcher-b wine

# The colour of the inspector's panes covers a fifth of the screen.
shows_inspector() {
    ffmpeg -loglevel error -f x11grab -i "$DISPLAY" -frames:v 1 -f rawvideo -pix_fmt rgb24 - |
        python3 -c 'import sys; screen = sys.stdin.buffer.read(); sys.exit(screen.count(b"\x1b\x1e\x25") * 15 < len(screen))'
}
if shows_inspector; then fail "the empty desktop looks like the inspector"; fi
wine "$horde" --replay run.rec --inspect >game.log 2>&1 &
eventually shows_inspector
