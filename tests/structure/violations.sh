#!/usr/bin/env bash
# usage: violations.sh ROOT. Gives the other checks a tree with one violation at a time, which they must name.
set -euo pipefail
root=$1
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT

# expect CHECK FILE LINE MESSAGE
expect() {
    rm -rf "${tree:?}"/*
    mkdir -p "$tree/src/world" "$tree/include/reprise" "$(dirname "$tree/$2")"
    cp "$root/ARCHITECTURE.md" "$tree"
    echo 'class Table {};' >"$tree/src/world/table.hpp"
    printf '%b\n' "$3" >"$tree/$2"
    local output
    if output=$("$root/tests/structure/$1.sh" "$tree" 2>&1) || [[ $output != *"$4"* ]]; then
        echo "$1.sh should say \"$4\" of \"$3\" in $2, and said: $output"
        exit 1
    fi
}

expect layers src/core/a.cpp '#include <reprise/world/world.hpp>' "not below it"
expect layers src/render/a.cpp '#include "audio/voice.hpp"' "not below it"
expect layers src/core/a.cpp '#include "../world/table.hpp"' "not below it"
expect layers src/unheard_of/a.cpp 'int a;' "not in the table"
expect layers src/level/a.cpp '#include <box2d/box2d.h>' "for physics alone"
expect layers include/reprise/core/a.hpp '#include <fmt/core.h>' "not of the standard library"
expect layers include/reprise/platform/a.hpp 'struct SDL_Window;' "shows a library's name"
expect layers src/sim/a.cpp '#include "world/table.hpp"' "include world/internal.hpp"
expect layers src/app/a.cpp '#include <unistd.h>' "for os alone"
expect layers src/assets/a.cpp '#include <thread>' "for os alone"
expect layers src/cli/a.cpp 'auto home = std::getenv("HOME");' "belongs in os"
expect layers src/world/a.cpp 'int a = __builtin_popcount(1);' "compiler.hpp"
expect layers src/world/a.cpp '[[gnu::cold]] void a();' "compiler.hpp"
expect layers src/world/a.cpp '#pragma GCC optimize("O3")' "compiler.hpp"
expect layers src/app/a.cpp 'auto a = nlohmann::json::parse(b);' "parsed by core alone"
expect layers src/text/a.cpp '#include <utf8proc.h>' "utf8.cpp alone"
expect layers src/app/a.cpp 'SimulationState* a;' "private to sim"
expect layers src/save/a.cpp 'class SlotManager {' "is a metaphor"
expect layers src/save/a.cpp 'struct Table {' "is also a type in"
expect layers src/ui/a.cpp 'void Table::draw() {' "belongs in world"
expect layers src/grid/a.cpp 'int a;' "src/grid/ has no README.md"
expect headers include/reprise/core/a.hpp 'std::string a;' "a.hpp:1:"
