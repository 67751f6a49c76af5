# Reads the table of modules from the first file, and then checks which headers the sources that follow include, and what
# they take from the system and the compiler.

BEGIN {
    # The start of each library's include paths, and the modules or files that may include it.
    library("fmt/", "*")
    library("SDL", "platform src/render/desktop/gl_symbol.cpp")
    library("GLES3/", "src/render/web/gl_symbol.cpp")
    library("emscripten", "os platform render src/text/web/fribidi_module.cpp")
    library("imgui backends/imgui", "inspector")
    library("CLI/", "platform")
    library("stb_", "render")
    library("box2d/", "physics")
    library("ft2build.h FT_ hb.h hb-ot.h fribidi.h", "text")
    library("sndfile.h ogg/ vorbis/ opus FLAC/ mpg123.h libopenmpt/", "audio")
    library("lodepng.h jpeglib.h jerror.h gif_lib.h webp/ libexif/ pugixml.hpp", "assets")
    library("libdeflate.h zstd", "src/assets/compression.cpp")
    library("xxhash.h", "core os assets")
    library("nlohmann/", "core save app")
    library("utf8proc.h", "src/core/utf8.cpp")
    library("thread future condition_variable stop_token csignal", "os")

    library_names = "(^|[^A-Za-z0-9_])(SDL_|GL[a-z]|b2[A-Z]|Im(Gui|Vec|Draw)|FT_|SNDFILE|SF_|XXH|ZSTD_|libdeflate_|" \
        "stb[a-z]*_|(nlohmann|pugi|fmt|CLI|openmpt)([^A-Za-z0-9]|$))"
    compiler_header = "include/reprise/events/detail/compiler.hpp"
    # Any name that starts with two underscores, but for these, which are standard.
    standard_names = "__(VA_ARGS__|VA_OPT__|FILE__|LINE__|func__)"
    vendor_words = "(^|[^A-Za-z0-9_])(__[A-Za-z]|_MSC_VER|_WIN32|_Pragma|(gnu|clang|msvc)::)|^ *# *pragma +[^o ]"
    # C's functions for files take paths in an encoding that differs between systems.
    system_calls = "(^|[^A-Za-z0-9_.>])(fopen|getenv|popen)\\(|std::(rename|system)\\("
}

function library(paths, users,    list, i) {
    for (i = split(paths, list, " "); i > 0; --i) users_of[list[i]] = users
}

function report(text) {
    print FILENAME ":" FNR ": " text
    status = 1
}

function module_of(path) {
    sub(/^(src|include\/reprise|reprise)\//, "", path)
    sub(/[\/.].*/, "", path)
    return path
}

function check_own_header(path, is_private,    other) {
    other = module_of(path)
    if (is_public && is_private) report("a public header includes the private " path)
    else if (gathers_all || other == module) return
    else if (!(other in row && module in row && row[other] > row[module]))
        report(module " includes " path ", which is not below it")
    else if (is_private && path != other "/internal.hpp")
        report(path " is private to " other "; include " other "/internal.hpp")
}

function check_outside_header(path,    start, users) {
    for (start in users_of) {
        if (index(path, start) == 1) users = users_of[start]
    }
    if (!users && path ~ /[.\/]/) users = "os"
    if (is_public && path ~ /[.\/]/) report("a public header includes " path ", which is not of the standard library")
    else if (users && users != "*" && !index(" " users " ", " " module " ") && !index(" " users " ", " " FILENAME " "))
        report(path " is for " users " alone")
}

FILENAME == ARGV[1] {
    if (/^## /) in_table = /^## Modules/
    if (!in_table || !/^\| \[?`/) next
    split($0, cells, "|")
    count = split(cells[2], names, "`")
    for (i = 2; i < count; i += 2) row[names[i]] = FNR
    next
}

FNR == 1 {
    module = module_of(FILENAME)
    is_public = FILENAME ~ /^include/
    gathers_all = module == "reprise"
    if (!gathers_all && !(module in row)) report("the module " module " is not in the table")
}

{ sub(/\/\/.*/, "") }

/^ *# *include/ {
    path = $0
    sub(/^ *# *include *[<"]?/, "", path)
    sub(/[>" ].*/, "", path)
    if (path ~ /^reprise\// || /"/) check_own_header(path, $0 ~ /"/)
    else check_outside_header(path)
    next
}

{
    gsub(/"([^"\\]|\\.)*"/, "\"\"")
    gsub(standard_names, "")
}

is_public && $0 ~ library_names { report("a public header shows a library's name: " $0) }
FILENAME != compiler_header && FILENAME !~ /^src\/(os\/windows\/startup\/|platform\/web\/main_loop)/ && $0 ~ vendor_words { report("what differs between compilers belongs in " compiler_header) }
module != "os" && $0 ~ system_calls { report("this call of the system belongs in os") }
module != "core" && /(json|Json)::(sax_)?parse\(/ { report("JSON is parsed by core alone") }
module != "sim" && !is_public && /SimulationState/ { report("SimulationState is private to sim") }

END { exit status }
