#!/usr/bin/env bash
# horde's archive for Linux plays in a root that has only the C and C++ runtimes, and opens a window on a desktop.
. "$(dirname "$0")/players.sh"

mkdir -p "root/Mes jeux préférés" root/proc/self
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
# The loader and the game find their folder through this link, and a plain one serves without mounting anything.
ln -s "$folder/horde" root/proc/self/exe
in_root=(chroot root)
((EUID == 0)) || in_root=(unshare --map-root-user --root=root)
"${in_root[@]}" "$folder/horde" "${flags[@]}" --audio /shipped.wav >shipped.txt
cmp built.txt shipped.txt
[[ $(stat -c %s root/shipped.wav) == $(stat -c %s built.wav) ]]

# It has the two decoders that only a system can give: for MP3, and for the Zstandard in a save of 0.1, here another game's.
cp -r "$source_dir/games/horde/assets" root/assets
for music in root/assets/music/*; do
    ffmpeg -loglevel error -f lavfi -i sine=duration=1 -f mp3 -y "$music"
done
"${in_root[@]}" "$folder/horde" --headless --ticks 30 --assets /assets --audio /mp3.wav >/dev/null 2>warnings.txt
[[ ! -s warnings.txt && -n $(tail -c +100 root/mp3.wav | tr -d '\0\n' | head -c 1) ]] || fail "MP3: $(cat warnings.txt)"
cp "$source_dir/tests/replay/fixtures/format-1.save" root/old.save
refusal=$("${in_root[@]}" "$folder/horde" --headless --ticks 500 --load /old.save 2>&1) || true
[[ $refusal == "$("$build_dir/bin/horde" --headless --ticks 500 --load root/old.save 2>&1 | sed 's| root/| /|')" ]]
[[ -f $(echo "root$folder"/lib/libzstd.so.*) ]]

echo "$(cat shipped.txt) in a root with $(find root/lib* -type f -printf '%f ')"
