#include "signals.hpp"

#include <gmock/gmock.h>

namespace reprise::test::trackers {

using namespace std::string_literals;

/// Zeros with these bytes among them, and then 64 bytes of a sample.
std::string module_of(std::size_t size, std::initializer_list<std::pair<std::size_t, std::string>> fields) {
    std::string file(size, '\0');
    for (const auto& [at, bytes] : fields) file.replace(at, bytes.size(), bytes);
    return file + std::string(64, '\x11');
}

/// `flags` and `length` are those of its sample.
std::string it_module(const std::string& flags, std::size_t length, const std::string& block_header) {
    return module_of(0x120 + block_header.size(), {{0, "IMPM"},
                                                   {0x20, "\2\0\0\0\1\0\1\0\x14\2\x14\2"s},
                                                   {0x30, "\x80\x30\6\x7d"},
                                                   {0xc1, "\xff" + little(0xd0)},
                                                   {0xd0, "IMPS"},
                                                   {0xe2, flags},
                                                   {0xfe, "\1"},
                                                   {0x100, little(length)},
                                                   {0x118, little(0x120)},
                                                   {0x120, block_header}});
}

TEST(Trackers, AModuleThatIsCutShortLoadsWithAWarning) {
    const std::pair<const char*, std::string> modules[] = {
        {"a.mod", module_of(1084 + 1024, {{43, "\x20\0\x40"s}, {950, "\1"}, {1080, "M.K."}})},
        {"a.xm", module_of(336 + 9 + 263 + 40, {{0, "Extended Module: "},
                                                {37, "\x1a"},
                                                {58, "\4\1" + little(276)},
                                                {64, "\1\0\0\0\2\0\1\0\1\0\1\0\6\0\x7d"s},
                                                {336, little(9) + "\0\x40"s},
                                                {345, little(263)},
                                                {372, "\1\0"s + little(40)},
                                                {608, little(64)}})},
        {"a.s3m", module_of(0xc0, {{28, "\x1a\x10\0\0\2\0\1\0\1\0\0\0\x20\x13\2\0SCRM\x40\6\x7d"s},
                                   {0x61, "\xff\7"},
                                   {0x70, "\1"},
                                   {0x7e, "\x0c\0"s + little(64)},
                                   {0xbc, "SCRS"}})},
        {"a.it", it_module("\3", 32, "")},
        {"compressed.it", it_module("\x09", 50, "\x40\0"s)}};
    const TempDir dir;
    for (const auto& [file, whole] : modules) {
        for (const std::size_t missing : {0, 1, 64}) {
            Assets assets;
            assets.collect_warnings();
            assets.open<MusicTrack>(dir.write(file, whole.substr(0, whole.size() - missing)));
            if (missing == 0)
                EXPECT_THAT(assets.take_warnings(), testing::IsEmpty()) << file;
            else
                EXPECT_THAT(assets.take_warnings(), testing::ElementsAre(testing::HasSubstr("is cut short"))) << file;
        }
    }
}

} // namespace reprise::test::trackers
