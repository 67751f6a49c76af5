# usage: bash cmake.sh SOURCE PREFIX. Takes the engine in each way that CMake offers. Nothing is compiled.
. "$(dirname "$0")/common.sh"
source=$1
prefix=$2

run 0 cmake -S "$here" -B found -DCMAKE_PREFIX_PATH="$prefix"
run 0 ctest --test-dir found -N
holds out garden_game_test garden_game.scripts/dig.txt

# user FOLDER LINE TARGET: a project that gets the engine by that line, and must then have the target.
user() {
    mkdir "$1"
    printf '%s\n' "cmake_minimum_required(VERSION 3.21)" "project(User CXX)" "$2" \
        "get_target_property(type $3 TYPE)" >"$1/CMakeLists.txt"
}

run 0 cmake -S "$source" -B events -DREPRISE_EVENTS_ONLY=ON -DREPRISE_INSTALL=ON -DREPRISE_DEVELOPER=OFF
run 0 cmake --install events --prefix "$work/small"
[[ -f small/include/reprise/events.hpp && ! -e small/include/reprise/reprise.hpp ]]
user alone "find_package(Reprise 0.1 REQUIRED COMPONENTS events)" reprise::events
run 0 cmake -S alone -B alone/build -DCMAKE_PREFIX_PATH="$work/small"

user within "add_subdirectory([[$source]] reprise)" reprise::engine
run 0 cmake -S within -B within/build -DREPRISE_INSPECTOR=OFF
lacks errors REPRISE_INSPECTOR
