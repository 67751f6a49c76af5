#!/usr/bin/env bash
# `reprise ship` refuses what it cannot ship and names what it lacks; `reprise icon` scales an image to each size.
. "$(dirname "$0")/common.sh"

"$reprise" new game
expect_refusal 'no target named "mac"; the targets are linux, windows and web' "$reprise" ship game --target mac
expect_refusal "nowhere: no such folder" "$reprise" ship nowhere
expect_refusal "game/assets: the folder has no CMakeLists.txt" "$reprise" ship game/assets
cp -r game 'a;b'
expect_refusal "which CMake cannot build with" "$reprise" ship 'a;b'
cp -r game 'a[b'
expect_refusal "unmatched square bracket" "$reprise" ship 'a[b'

# On a machine with CMake and no package manager that it knows.
mkdir tools
expect_refusal "shipping needs CMake" env PATH="$work/tools" "$reprise" ship game --target windows
ln -s "$(command -v cmake)" tools/
expect_refusal "apt-get install ninja-build g++-mingw-w64-x86-64-posix" \
    env PATH="$work/tools" "$reprise" ship game --target windows
ln -s "$(command -v cmake)" tools/ninja
ln -s "$(command -v cmake)" tools/python3
expect_refusal "./emsdk install" env PATH="$work/tools" REPRISE_CACHE="$work/cache" "$reprise" ship game --target web
[[ ! -e game/build ]]

# pixel_of ICO SIDE X Y: as hexadecimal RGBA.
pixel_of() {
    local sides=(16 32 48 64 128 256) index=0
    while ((sides[index] != $2)); do ((++index)); done
    ffmpeg -loglevel error -i "$1" -map "0:$index" -vf "format=rgba,crop=1:1:$3:$4" -f rawvideo - | od -An -tx1 | tr -d ' '
}
# Four by two: red, blue, and two columns of a green that is transparent.
for _ in 1 2; do printf '\xff\x00\x00\xff\x00\x00\xff\xff\x00\xff\x00\x00\x00\xff\x00\x00'; done |
    ffmpeg -loglevel error -f rawvideo -pix_fmt rgba -s 4x2 -i - small.png
"$reprise" icon --image small.png -o small.ico
[[ $(pixel_of small.ico 256 63 64) == ff0000ff && $(pixel_of small.ico 256 64 191) == 0000ffff ]]
[[ $(pixel_of small.ico 256 0 63) == 00000000 && $(pixel_of small.ico 16 0 12) == 00000000 ]]
ffmpeg -loglevel error -i small.png -vf "scale=4:4:flags=neighbor,loop=63:1,tile=16x4" -frames:v 1 large.png
"$reprise" icon --image large.png -o large.ico
[[ $(pixel_of large.ico 16 3 7) == 80008080 ]]
"$reprise" icon -o default.ico
[[ $(pixel_of default.ico 48 24 40) == *ff ]]
"$reprise" icon --image small.png -o page.png
[[ $(ffmpeg -loglevel error -i page.png -vf "format=rgba,crop=1:1:95:143" -f rawvideo - | od -An -tx1) == " 00 00 ff ff" ]]
expect_refusal "game/main.cpp" "$reprise" icon --image game/main.cpp -o bad.ico
expect_refusal "say where to write the icon" "$reprise" icon
