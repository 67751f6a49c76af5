# usage: bash stored.sh GAME REPRISE. Opens what a player and a developer have kept of release 0.1, which made it so:
#
#     garden_game --headless --ticks 60 --script scripts/dig.txt --user-dir stored/player \
#         --record stored/run.rec --save stored/run.save --trace stored/run.jsonl
#     reprise pack assets -o stored/assets.zip
. "$(dirname "$0")/common.sh"
cp -r "$here/stored/." .
chmod -R u+w .

run 0 "$game" --headless --load run.save --ticks 90 --assets assets.zip --dump state.json
holds state.json '"seeds":7' '"flowers":3'

# It may diverge, and end with status 1, once a later engine has corrected a result. It must play to its end.
run '[01]' "$game" --headless --replay run.rec --dump state.json
holds out tick=60
holds state.json '"seeds":7' '"owner":"Zoë"'

echo "1 tap quick_load" >load.txt
run 0 "$game" --headless --ticks 6 --user-dir player --script load.txt --dump state.json
holds state.json '"master_volume":0.75' '"music_volume":0.5' '"effects_volume":0.25' '"control":"k"'
holds state.json '"seeds":8' '{"flowers":2}'
[[ -z $(find player -name '*.damaged') ]]

run 0 "$reprise" info run.rec
holds out Garden
run 0 "$reprise" info run.save
holds out Gardener
run 1 "$reprise" diff run.save player/saves/quick.save
run 0 "$reprise" check assets.zip
run 0 "$reprise" trace list run.jsonl --type Sprouted
holds out Sprouted
