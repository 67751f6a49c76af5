// libFuzzer's entry points: fuzz --READER CORPUS_FOLDER [libFuzzer's flags], or fuzz --READER FILE to try one input.
#include "fuzz/readers.hpp"

#include "os/files.hpp"

#include <reprise/core/error.hpp>
#include <reprise/world/random.hpp>

#include <fmt/format.h>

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
        {"--maps", maps},     {"--sheets", sheets},         {"--pictures", pictures}, {"--aseprite", aseprite},
        {"--data", data},     {"--catalogs", catalogs},     {"--scripts", scripts},   {"--saves", saves},
        {"--traces", traces}, {"--recordings", recordings}, {"--sounds", sounds},     {"--markup", markup}};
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

/// Random bytes seldom leave a text file well-formed, so this puts numbers from the edges in place of a few of its own.
std::string with_other_numbers(std::string text, Random random) {
    static constexpr std::string_view edges[] = {
        "0",          "1",          "2",          "-1",      "0.5",
        "1e-30",      "255",        "32768",      "1048576", "999999999",
        "-999999999", "2147483647", "4294967295", "3e38",    "18446744073709551615"};
    for (int left = random.between(1, 4); left > 0; --left) {
        const std::size_t first = text.find_first_of("-0123456789", random.index(text.size() + 1));
        if (first == std::string::npos) continue;
        text.replace(first, text.find_first_not_of(".0123456789", first + 1) - first, random.pick(edges));
    }
    return text;
}

} // namespace
} // namespace reprise::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room, unsigned seed) {
    const std::string_view input{bytes, size};
    const bool is_text = size > 0 && input.find('\0', 1) == std::string_view::npos;
    if (!is_text || seed % 3 == 0) return LLVMFuzzerMutate(bytes, size, room);
    return reprise::fuzz::with_other_numbers(std::string(input), {seed}).copy(bytes, room);
}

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
