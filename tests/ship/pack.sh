#!/usr/bin/env bash
# A game reads what `reprise pack` writes as it does the folder.
. "$(dirname "$0")/common.sh"

cp -r "$source_dir/games/cliffs/assets" assets
"$reprise" pack assets -o pack.zip
for from in assets pack.zip; do
    "$build_dir/bin/cliffs" --assets $from --headless --monkey --ticks 120 --screenshot $from.png --audio $from.wav >$from.txt
done
for ending in txt png wav; do cmp assets.$ending pack.zip.$ending; done

mkdir empty
expect_refusal "empty: the folder has no files" "$reprise" pack empty -o out.zip
expect_refusal "nowhere: no such folder" "$reprise" pack nowhere -o out.zip
expect_refusal "reprise pack DIR -o FILE" "$reprise" pack assets
expect_refusal "in the folder that it packs" "$reprise" pack assets -o ./assets/out.zip
expect_refusal "cannot write it" "$reprise" pack assets -o nowhere/out.zip

mv assets/tiles.png .
sed -i 's|"tiles.png"|"../tiles.png"|' assets/tiles.tsx
expect_refusal '"../tiles.png", which is hidden or outside the folder' "$reprise" pack assets -o out.zip
[[ ! -e out.zip ]]
