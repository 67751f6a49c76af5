#!/usr/bin/env bash
# The shipped archive of horde runs from elsewhere, on its own libraries and pack, as the built program does.
. "$(dirname "$0")/common.sh"

cmake --build "$build_dir" --target horde_ship
mkdir "a player's games"
tar -xf "$build_dir"/shipped/horde-linux-*.tar.gz -C "a player's games"
folder="$work/a player's games/horde"

[[ -z $(find "$folder" -type l) ]]
expect_not_in "$(readelf --dynamic "$folder/horde")" "$build_dir"
loaded=$(ldd "$folder/horde")
for library in libSDL2-2.0.so.0 libfreetype.so. libFLAC.so. libopusfile.so. libwebp.so.; do expect_in "$loaded" "$folder/lib/$library"; done
grep -q "Dear ImGui" "$build_dir/bin/horde"
if grep -q "Dear ImGui" "$folder/horde"; then fail "the shipped program holds the inspector"; fi
expect_not_in "$(ls "$folder/lib")" '^lib(c|m|mvec|stdc\+\+|GL|X11)\.so'

if command -v dpkg-query >/dev/null; then
    for library in "$folder"/lib/*; do
        notice=$(sed -n "s|^lib/${library##*/}: see \([^;]*\);.*|\1|p" "$folder/licenses/README.txt")
        [[ -f $folder/licenses/$notice ]] || fail "${library##*/} has no notice"
    done
    expect_in "$(cat "$folder/licenses/common/LGPL-2.1.txt")" "GNU LESSER GENERAL PUBLIC LICENSE"
fi
cmp "$folder/licenses/reprise.txt" "$source_dir/LICENSE"
cmp "$folder/licenses/unicode.txt" "$source_dir/cmake/ship/unicode.txt"

# Where the system lets us, the program runs with an empty folder mounted over the build and the sources.
hidden=()
if unshare --map-root-user --mount true; then
    hidden=(unshare --map-root-user --mount sh -c 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && "$@"'
        - "$build_dir" "$source_dir")
    if "${hidden[@]}" test -e "$build_dir/bin/horde"; then fail "the build folder is still in sight"; fi
fi
flags=(--headless --monkey --ticks 300)
"${hidden[@]}" "$folder/horde" "${flags[@]}" --screenshot shipped.png >shipped.txt
"$build_dir/bin/horde" "${flags[@]}" --screenshot built.png >built.txt
expect_in "$(cat shipped.txt)" "tick=300 hash="
cmp shipped.txt built.txt
cmp shipped.png built.png
