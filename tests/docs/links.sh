#!/usr/bin/env bash
# usage: links.sh PAGE... Checks that each link within the project leads to a file, and to a heading if it names one.
set -euo pipefail

without_code_blocks() { sed '/^ *```/,/^ *```/d; /^<!-- cpp/,/^-->/d' "$1"; }

# The anchors of a page's headings, as GitHub makes them.
anchors() { without_code_blocks "$1" | sed -nE '/^#+ /{ s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p; }'; }

status=0
for page in "$@"; do
    while read -r link; do
        [[ $link != *://* ]] || continue
        file=${link%%#*}
        target=${file:+$(dirname "$page")/$file}
        target=${target:-$page}
        if [[ ! -e $target ]]; then
            echo "$page: the link to $link leads to no file"
            status=1
        elif [[ $link == *#* ]] && ! grep -qxF -- "${link#*#}" <<<"$(anchors "$target")"; then
            echo "$page: the link to $link leads to no heading"
            status=1
        fi
    done < <(without_code_blocks "$page" | sed 's/`[^`]*`//g' | grep -oE '\]\([^)]*|src="[^"]*' | sed -E 's/^(\]\(|src=")//')
done
exit $status
