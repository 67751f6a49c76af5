#!/usr/bin/env bash
# `reprise new` writes a project that finds the engine, and refuses what would harm files or fail to build.
. "$(dirname "$0")/common.sh"

mkdir empty
(cd empty && "$reprise" new .)
expect_in "$(cat empty/CMakeLists.txt)" 'reprise_add_game("empty" '
grep -qE '\.id = "empty-[0-9a-f]{8}"' empty/game.cpp
cmp empty/assets/hero.png "$source_dir/examples/starter/assets/hero.png"

# The build folder serves as the engine, and a game may have a name that CMake keeps for itself.
"$reprise" new deep/down/test/
cmake -S deep/down/test -B test-build -G Ninja
expect_in "$(ninja -C test-build -t commands all)" "/test-build/bin/test"

# A folder's name is neither a truth value nor code, in a CMake file that its user wrote too.
mv deep/down/test/assets deep/down/test/off
sed -i 's/ASSETS assets/ASSETS off/' deep/down/test/CMakeLists.txt
cmake test-build
expect_in "$(ninja -C test-build -t commands all)" "test-assets"
mv deep/down/test/off 'deep/down/test/$(false)'
sed -i 's/ASSETS off/ASSETS "$(false)"/' deep/down/test/CMakeLists.txt
if cmake test-build 2>refusal.txt; then fail "a folder that make would run was taken"; fi
expect_in "$(tr -s ' \n' ' ' <refusal.txt)" 'holds $(, which CMake cannot build with'

mkdir taken
echo mine >taken/.notes
expect_refusal "taken: the folder has files" "$reprise" new taken
[[ $(ls -A taken) == .notes ]]
expect_refusal "this is a file" "$reprise" new taken/.notes
expect_refusal "cannot make the folder" "$reprise" new taken/.notes/below
for name in 'a"b' 'a;b' 'a${B}' 'a#b' 'a\b' 'a ' $'a\nb'; do
    expect_refusal "which CMake cannot build with" "$reprise" new "$name"
    [[ ! -e $name ]]
done
expect_refusal "which CMake cannot build with" "$reprise" new fetching --git 'x") message("y'
expect_refusal "--tag needs --git" "$reprise" new fetching --tag v1
expect_in "$("$reprise" help new)" "reprise new my_game"
expect_refusal 'the nearest is "new"' "$reprise" nwe game
expect_refusal 'the nearest is "map"' "$reprise" mpa info cave.tmx
