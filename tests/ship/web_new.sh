#!/usr/bin/env bash
# A game from `reprise new`, outside the tree, ships for the web with one command, and its zip plays in a browser.
. "$(dirname "$0")/players.sh"

game="Zoë's game"
shipped=$game/build/shipped/$game-web

# expect_zip_plays TITLE
expect_zip_plays() {
    rm -rf unpacked
    unpack "$shipped.zip" unpacked
    diff -r unpacked "$shipped"
    expect_in "$(cat unpacked/index.html)" "<title>$1</title>"
    (cd "$source_dir" && FOLDER=$work/unpacked node --test tests/web/new_game.js)
}

"$reprise" new "$game"
"$reprise" ship "$game" --target web
expect_zip_plays "$game"
expect_not_in "$(ls -A unpacked)" "^$game.js$|for_players|^\."
expect_not_in "$(grep -rlaF -e "$work" -e "$source_dir" -e ImGui -e NODEFS unpacked || true)" .
for notice in reprise emscripten musl libc++ box2d; do
    [[ -s unpacked/licenses/$notice.txt ]]
    expect_in "$(cat unpacked/licenses/README.txt)" "see $notice.txt"
done
expect_not_in "$(ls unpacked/licenses)" "sdl|cli11|sndfile|exif|imgui"

# An icon and a page of its own.
mkdir "$game/my page"
echo '<!doctype html><title>Mine</title><img src="logo.png"><div id="game"></div>' >"$game/my page/index.html"
cp "$game/assets/coin.png" "$game/my page/logo.png"
sed -i 's|ASSETS assets|& ICON assets/hero.png PAGE "my page"|' "$game/CMakeLists.txt"
"$reprise" ship "$game" --target web
expect_zip_plays Mine
"$reprise" icon --image "$game/assets/hero.png" -o hero.png
cmp hero.png unpacked/reprise-*/icon.png

# A page that would be broken stops the shipping, and leaves no archive.
rm "$game/my page/logo.png"
expect_refusal '"logo.png" would be missing' "$reprise" ship "$game" --target web
[[ ! -e $shipped.zip ]]
