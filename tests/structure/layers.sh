#!/usr/bin/env bash
# usage: layers.sh ROOT. Holds the code to the table of modules in ARCHITECTURE.md.
set -euo pipefail
rules=$(dirname "$(readlink -f "$0")")/layers.awk
cd "$1"
mapfile -t files < <(find src include/reprise -name '*.[ch]pp' | sort)
awk -f "$rules" ARCHITECTURE.md "${files[@]}"
