#!/usr/bin/env bash
# shellcheck disable=SC2086 # $flags is a list of words
# usage: alone.sh SOURCE BUILD CASE. Uses the queue from outside, with nothing but a compiler and CMake.
. "$(dirname "$0")/../ship/common.sh"
alone=$source_dir/tests/events/alone
strict=(-std=c++20 -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Werror "-I$source_dir/include")

# Every search for a package, a header or a library looks in an empty folder.
configure() {
    cmake -G Ninja "-DCMAKE_FIND_ROOT_PATH=$work/prefix" -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,INCLUDE,LIBRARY}=ONLY \
        -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON --no-warn-unused-cli "$@"
}

build_tour() {
    configure -S "$alone" -B tour "$@"
    cmake --build tour
    tour/tour >trace.jsonl
}

case $3 in
installed)
    configure -S "$source_dir" -B reprise -DREPRISE_EVENTS_ONLY=ON
    cmake --build reprise
    cmake --install reprise --prefix prefix
    [[ $(ls prefix/include/reprise) == $'events\nevents.hpp' ]]
    build_tour -DWAY=installed "-DCMAKE_PREFIX_PATH=$work/prefix"
    why=$("$reprise" trace why trace.jsonl "$(sed -n 's/^{"id":\([0-9]*\),.*"Died".*/\1/p' trace.jsonl)")
    expect_in "$why" Hit
    expect_in "$why" ice
    expect_in "$why" tour.cpp:
    ;;
fetched)
    tar -C "$source_dir" -cf reprise.tar CMakeLists.txt LICENSE cmake include src
    build_tour -DWAY=fetched "-DFROM=$work/reprise.tar"
    ;;
copied)
    mkdir -p copy/reprise
    cp -r "$source_dir"/include/reprise/events{,.hpp} copy/reprise
    build_tour -DWAY=copied "-DFROM=$work/copy"
    ;;
warnings)
    for compiler in g++ clang++-19; do
        for flags in "-O2" "-O2 -fno-exceptions -fno-rtti" "-O0 -fno-exceptions" "-O0 -fno-rtti"; do
            $compiler "${strict[@]}" $flags "$alone/tour.cpp" -o tour
            ./tour >heap.jsonl
            ./tour in-buffer >buffer.jsonl
            cmp heap.jsonl buffer.jsonl
            [[ -f first.jsonl ]] || cp heap.jsonl first.jsonl
            diff <(sed 's/"source":"[^"]*"//' first.jsonl) <(sed 's/"source":"[^"]*"//' heap.jsonl)
        done
    done
    ;;
shared)
    for flags in -fvisibility=hidden "-fvisibility=default -rdynamic"; do
        "$CXX" "${strict[@]}" $flags -fPIC -shared "$alone/plugin.cpp" -o plugin.so
        "$CXX" "${strict[@]}" $flags "$alone/host.cpp" -ldl -o host
        ./host ./plugin.so
    done
    ;;
threads)
    "$CXX" "${strict[@]}" -fsanitize=thread -pthread "$alone/threads.cpp" -o threads
    ./threads
    ;;
*) fail "no case named $3" ;;
esac
