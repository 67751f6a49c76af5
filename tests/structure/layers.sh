#!/usr/bin/env bash
# usage: layers.sh ROOT. Holds the code to the table of modules in ARCHITECTURE.md, and to the rules below that table.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
cd "$1"
mapfile -t files < <(find src include/reprise -name '*.[ch]pp' | sort)
status=0
awk -f "$here/layers.awk" ARCHITECTURE.md "${files[@]}" || status=1
awk -f "$here/names.awk" "${files[@]}" || status=1
for module in src/*/; do
    if [[ ! -s ${module}README.md ]]; then
        echo "$module has no README.md that says how it works"
        status=1
    fi
done
exit $status
