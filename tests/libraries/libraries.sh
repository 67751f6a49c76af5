#!/usr/bin/env bash
# Runs the case $3. Most use a copy of cmake/ whose list has one small library, with its archive in the cache.
. "$(dirname "$0")/../ship/common.sh"
export REPRISE_CACHE="$work/Zoë's cache"
archive=$REPRISE_CACHE/archives/answer-1.tar.gz

# list_answer CHECKSUM [MORE]
list_answer() {
    cat >game/cmake/libraries/List.cmake <<END
_reprise_library(answer VERSION 1 LICENCE MIT NOTICES COPYING DEBIAN answer libanswer-dev
  URL file:///nowhere/answer.tar.gz SHA256 $1 ${2:-} HEADER answer.h)
_reprise_library(extra LICENCE MIT DEBIAN extra libextra-dev HEADER reprise_extra.h DEFINES HAS_EXTRA)
END
}

make_game() {
    mkdir -p answer-1 game "$REPRISE_CACHE/archives"
    echo 'int answer(void) { return VALUE; }' >answer-1/answer.c
    echo 'extern "C" int answer();' >answer-1/answer.h
    echo 'Copyright Ada' >answer-1/COPYING
    tar -czf "$archive" answer-1
    cp -r "$source_dir/cmake" game
    list_answer "$(sha256sum <"$archive" | cut -c1-64)"
    printf 'compile(answer.c DEFINES VALUE=41)\nheaders(. answer.h)\n' >game/cmake/libraries/recipes/answer.cmake
    cat >game/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(Game CXX)
include(cmake/Dependencies.cmake)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE reprise::lib::answer reprise::lib::extra)
END
    cat >game/main.cpp <<'END'
#include <answer.h>
#include <stdio.h>
int main() {
    printf("%d", answer());
#ifdef HAS_EXTRA
    printf(" and extra");
#endif
}
END
}

# configure FOLDER [FLAG...] prints all that CMake says.
configure() { cmake -S game -B "$1" "${@:2}" 2>&1; }

# expect_answer FOLDER TEXT
expect_answer() {
    cmake --build "$1" >/dev/null
    [[ $("$1/game") == "$2" ]] || fail "the game printed $("$1/game"), and not $2"
}

# expect_failure MESSAGE FOLDER [FLAG...]
expect_failure() {
    local output
    if output=$(configure "${@:2}"); then fail "it was configured: $output"; fi
    expect_in "$(tr -s ' \n' ' ' <<<"$output")" "$1"
}

built_once_and_again_after_a_change() {
    make_game
    expect_in "$(configure first)" "Building answer 1"
    expect_answer first 41
    expect_in "$(cat "$REPRISE_CACHE"/*/answer-*/notice.txt)" "Copyright Ada"
    rm "$archive"
    configure second -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS=-Wall >second.txt
    expect_not_in "$(cat second.txt)" Building

    sed -i s/41/42/ game/cmake/libraries/recipes/answer.cmake
    expect_answer first 42
    expect_in "$(configure second -DCMAKE_CXX_FLAGS=-D_GLIBCXX_DEBUG)" "Building answer 1"
}

two_builds_at_once() {
    make_game
    configure first >first.txt &
    configure second >second.txt
    wait $!
    [[ $(cat first.txt second.txt | grep -c "Building answer") == 1 ]]
    expect_answer first 41
    expect_answer second 41
}

wrong_checksum_is_refused() {
    make_game
    local of_files
    of_files=$(cat answer-1/answer.[ch] | sha256sum | cut -c1-64)
    list_answer "$of_files"
    expect_failure "does not match expected value" build
    list_answer "$of_files" "OF_FILES answer.c"
    expect_failure "and not $of_files" build
    [[ -z $(find "$REPRISE_CACHE" -name origin.txt) ]]
    list_answer "$of_files" "OF_FILES answer.c answer.h"
    configure build
    expect_answer build 41
}

system_is_preferred() {
    make_game
    mkdir -p system/include
    echo 'inline int answer() { return 7; }' >system/include/answer.h
    touch system/include/reprise_extra.h
    configure build "-DCMAKE_PREFIX_PATH=$work/system"
    expect_answer build "7 and extra"
    configure source -DREPRISE_FROM_SOURCE=answer "-DCMAKE_PREFIX_PATH=$work/system"
    expect_answer source "41 and extra"
    expect_failure 'names "anser"' build -DREPRISE_FROM_SOURCE=anser
}

list_matches_packages_and_manual() {
    local entries name version package
    entries=$(grep -v '^#' "$source_dir/cmake/libraries/List.cmake" | tr -s '\n ' ' ' | sed 's/_reprise_library(/\n/g' | grep LICENCE)
    expect_in "$entries" "box2d VERSION"
    while read -r name entry; do
        version=system
        if [[ $entry =~ VERSION\ ([^ ]+) ]]; then
            version=${BASH_REMATCH[1]}
            [[ $entry =~ \ URL\ https://[^\ ]+\ SHA256\ [0-9a-f]{64}[\ \)] ]] || fail "$name has no address or checksum"
            [[ -f $source_dir/cmake/libraries/recipes/$name.cmake ]] || fail "$name has no recipe"
        fi
        grep -qF "| \`$name\` | $version |" "$source_dir/docs/building.md" || fail "docs/building.md lacks $name $version"
        if [[ $name != gtest && $entry =~ DEBIAN\ [^\ ]+\ ([^\ ]+-dev) ]]; then
            package=${BASH_REMATCH[1]}
            grep -qxF "$package" "$source_dir/cmake/debian-packages.txt" || fail "debian-packages.txt lacks $package"
        fi
    done <<<"$entries"
}

"$3"
