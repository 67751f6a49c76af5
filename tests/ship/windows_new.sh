#!/usr/bin/env bash
# A game from `reprise new`, outside the tree, ships for Windows with one command, and plays there with all its assets.
. "$(dirname "$0")/players.sh"

game="Zoë's game"
"$reprise" new "$game"
"$reprise" ship "$game" --target windows
unpack "$game/build/shipped/$game-windows.zip" unpacked
diff -r "unpacked/$game-windows" "$game/build/shipped/$game-windows"
exe="unpacked/$game-windows/$game.exe"
expect_in "$(resources_of "$exe")" "FILEVERSION 0, 1, 0, 0"

start_desktop
start_windows
echo "0 press right" >walk.txt
expect_in "$(wine "$exe" --headless --ticks 50 --script walk.txt --trace trace.jsonl --screenshot last.png)" "tick=50 hash="
expect_in "$(grep CoinTaken trace.jsonl)" '"game.cpp:'
[[ -s last.png ]]

# An icon and a version of its own, and a sound that Windows has no decoder for.
cp "$game/assets/hero.png" "$game/assets/icon.png"
sed -i 's/ASSETS assets/& VERSION 2.10.3/' "$game/CMakeLists.txt"
ffmpeg -loglevel error -i "$game/assets/chime.wav" "$game/assets/chime.mp3"
rm "$game/assets/chime.wav"
"$reprise" ship "$game" --target windows
exe="$game/build/shipped/$game-windows/$game.exe"
expect_in "$(resources_of "$exe")" "FILEVERSION 2, 10, 3, 0"
"$reprise" icon --image "$game/assets/hero.png" -o hero.ico
python3 -c 'import sys; sys.exit(open("hero.ico", "rb").read().split(b"\x89PNG")[-1] not in open(sys.argv[1], "rb").read())' "$exe"
wine "$exe" --headless --ticks 100 --script walk.txt --audio heard.wav 2>warnings.txt
[[ ! -s warnings.txt && -n $(tail -c +100 heard.wav | tr -d '\0\n' | head -c 1) ]]

# A DLL that the player would lack stops the shipping, and leaves no archive.
printf 'LIBRARY absent.dll\nEXPORTS\nabsent\n' >absent.def
x86_64-w64-mingw32-dlltool --input-def absent.def --output-lib "$game/libabsent.a"
sed -i 's|ASSETS assets|& LINKS "${CMAKE_SOURCE_DIR}/libabsent.a"|' "$game/CMakeLists.txt"
echo 'extern "C" int absent(); int present = absent();' >>"$game/main.cpp"
expect_refusal "absent.dll" "$reprise" ship "$game" --target windows
[[ ! -e "$game/build/shipped/$game-windows.zip" ]]

# Beside its import library it is found, and goes along.
echo 'int absent(void) { return 1; }' | x86_64-w64-mingw32-gcc-posix -x c -shared -o "$game/absent.dll" -
"$reprise" ship "$game" --target windows
cmp "$game/absent.dll" "$game/build/shipped/$game-windows/absent.dll"
expect_in "$(wine "$exe" --headless --ticks 5)" "tick=5 hash="
