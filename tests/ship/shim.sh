#!/usr/bin/env bash
# Where SDL 2 is a shim that opens SDL 3 at run time, the `ship` target takes both, and no part of glibc.
. "$(dirname "$0")/common.sh"

mkdir system notices
touch notices/libSDL{2-2.0,3}.so.0.txt
compile() { "$CXX" -x c - -x none "$@"; }
compile -shared -fPIC -o system/libSDL3.so.0 -Wl,--no-as-needed -lm -lresolv <<<'int three(void) { return 3; }'
compile -shared -fPIC -o system/libSDL2-2.0.so.0 -Wl,-soname,libSDL2-2.0.so.0 -ldl <<'END'
#include <dlfcn.h>
int opens(void) { return dlopen("libSDL3.so.0", RTLD_NOW) != 0; }
END
compile -o game system/libSDL2-2.0.so.0 "-Wl,--disable-new-dtags,-rpath,$work/system" <<<'int opens(void); int main(void) { return !opens(); }'

gather() {
    cmake -DNAME=game -DSYSTEM=linux -DCONFIG=Release "-DPROGRAM=$work/game" "-DFOLDER=$work/out/game" \
        "-DARCHIVE=$work/out/game.tar.gz" "-DLICENSE=$source_dir/LICENSE" "-DOWN_NOTICES=$work/notices" \
        -P "$source_dir/cmake/ship/Gather.cmake"
}
gather
[[ $(ls out/game/lib) == $'libSDL2-2.0.so.0\nlibSDL3.so.0' ]]
rm system/libSDL3.so.0
out/game/game

if gather 2>refusal.txt; then fail "a shim was shipped alone"; fi
expect_in "$(tr -s ' \n' ' ' <refusal.txt)" "is a shim over SDL 3"
[[ ! -e out/game.tar.gz ]]
