#!/usr/bin/env bash
# usage: faults.sh ROOT. Gives the other checks a tree with one fault at a time, which they must name.
set -euo pipefail
root=$1
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT

# expect_fault CHECK FILE LINE MESSAGE
expect_fault() {
    rm -rf "${tree:?}"/*
    mkdir -p "$tree/src" "$tree/include/reprise" "$(dirname "$tree/$2")"
    cp "$root/ARCHITECTURE.md" "$tree"
    echo "$3" >"$tree/$2"
    local output
    if output=$("$root/tests/structure/$1.sh" "$tree" 2>&1) || [[ $output != *"$4"* ]]; then
        echo "$1.sh should say \"$4\" of \"$3\" in $2, and said: $output"
        exit 1
    fi
}

expect_fault layers src/core/a.cpp '#include <reprise/world/world.hpp>' "not below it"
expect_fault layers src/render/a.cpp '#include "audio/voice.hpp"' "not below it"
expect_fault layers src/core/a.cpp '#include "../world/table.hpp"' "not below it"
expect_fault layers src/unheard_of/a.cpp 'int a;' "not in the table"
expect_fault layers src/level/a.cpp '#include <box2d/box2d.h>' "for physics alone"
expect_fault layers include/reprise/core/a.hpp '#include <fmt/core.h>' "not of the standard library"
expect_fault layers include/reprise/platform/a.hpp 'struct SDL_Window;' "shows a library's name"
expect_fault headers include/reprise/core/a.hpp 'std::string a;' "a.hpp:1:"
