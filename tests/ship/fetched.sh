#!/usr/bin/env bash
# A new game fetches the engine from a git URL, builds it with none of our tests or games, and runs.
. "$(dirname "$0")/common.sh"

# A repository of the files as they are now, committed or not.
git init --quiet --bare engine.git
(
    export GIT_DIR=$work/engine.git GIT_WORK_TREE=$source_dir
    cd "$source_dir"
    git add CMakeLists.txt LICENSE bench cmake examples games include src tests
    git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet --message Engine
)

"$reprise" new game --git "file://$work/engine.git"
build_game game
expect_starter_plays game
[[ $(ls game/build/bin) == $'game\ngame-assets' ]]
expect_not_in "$(ls game/build/_deps/reprise-build)" "^(tests|games|examples|bench)$"
