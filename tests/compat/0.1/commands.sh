# usage: bash commands.sh GAME REPRISE. Uses each command and option of `reprise`.
. "$(dirname "$0")/common.sh"
assets=$here/assets

run 0 "$reprise" --help
holds out new info diff pack trace hunt shrink check map sheet
run 0 "$reprise" --version
run 2 "$reprise" no-such-command

run 0 "$reprise" new first
holds first/CMakeLists.txt find_package reprise_add_game first
run 0 "$reprise" new second --git /srv/reprise.git --tag v0.1.0
holds second/CMakeLists.txt /srv/reprise.git v0.1.0

# Assets
run 0 "$reprise" check "$assets"
mkdir broken && echo "{" >broken/data.json
run 1 "$reprise" check broken
run 0 "$reprise" pack "$assets" -o one.zip
run 0 "$reprise" pack "$assets" --output two.zip
cmp one.zip two.zip
run 0 "$game" --headless --ticks 1 --assets one.zip
run 0 "$reprise" sheet info "$assets/hero.json"
holds out '"frames":2' '"tags":4' '"total_ms":150' '"tag_names":["walk",' '"slice_names":["feet"]'
run 0 "$reprise" map info "$assets/yard.tmx"
holds out '"orientation":"orthogonal"' '"width":4' '"height":3' '"tile_layers":1' '"nonempty_tiles":4' '"objects":8'
run 0 "$reprise" map info "$assets/house.ldtk"
holds out '"levels":1' '"entities":1' '"tiles":1' '"names":["Hall"]'
run 0 "$reprise" map render "$assets/house.ldtk" -o plain.png --level Hall
run 0 "$reprise" map render "$assets/house.ldtk" --output objects.png --objects
holds plain.png PNG
run 1 cmp plain.png objects.png
# Ctrl+C closes the viewer, once it has opened.
for seconds in 1 2 4 8 16 32 64; do
    timeout -s INT $seconds "$reprise" map view "$assets/house.ldtk" --level Hall --screenshot view.png || true
    if [[ -s view.png ]]; then break; fi
done
holds view.png PNG

# Saves and recordings
run 0 "$game" --headless --ticks 60 --script "$here/scripts/dig.txt" --record run.rec --save run.save --trace run.jsonl
run 0 "$game" --headless --ticks 1 --save start.save
run 0 "$reprise" info run.rec
holds out recording Garden
run 0 "$reprise" info run.save
holds out save Gardener
run 0 "$reprise" diff run.save run.save
run 1 "$reprise" diff start.save run.save
holds out seeds

# Traces
id_of() { grep -m1 "\"type\": *\"$1\"" run.jsonl | sed 's/^{"id": *\([0-9]*\).*/\1/'; }
run 0 "$reprise" trace why run.jsonl "$(id_of Sprouted)"
holds out Sprouted Dug ActionPressed
run 0 "$reprise" trace effects run.jsonl "$(id_of ActionPressed)" --output effects.txt
holds effects.txt Dug Sprouted
run 0 "$reprise" trace list run.jsonl --type Dug,Sprouted --from 20 --to 25
holds out Sprouted
lacks out Dug
gardener=$(grep -m1 '"Dug"' run.jsonl | sed 's/.*"index": *\([0-9]*\), *"generation": *\([0-9]*\).*/\1:\2/')
run 0 "$reprise" trace list run.jsonl --entity "$gardener"
holds out Dug
lacks out Sprouted
run 0 "$reprise" trace stats run.jsonl --entity "${gardener%:*}"
holds out Dug
run 0 "$reprise" trace graph run.jsonl
holds out digraph Sprouted
run 0 "$reprise" trace export run.jsonl -o run.json
holds run.json traceEvents Sprouted

# Bugs
run 0 "$reprise" hunt "$game" --seeds 1 --ticks 20 -j 1 --timeout 200 -o none
run 1 "$reprise" hunt "$game" --seeds 2 --first-seed 5 --ticks 2000 --jobs 2 --timeout 200 --output bugs -- --fragile
[[ -s bugs/garden_game-5.rec && -s bugs/garden_game-6.log ]]
printf '1 tap left\n3 tap dig\n' >bug.txt
run 1 "$game" --headless --ticks 9 --script bug.txt --fragile --record bug.rec
run 0 "$reprise" shrink "$game" bug.rec -o short.txt -j 1 --timeout 200
holds short.txt dig
run 1 "$game" --headless --ticks 9 --script short.txt
run 0 "$reprise" shrink "$game" bug.rec --output short.txt --jobs 2 -- --assets "$assets"
