// libFuzzer's entry points: fuzz --READER CORPUS_FOLDER [libFuzzer's flags], or fuzz --READER FILE to try one input.
#include "fuzz/readers.hpp"

#include "assets/file_tree.hpp"

#include <reprise/core/error.hpp>

#include <fmt/core.h>

#include <filesystem>
#include <map>

namespace reprise::fuzz {
namespace {

Reader& chosen_reader() {
    static Reader reader;
    return reader;
}

void choose_reader(int count, char** words) {
    const std::map<std::string_view, Reader (*)()> readers{
        {"--maps", maps},     {"--sheets", sheets},        {"--data", data}, {"--scripts", scripts}, {"--saves", saves},
        {"--traces", traces}, {"--recordings", recordings}};
    if (count < 3 || !readers.contains(words[1])) {
        fmt::print(stderr, "usage: fuzz --READER CORPUS_FOLDER|FILE [FLAGS]\n");
        std::exit(2);
    }
    const Reader& reader = chosen_reader() = readers.at(words[1])();
    for (std::size_t index = 0; index < reader.seeds.size(); ++index) {
        // A seed that is refused would leave the fuzzer outside the reader, so here an `Error` ends the program.
        reader.read(reader.seeds[index]);
        if (std::filesystem::is_directory(words[2]))
            write_file(fmt::format("{}/seed-{}", words[2], index), reader.seeds[index]);
    }
}

} // namespace
} // namespace reprise::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
    reprise::fuzz::choose_reader(*count, *words);
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    try {
        reprise::fuzz::chosen_reader().read({bytes, size});
    } catch (const reprise::Error& error) {
        // A refusal must say why.
        if (*error.what() == '\0') std::abort();
    }
    return 0;
}
