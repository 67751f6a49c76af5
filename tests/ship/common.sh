# Each script is given the source and the build folder, and works in a temporary one with a space in its name.
# shellcheck disable=SC2034 # the scripts that include this use its variables
set -euo pipefail
source_dir=$1
build_dir=$2
reprise=$build_dir/bin/reprise
work=$(mktemp -d --tmpdir "reprise test XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
cd "$work"

fail() {
    echo "failed: $*" >&2
    exit 1
}

# expect_in TEXT PART
expect_in() { [[ $1 == *"$2"* ]] || fail "expected \"$2\" in: $1"; }

# expect_not_in TEXT PATTERN
expect_not_in() { if grep -E -- "$2" <<<"$1"; then fail "found \"$2\" in the lines above"; fi; }

# expect_refusal MESSAGE COMMAND...
expect_refusal() {
    local message=$1 status=0 output
    shift
    output=$("$@" 2>&1) || status=$?
    ((status == 2)) || fail "$* ended with status $status: $output"
    expect_in "$output" "$message"
}

# build_game FOLDER: as `reprise new` tells its user to, but unoptimised, which is quicker.
build_game() {
    cmake -S "$1" -B "$1/build" -DCMAKE_BUILD_TYPE=None
    cmake --build "$1/build" --parallel "$(nproc)"
}

# expect_starter_plays FOLDER: its test passes, and its program takes a coin and names its own source in the trace.
expect_starter_plays() {
    ctest --test-dir "$1/build" --no-tests=error --output-on-failure
    echo "0 press right" >walk.txt
    expect_in "$("$1/build/bin/$1" --headless --ticks 50 --script walk.txt --trace trace.jsonl)" "tick=50 hash="
    expect_in "$(grep CoinTaken trace.jsonl)" '"game.cpp:'
}
