# Each script is given the game and the `reprise` command, and works in a temporary folder.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
game=$1
reprise=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
set -E
trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
cd "$work"
export XDG_DATA_HOME=$work/home

# run STATUS COMMAND...: it must end with that status, which may be a pattern. Its output is left in the file `out`.
run() {
    local wanted=$1 status=0
    shift
    "$@" >out 2>errors || status=$?
    [[ $status == $wanted ]] && return
    cat out errors >&2
    echo "failed: $* ended with status $status" >&2
    exit 1
}

# holds FILE TEXT...: the file has each text, white space aside.
holds() {
    local all text
    all=$(tr -d ' \t\n\0' <"$1")
    for text in "${@:2}"; do
        [[ $all == *"${text// /}"* ]] && continue
        head -c 4000 "$1" >&2
        echo "failed: line ${BASH_LINENO[0]}: \"$text\" is not in $1" >&2
        exit 1
    done
}

# lacks FILE TEXT
lacks() { if grep -F -- "$2" "$1" >&2; then echo "failed: line ${BASH_LINENO[0]}: \"$2\" is in $1" >&2 && exit 1; fi; }
