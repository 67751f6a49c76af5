#!/usr/bin/env bash
# A player unpacks horde on Windows, plays it by keys, saves, loses it to a kill, and continues. Both of her recordings
# replay exactly on Linux and on Arm.
. "$(dirname "$0")/players.sh"

unpack "$build_dir/shipped/horde-windows.zip" "Mes jeux préférés"
folder="$work/Mes jeux préférés/horde-windows"
expect_in "$(x86_64-w64-mingw32-objdump -p "$folder/horde.exe")" "(Windows GUI)"
resources=$(resources_of "$folder/horde.exe")
for part in RT_GROUP_ICON '"ProductName", "horde"' RT_MANIFEST; do expect_in "$resources" "$part"; done
for dll in "$folder"/*.dll; do
    notice=$(sed -n "s|^${dll##*/}: see \([^;]*\);.*|\1|p" "$folder/licenses/README.txt")
    grep -q "GNU LESSER GENERAL PUBLIC LICENSE" "$folder/licenses/$notice"
done
for name in reprise sdl2 box2d freetype mingw-w64-common; do [[ -s $folder/licenses/$name.txt ]]; done

start_desktop
start_windows
data=$WINEPREFIX/drive_c/users/Zoë/AppData/Roaming/reprise/Horde

find_window() { window=$(xdotool search --onlyvisible --name '^Horde$'); }
find_recording() { recording=$(find "$data/recordings" -name 'run-*.rec' -newer started 2>/dev/null | grep .); }
has_grown_to() { (($(stat -c %s "$recording") >= $1)); }
# A tick adds at least 4 bytes to the recording, so this waits as long on a slow machine as it must.
pass_ticks() { eventually has_grown_to $(($(stat -c %s "$recording") + 4 * $1)); }

# hold TICKS KEY...
hold() {
    xdotool keydown "${@:2}"
    pass_ticks "$1"
    xdotool keyup "${@:2}"
    pass_ticks 10
}

# As by a double click: with no flags.
start_game() {
    touch started
    wine "$folder/horde.exe" >>game.log 2>&1 &
    game=$!
    eventually find_window
    eventually find_recording
    xdotool mousemove --window "$window" 700 20 windowfocus --sync "$window" click 1
    pass_ticks 30
}

kill_game() {
    kill -KILL "$game"
    wait "$game" 2>/dev/null || true
    cp "$recording" "$1"
}

start_game
hold 5 Return
hold 90 Right space
hold 5 F5
eventually test -s "$data/saves/quick.save"
hold 30 Up
kill_game first.rec

start_game
hold 5 F9
hold 60 Left space
kill_game second.rec
expect_in "$(cat game.log)" crash-

# With no terminal to print to, a failure at the start opens a message box, and the game ends when that is closed.
cp -r "$folder" broken
echo "not a zip" >broken/horde-assets.zip
wine start /wait /unix "$work/broken/horde.exe" </dev/null >/dev/null 2>&1 &
game=$!
find_box() { window=$(xdotool search --onlyvisible --name '^horde$'); }
eventually find_box
xdotool windowfocus --sync "$window" key Return
status=0
wait "$game" || status=$?
((status == 2)) || fail "the game with a broken pack ended with status $status"

for run in first second; do
    flags=(--headless --replay "$run.rec")
    ending=$("$build_dir/bin/horde" "${flags[@]}" --trace "$run.jsonl")
    expect_in "$ending" " hash="
    [[ $(wine "$folder/horde.exe" "${flags[@]}") == "$ending" ]]
    [[ $(qemu-aarch64 -L /usr/aarch64-linux-gnu "$build_dir/arm/bin/horde" "${flags[@]}") == "$ending" ]]
    echo "$run run: $ending on Windows, Linux and Arm"
done

# The second run never chose "Fight", yet its hero stands where the first run's had walked to.
tick_of() { grep -m 1 "\"type\":\"$1\"" "$2" | grep -oP '"tick":\K[0-9]+'; }
hero_at() {
    "$build_dir/bin/horde" --headless --replay "$1" --ticks "$2" --dump dump.json >/dev/null
    python3 -c 'import json
def heroes(node):
    if isinstance(node, dict):
        if "Hero" in node and "Transform" in node:
            print(node["Transform"]["position"])
        node = list(node.values())
    for child in node if isinstance(node, list) else []:
        heroes(child)
heroes(json.load(open("dump.json")))' | grep .
}
began=$(hero_at first.rec $(($(grep -m 1 '"scene":"Play"' first.jsonl | grep -oP '"tick":\K[0-9]+') + 1)))
saved=$(hero_at first.rec "$(tick_of GameSaved first.jsonl)")
loaded=$(hero_at second.rec "$(tick_of GameLoaded second.jsonl)")
[[ $saved != "$began" && $loaded == "$saved" ]] || fail "the hero began at $began, saved at $saved, and loaded at $loaded"
echo "the hero began at $began, and was saved and loaded at $saved"
