#!/usr/bin/env bash
# usage: headers.sh ROOT. Compiles each public header alone, with no path but that of the others.
set -euo pipefail
cd "$1/include"
find reprise -name '*.hpp' | sort | xargs -P "$(nproc)" -I{} \
    "${CXX:-c++}" -std=c++20 -fsyntax-only -Wall -Wextra -Wpedantic -Werror -I. -include {} -x c++ /dev/null
