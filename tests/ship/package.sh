#!/usr/bin/env bash
# The .deb and the tarball hold the same engine, and the .deb depends on every library that a game links.
. "$(dirname "$0")/common.sh"
command -v dpkg-shlibdeps >/dev/null || exit 77

cpack --config "$build_dir/CPackConfig.cmake" -B "$work"
dpkg-deb --extract reprise_*.deb deb
mkdir tarball
tar -xf reprise-*.tar.gz -C tarball --strip-components 1
diff -r deb/usr tarball

tarball/bin/reprise new game
cmake -S game -B game/build -G Ninja
depends=", $(dpkg-deb --field reprise_*.deb Depends),"
expect_in "$depends" ", libc6 (>= "
libraries=$(ninja -C game/build -t commands bin/game | tail -1 | grep -oE ' /usr/lib/[^ ]+\.(a|so[.0-9]*)' | sort -u)
expect_in "$libraries" freetype
[[ -n $(find tarball -name libbox2d.a) ]]
for library in $libraries; do
    package=$(dpkg-query --search "${library/.so*/.so}")
    expect_in "$depends" ", ${package%%:*},"
done
