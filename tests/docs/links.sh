#!/usr/bin/env bash
# usage: links.sh PAGE... Checks that each link to a file of the project leads to one.
set -euo pipefail
status=0
for page in "$@"; do
    while read -r target; do
        [[ -z $target || $target == *://* || -e $(dirname "$page")/$target ]] && continue
        echo "$page: the link to $target leads nowhere"
        status=1
    done < <(sed '/^ *```/,/^ *```/d; /^<!-- cpp/,/^-->/d; s/`[^`]*`//g' "$page" |
        grep -oE '\]\([^)#]*|src="[^"]*' | sed -E 's/^(\]\(|src=")//')
done
exit $status
