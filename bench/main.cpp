// bench JSON_FILE [FILTER]

#include "suite.hpp"

#include <cstdio>
#include <exception>

namespace reprise::bench {

// CMake lists the function that each file has for adding its rows.
#define REPRISE_BENCH_PART(name) void add_##name(Suite& suite);
#include "parts.inc"
#undef REPRISE_BENCH_PART

} // namespace reprise::bench

int main(int argc, char** argv) {
    if (argc < 2 || argc > 3) {
        std::fputs("usage: bench JSON_FILE [FILTER]\n", stderr);
        return 2;
    }
    try {
        reprise::bench::Suite suite;
#define REPRISE_BENCH_PART(name) reprise::bench::add_##name(suite);
#include "parts.inc"
        std::fputs(REPRISE_BENCH_SKIPPED, stdout);
        suite.run(argc == 3 ? argv[2] : "", argv[1]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench: %s\n", error.what());
        return 1;
    }
}
