#!/usr/bin/env bash
# horde's archive for Linux plays in a root that has only the C and C++ runtimes, and opens a window on a desktop.
. "$(dirname "$0")/players.sh"

mkdir -p "root/Mes jeux préférés" root/proc
tar -xf "$build_dir/shipped/horde-linux.tar.gz" -C "root/Mes jeux préférés"
folder="/Mes jeux préférés/horde-linux"
expect_not_in "$(ls "root$folder/lib")" '^(ld-linux|lib(c|m|mvec|dl|rt|pthread|resolv|stdc\+\+|gcc_s|SDL[23].*)\.so)'

flags=(--headless --monkey --ticks 600)
"$build_dir/bin/horde" "${flags[@]}" --audio built.wav >built.txt
expect_in "$(cat built.txt)" "tick=600 hash="

start_desktop
SDL_VIDEODRIVER=x11 "root$folder/horde" --ticks 30 --user-dir player
[[ -n $(ls player/recordings) ]]

ldd "root$folder/horde" | grep -oP '/\S*/(ld-linux[^/ ]*|lib(c|m|mvec|stdc\+\+|gcc_s))\.so\.\d+' | xargs cp -L --parents -t root
if ! unshare --map-root-user --mount true; then
    echo "skipped: this system allows no mount namespace, so the archive did not run in a root of its own" >&2
    exit 77
fi
unshare --map-root-user --mount sh -c 'mount --rbind /proc root/proc && exec unshare --root=root "$@"' - \
    "$folder/horde" "${flags[@]}" --audio /shipped.wav >shipped.txt
cmp built.txt shipped.txt
[[ $(stat -c %s root/shipped.wav) == $(stat -c %s built.wav) ]]
echo "$(cat shipped.txt) in a root with $(find root/lib* -type f -printf '%f ')"
