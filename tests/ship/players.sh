# What the tests of shipped games share: a desktop, and a player's Windows. `./run test-ship` runs those tests.
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
export LC_ALL=C.UTF-8
desktop=''
stop_all() {
    [[ ${WINEPREFIX:-} != "$work"/* ]] || { wineserver -k && wineserver -w; } || true
    [[ -z $desktop ]] || kill "$desktop"
    rm -rf "$work"
}
trap stop_all EXIT

# eventually COMMAND...: waits up to two minutes for it to succeed.
eventually() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || fail "waited in vain for: $*"
        sleep 0.2
    done
}

start_desktop() {
    Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset 3>display.txt 2>desktop.log &
    desktop=$!
    eventually test -s display.txt
    DISPLAY=:$(cat display.txt)
    export DISPLAY SDL_AUDIODRIVER=dummy
    unset WAYLAND_DISPLAY SDL_VIDEODRIVER
}

# A new Windows with nothing installed, whose user has an accent in her name.
start_windows() {
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=" USER=Zoë
    unset WINEPATH
    mkdir "$WINEPREFIX"
    wineserver -p
    wineboot --init >wineboot.log 2>&1
}

# unpack ZIP FOLDER: by a reader that, like Windows, takes a name for UTF-8 only if the zip says so.
unpack() { python3 -m zipfile --extract "$1" "$2"; }

# resources_of EXE: as a resource script.
resources_of() { x86_64-w64-mingw32-windres --input-format=coff --output-format=rc --input="$1"; }
