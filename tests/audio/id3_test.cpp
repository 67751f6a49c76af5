#include "audio/decoders/formats.hpp"

#include <gmock/gmock.h>

namespace reprise::test::id3 {

using namespace std::string_literals;

std::string sized(int bits_in_a_byte, int bytes, const std::string& content, const std::string& between = "") {
    std::string size;
    while (bytes-- > 0)
        size += static_cast<char>(content.size() >> bits_in_a_byte * bytes & ((1 << bits_in_a_byte) - 1));
    return size + between + content;
}

std::string tag(char version, char flags, const std::string& frames) {
    return "ID3"s + version + '\0' + flags + sized(7, 4, frames);
}

std::string frame(char version, const std::string& id, const std::string& content, char flags = 0) {
    if (version == 2) return id.substr(0, 3) + sized(8, 3, content);
    return id + sized(version == 4 ? 7 : 8, 4, content, {'\0', flags});
}

std::string utf16(const std::string& text, bool big_endian) {
    std::string wide;
    for (const char c : text) wide += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return wide;
}

const std::string loop_start = "\0LOOPSTART\0"s + "123";

TEST(Id3, LoopTagsAreReadInEachVersionAndEncodingAfterOtherFrames) {
    const std::string little = "\1\xff\xfe" + utf16("LOOPSTART\0"s, false) + "\xff\xfe" + utf16("123", false);
    const std::string mixed = "\1\xff\xfe" + utf16("LOOPSTART\0"s, false) + "\xfe\xff" + utf16("123\0"s, true);
    const std::string big = "\2" + utf16("LOOPSTART\0"s + "123", true);
    for (const char version : {'\2', '\3', '\4'}) {
        for (const std::string& text : {loop_start, "\3LOOPSTART\0"s + "123\0"s, little, mixed, big}) {
            const std::string frames = frame(version, "APIC", std::string(300, 'x')) + frame(version, "TXXX", text);
            EXPECT_EQ(loop_tags_in_id3(tag(version, 0, frames + std::string(20, '\0'))).start, "123") << int{version};
        }
    }
}

TEST(Id3, ExtendedHeadersUnsynchronisationAndSeveralTagsAreFollowed) {
    const std::string old = frame(3, "TXXX", loop_start), recent = frame(4, "TXXX", loop_start);
    std::string cover = frame(3, "APIC", "\xff\xe0");
    cover.insert(cover.size() - 1, 1, '\0');
    const std::string escaped = "\0\0\0\0\1\xff\0\xfe"s + utf16("LOOPSTART\0"s + "123", false);
    for (const std::string& tags : {tag(3, 0x40, sized(8, 4, "123456") + old), tag(4, 0x40, "\0\0\0\6\1\0"s + recent),
                                    tag(3, '\x80', cover + old), tag(4, 0, frame(4, "TXXX", escaped, 3)),
                                    tag(3, 0, frame(3, "TIT2", "\0a"s)) + "\0\0"s + tag(4, 0, recent)}) {
        EXPECT_EQ(loop_tags_in_id3(tags).start, "123") << testing::PrintToString(tags);
    }
}

TEST(Id3, AFrameThatIsCutShortOrCompressedGivesNoValue) {
    const std::string whole = tag(4, 0, frame(4, "TXXX", loop_start));
    for (std::size_t size = 0; size < whole.size(); ++size)
        EXPECT_EQ(loop_tags_in_id3(whole.substr(0, size)).start, "");
    EXPECT_EQ(loop_tags_in_id3(tag(4, 0, frame(4, "TXXX", loop_start, 8))).start, "");
}

} // namespace reprise::test::id3
