#!/usr/bin/env bash
# With add_subdirectory, a game's build holds the engine's libraries and nothing else of ours. fetched.sh runs one.
. "$(dirname "$0")/common.sh"

"$reprise" new game
ln -s "$source_dir" game/engine
sed -i 's/^find_package.*/add_subdirectory(engine)/' game/CMakeLists.txt
cmake -S game -B game/build -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON
commands=$(ninja -C game/build -t commands all)
expect_in "$commands" "-o bin/game "
expect_in "$commands" "reprise_world.dir"
expect_not_in "$commands" "engine/(tests|games|examples|bench|src/cli)/"
expect_in "$(ctest --test-dir game/build --show-only)" "Total Tests: 1"
cmake --install game/build --prefix installed
[[ ! -e installed ]]

shipping=$(ninja -C game/build -t commands ship)
expect_in "$shipping" "-o engine/src/cli/reprise "
expect_in "$(grep -e "-o game_for_players " <<<"$shipping")" libreprise_no_inspector.a
