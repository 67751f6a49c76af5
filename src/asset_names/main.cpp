#include "assets/internal.hpp"

#include <reprise/core/error.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    if (argc != 4) {
        std::fputs("usage: reprise_asset_names FOLDER NAMESPACE HEADER\n", stderr);
        return 2;
    }
    try {
        reprise::update_asset_header(argv[1], argv[2], argv[3]);
    } catch (const reprise::Error& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 2;
    }
}
