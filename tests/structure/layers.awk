# Reads the table of modules from the first file, and then checks the sources that follow.

BEGIN {
    owners["SDL"] = "platform render inspector"
    owners["epoxy"] = "platform render inspector"
    owners["imgui"] = "inspector"
    owners["box2d"] = "physics"
    owners["CLI"] = "platform"
    library_names = "(^|[^A-Za-z0-9_])(SDL_|GL[a-z]|b2[A-Z]|Im(Gui|Vec|Draw)|FT_|SNDFILE|SF_|XXH|ZSTD_|z_stream|unzFile|" \
        "stb[a-z]*_|(nlohmann|pugi|fmt|CLI|openmpt)([^A-Za-z0-9]|$))"
}

function fault(text) {
    print FILENAME ":" FNR ": " text
    status = 1
}

function module_of(path) {
    sub(/^(src|include\/reprise|reprise)\//, "", path)
    sub(/[\/.].*/, "", path)
    return path
}

FILENAME == ARGV[1] {
    if (/^## /) in_table = /^## Modules/
    if (!in_table || !/^\| `/) next
    split($0, cells, "|")
    count = split(cells[2], names, "`")
    for (i = 2; i < count; i += 2) row[names[i]] = FNR
    next
}

FNR == 1 {
    module = module_of(FILENAME)
    is_public = FILENAME ~ /^include/
    gathers_all = module == "reprise"
    if (!gathers_all && !(module in row)) fault("the module " module " is not in the table")
}

{ sub(/\/\/.*/, "") }

/^ *# *include/ {
    path = $0
    gsub(/^[^<"]*[<"]|[>"].*/, "", path)
    if (path ~ /^reprise\// || /"/) {
        other = module_of(path)
        if (is_public && /"/) fault("a public header includes the private " path)
        else if (!gathers_all && other != module && !(other in row && module in row && row[other] > row[module]))
            fault(module " includes " path ", which is not below it")
    } else if (is_public && path ~ /[.\/]/) {
        fault("a public header includes " path ", which is not of the standard library")
    } else {
        for (library in owners) {
            if (index(path, library) && !index(" " owners[library] " ", " " module " "))
                fault(path " is for " owners[library] " alone")
        }
    }
    next
}

is_public && $0 ~ library_names { fault("a public header shows a library's name: " $0) }

END { exit status }
