#!/usr/bin/env bash
# The check behind `./run platforms` passes a build against itself, and fails one that plays or loads differently.
. "$(dirname "$0")/common.sh"

mkdir -p horde/scripts
printf '5 tap confirm\n40 wait\n' >horde/scripts/start.txt
same="$(printf %q "$build_dir")/bin/{}"
compare() { "$source_dir/tools/platforms" horde --keep kept --runs 2 --ticks 40 --platform "one=$same" "$@" 2>errors.txt; }
expect_divergence() {
    local table status=0
    table=$(compare --runs 0 --platform "other=$1") || status=$?
    [[ $status == 1 && $(tail -1 <<<"$table") == "platforms=2 runs=2 diverged=2" ]] || fail "status $status: $table"
    expect_in "$(cat errors.txt)" "$2"
}

table=$(compare --platform "two=$same" --slow-platform "three=$same" --slow-runs 1)
[[ $(tail -1 <<<"$table") == "platforms=3 runs=5 diverged=0" ]]
expect_in "$(tr -s ' ' <<<"$table")" "horde three 1 3 124 3 0"
[[ -z $(ls kept) ]]

cp -r "$source_dir/games/horde/assets" "other assets"
sed -i 's/tilewidth="16"/tilewidth="17"/' "other assets/graveyard.tmx"
expect_divergence "$same --assets '$work/other assets'" "diverge"
[[ -f kept/horde-start-one/run.rec ]]

# This one replays well, but plays on from a save with other input.
printf '50 press left\n' >late.txt
cat >astray <<END
#!/usr/bin/env bash
[[ \$* != *--load* ]] || set -- "\$1" --script '$work/late.txt' "\${@:4}"
exec '$build_dir/bin/horde' "\$@"
END
chmod +x astray
expect_divergence "'$work/astray'" "the save ended on"

expect_divergence true "ended with status 0 and ''"
