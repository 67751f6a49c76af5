# usage: bash flags.sh GAME REPRISE. Gives a game each of its flags.
. "$(dirname "$0")/common.sh"
script=$here/scripts/dig.txt

run 0 "$game" --help
holds out --headless --start-seeds "digging breaks an invariant"
run 2 "$game" --headless
run 2 "$game" --headless --ticks 1 --no-such-flag

run 0 "$game" --headless --ticks 60 --script "$script" --record run.rec --save run.save --verify --trace run.jsonl \
    --dump run.json --screenshot run.png --audio run.wav --video run.gif
end=$(tail -1 out)
[[ $end =~ ^tick=60\ hash=[0-9a-f]{16}$ ]]
grep '"Sprouted"' run.jsonl | sed -n 1p >sprouted
holds sprouted '"id":' '"tick":22' '"cause":' 'garden.cpp:' '"fields":{}' '"heard":1'
holds run.json '"seeds":7' '"season":"autumn"'
holds run.png PNG
holds run.gif GIF8
holds run.wav WAVE
(($(wc -c <run.wav) / 1000 == 192))

run 0 "$game" --headless --replay run.rec
holds out "$end"
run 0 "$game" --headless --ticks 30 --script "$script" --save half.save
run 0 "$game" --headless --ticks 60 --script "$script" --load half.save
holds out "$end"

run 0 "$game" --headless --ticks 100 --monkey --seed 1
first=$(tail -1 out)
run 0 "$game" --headless --ticks 100 --monkey --seed 1
holds out "$first"
run 0 "$game" --headless --ticks 100 --monkey --seed 2
lacks out "$first"

echo "5 quit" >quit.txt
run 0 "$game" --headless --ticks 20 --script quit.txt
holds out "tick=6 "
echo "ignore quit" >>quit.txt
run 0 "$game" --headless --ticks 20 --script quit.txt
holds out tick=20

run 0 "$game" --headless --ticks 1 --start-seeds 33 --pace 1.5 --season autumn --owner Ann --map "$here/assets/house.ldtk" \
    --assets "$here/assets" --dump flags.json
holds flags.json '"seeds":33' '"pace":1.5' '"season":"autumn"' '"owner":"Ann"'
run 1 "$game" --headless --ticks 60 --script "$script" --fragile
holds errors "a fragile garden is not dug"

run 0 "$game" --headless --ticks 60 --script "$script" --user-dir player
holds player/settings.json '"music_volume":0.5'
holds player/stored/garden--Best.json '"flowers":2'
[[ -s player/saves/quick.save && -d player/recordings ]]

run 0 "$game" --ticks 3 --video window.mp4
holds window.mp4 ftyp
if [[ ! ${WITHOUT_INSPECTOR-} ]]; then
    # The inspector keeps a run that has ended on the screen, until Ctrl+C.
    for seconds in 2 4 8 16 32 64; do
        timeout -s INT $seconds "$game" --ticks 3 --inspect --rewind-memory 16 --dump inspected.json || true
        if grep -qs '"seeds":' inspected.json; then break; fi
    done
    holds inspected.json '"seeds":10'
fi
