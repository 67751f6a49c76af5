# Turns the C++ of a Markdown page into one source file. Declarations go to file scope. Statements go into one function,
# each block in a scope inside the last, so that it sees the variables before it and may declare them anew.

function place() { return "#line " NR " \"" ENVIRON["PAGE"] "\"\n" }

function without_text(line) {
    gsub(/"([^"\\]|\\.)*"|'([^'\\]|\\.)'/, "", line)
    gsub(/\/\*([^*]|\*[^\/])*\*\/|\/\/.*/, "", line)
    sub(/[ \t]+$/, "", line)
    return line
}

function starts_declaration(code) {
    if (code ~ /^(#|(struct|class|enum|namespace|template|using|constexpr|inline|extern|static_assert|TEST)[ (<])/) return 1
    # A function: a type, a name and parameters, and then a body or more parameters; or `Type name();`.
    if (code ~ /^(if|else|for|while|switch|return|throw)[ (]/) return 0
    return code ~ /^[A-Za-z_][A-Za-z_0-9:<>,*& ]* [A-Za-z_][A-Za-z_0-9]*\(([^\[]*\) *\{.*[^;]|[^\[]*\) *\{|[^\[(){]*,|\);)$/
}

function take(line,    code) {
    code = without_text(line)
    if (code == "" && ended) return
    if (line ~ /^#include "|^#pragma once/) return
    if (ended) declaring = starts_declaration(code)
    # Only `main` may end without a `return`.
    if (declaring && sub(/^int main\(/, "int main_" NR "(", line)) has_main = 1
    if (line ~ /^TEST\(/) has_tests = 1
    if (declaring) declarations = declarations (ended ? place() : "") line "\n"
    else statements = statements (ended ? place() : "") line "\n"
    depth += gsub(/[({]/, "&", code) - gsub(/[)}]/, "&", code)
    ended = depth <= 0 && code ~ /^#|[;}]$/
}

function declare_assets(line,    count, entries, words, i, scope) {
    gsub(/^<!-- assets: *| *-->$/, "", line)
    count = split(line, entries, / *, */)
    for (i = 1; i <= count; i++) {
        split(entries[i], words, " ")
        scope = "assets::" words[2]
        sub(/::[^:]*$/, "", scope)
        sub(/.*::/, "", words[2])
        declarations = declarations place() "namespace " scope " { constexpr rp::" words[1] " " words[2] "{}; }\n"
    }
}

{ sub(/\r$/, "") }
closer != "" && $0 ~ closer { closer = ""; next }
closer != "" { take(substr($0, indent)); next }
/^<!-- assets:/ { declare_assets($0) }
tolower($0) ~ /^ *(``` *(cpp|c\+\+|cxx)|<!-- cpp) *$/ {
    closer = $0 ~ /`/ ? "^ *```" : "^ *-->"
    indent = match($0, /[^ ]/)
    statements = statements "{\n"
    scopes = scopes "}"
    ended = 1
    depth = 0
}

END {
    if (scopes == "") exit
    if (has_tests) print "#include <gtest/gtest.h>"
    if (has_main) print "#pragma GCC diagnostic ignored \"-Wreturn-type\""
    print "#include <reprise/reprise.hpp>\n#include <reprise/sim/simulation.hpp>\nnamespace rp = reprise;"
    print declarations
    print "void page(rp::Game& game, rp::Rules& scene, rp::World& world, rp::Simulation& sim, rp::Canvas& canvas, rp::Ui& ui) {"
    print statements scopes "}"
}
