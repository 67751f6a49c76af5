#!/usr/bin/env bash
# A new game builds against an installed engine that was moved; it then follows the tutorial, and ships.
. "$(dirname "$0")/common.sh"

cmake --install "$build_dir" --prefix "$work/first place" >/dev/null
mv "first place" "second place"
if grep -rlF --include='*.cmake' -e "$source_dir/" -e "$build_dir/" -e "first place" "second place"; then fail "these are not relocatable"; fi

game="Zoë's game"
"second place/bin/reprise" new "$game"
build_game "$game"
expect_in "$(grep Reprise_DIR "$game/build/CMakeCache.txt")" "second place"
expect_starter_plays "$game"

# The tutorial's bomb is a new asset file, and so are these. Only a build follows, with no new configuring.
cd "$game"
for name in bomb class "1 up" "Crème brûlée" "un used" un-used; do cp assets/coin.png "assets/$name.png"; done
rm game.hpp game.cpp test.cpp
awk '/^<!-- file: / { file = $3; next }
     /^```/ { if (copying) file = ""; copying = file != ""; next }
     copying { print >file }' "$source_dir/docs/tutorial.md"
echo "constexpr rp::Image awkward[] = {assets::class_, assets::_1_up, assets::creme_brulee};" >>game.cpp
cmake --build build --parallel "$(nproc)"
ctest --test-dir build --no-tests=error --output-on-failure
played=$("build/bin/$game" --headless --ticks 300 --script lose.txt --record lost.rec)
[[ $("build/bin/$game" --headless --replay lost.rec --trace lost.jsonl | tail -1) == "$(tail -1 <<<"$played")" ]]
hit=$(sed -n 's/^{"id": *\([0-9]*\),.*"HeroHit".*/\1/p' lost.jsonl)
why=$("$reprise" trace why lost.jsonl "$hit")
for cause in FuseBurnt CoinTaken; do expect_in "$why" $cause; done

mkdir licenses
echo "Drawn by Zoë" >licenses/art.txt
cmake --build build --target ship
cmp licenses/art.txt "build/shipped/$game/licenses/art.txt"
[[ $("build/shipped/$game/$game" --headless --ticks 300 --script lose.txt) == "$played" ]]

cp assets/coin.png "assets/1-up.png"
if cmake --build build >collision.txt 2>&1; then fail "a name that two assets want was used"; fi
expect_in "$(cat collision.txt)" "is ambiguous"
expect_in "$("$reprise" check assets)" '"1 up.png" and "1-up.png" would both be named'
