#include "assets/compression.hpp"
#include "assets/file_tree.hpp"
#include "assets/zip.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace reprise::test::zips {

using testing::ElementsAre;
using testing::HasSubstr;

std::string number(std::size_t size, std::uint64_t value) {
    std::string bytes;
    for (std::size_t byte = 0; byte < size; ++byte) bytes += static_cast<char>(value >> 8 * byte);
    return bytes;
}

/// An archive of one file, in the ways that other programs write them.
struct ForeignZip {
    std::string name = "a.txt";
    std::string text = std::string(300, 'x') + "end";
    int flags = 0;
    int method = 8;
    bool is_zip64 = false;
    std::optional<std::uint64_t> false_size{};
    std::string comment{};

    std::string bytes() const {
        const std::string data = method == 8 ? detail::deflate_compress(text, detail::CompressionLevel::normal) : text;
        const std::uint64_t size = false_size.value_or(text.size());
        const auto small = [&](std::size_t width, std::uint64_t value) {
            return number(width, is_zip64 ? ~0ull : value);
        };
        const std::string start = number(2, 45) + number(2, flags) + number(2, method) + number(4, 0);
        const std::string other_field = "UT" + number(2, 3) + "abc";
        // As from a pipe: the header has no sizes, and other extra fields than the directory has.
        const std::string file = "PK\3\4" + start + std::string(12, '\0') + number(2, name.size()) +
                                 number(2, other_field.size()) + name + other_field + data;
        std::string extra;
        if (is_zip64)
            extra =
                other_field + number(2, 1) + number(2, 24) + number(8, size) + number(8, data.size()) + number(8, 0);
        const std::string directory = "PK\1\2" + number(2, 45) + start + number(4, detail::crc32_of(text)) +
                                      small(4, data.size()) + small(4, size) + number(2, name.size()) +
                                      number(2, extra.size()) + std::string(10, '\0') + small(4, 0) + name + extra;
        std::string zip = file + directory;
        if (is_zip64) {
            zip += "PK\6\6" + number(8, 44) + number(2, 45) + number(2, 45) + number(8, 0) + number(8, 1) +
                   number(8, 1) + number(8, directory.size()) + number(8, file.size());
            zip += "PK\6\7" + number(4, 0) + number(8, file.size() + directory.size()) + number(4, 1);
        }
        return zip + "PK\5\6" + number(4, 0) + small(2, 1) + small(2, 1) + small(4, directory.size()) +
               small(4, file.size()) + number(2, comment.size()) + comment;
    }
};

class Zip : public testing::Test {
protected:
    std::shared_ptr<const FileTree> opened(const std::string& bytes) const {
        return open_pack(dir.write("a.zip", bytes).string());
    }
    std::string refusal(const ForeignZip& zip) const {
        return error_of([&] { opened(zip.bytes())->read("a.txt"); });
    }

    TempDir dir;
    std::string file = (dir / "out.zip").string();
};

TEST_F(Zip, OpensStoredOrDeflatedWithZip64ACommentOrAProgramBeforeIt) {
    const std::string false_end = "PK\5\6" + std::string(18, '\0') + "and more";
    for (const ForeignZip& zip : {ForeignZip{}, ForeignZip{.method = 0}, ForeignZip{.is_zip64 = true},
                                  ForeignZip{.text = ""}, ForeignZip{.comment = false_end}}) {
        EXPECT_EQ(opened(zip.bytes())->read("a.txt"), zip.text);
        EXPECT_EQ(opened(std::string(1000, 'p') + zip.bytes())->read("a.txt"), zip.text);
    }
}

TEST_F(Zip, NamesAreMadePlainPaths) {
    for (const char* name : {"art\\a.txt", "./art//a.txt", "/art/a.txt", "x/../art/a.txt"})
        EXPECT_THAT(opened(ForeignZip{.name = name}.bytes())->all_files(), ElementsAre("art/a.txt")) << name;
    for (const char* name : {"art/", "art\\", "__MACOSX/a.txt"})
        EXPECT_THAT(opened(ForeignZip{.name = name}.bytes())->all_files(), ElementsAre()) << name;
    EXPECT_THAT(refusal({.name = "x\\..\\..\\a.txt"}), HasSubstr("leads outside the pack"));
}

TEST_F(Zip, WhatCannotBeReadIsNamed) {
    EXPECT_THAT(refusal({.flags = 1}), HasSubstr("a.zip/a.txt: the file is encrypted"));
    EXPECT_THAT(refusal({.method = 12}), HasSubstr("a.zip/a.txt: the file is packed by a method other than deflate"));
    for (const std::uint64_t size : {0, 302, 304, 500 << 20}) {
        for (const int method : {0, 8})
            EXPECT_THAT(refusal({.method = method, .false_size = size}), HasSubstr("a.txt: the file is damaged"));
    }
    EXPECT_THAT(refusal({.is_zip64 = true, .false_size = 1ull << 63}), HasSubstr("larger than the limit of 512 MB"));
}

TEST_F(Zip, NoCutOrChangedByteGivesOtherContent) {
    for (const ForeignZip& zip : {ForeignZip{}, ForeignZip{.is_zip64 = true}}) {
        const std::string whole = zip.bytes();
        for (std::size_t at = 0; at < whole.size(); ++at) {
            EXPECT_THAT(error_of([&] { opened(whole.substr(0, at)); }), HasSubstr("cut short")) << at;
            std::string changed = whole;
            changed[at] = static_cast<char>(~changed[at]);
            error_of([&] { EXPECT_EQ(opened(changed)->read("a.txt"), zip.text) << at; });
        }
    }
}

TEST_F(Zip, TheWriterKeepsUnixModesAndMarksNamesAsUtf8) {
    ZipWriter zip(file);
    zip.add("jeu é/run", "#!/bin/sh", ZipWriter::program);
    zip.finish();
    const std::string bytes = read_text(file);
    const std::string entry = bytes.substr(bytes.find("PK\1\2"));
    EXPECT_EQ(entry[5], 3) << "made on Unix";
    EXPECT_EQ(entry.substr(8, 2), number(2, 1 << 11));
    EXPECT_EQ(entry.substr(40, 2), number(2, 0100755));
    EXPECT_EQ(open_pack(file)->read("jeu é/run"), "#!/bin/sh");
}

TEST_F(Zip, TheWriterCountsPast65535Files) {
    ZipWriter zip(file);
    for (int i = 0; i < 65537; ++i) zip.add(std::to_string(i), i == 65536 ? "last" : "");
    zip.finish();
    const ZipReader reader(file);
    ASSERT_EQ(reader.entries().size(), 65537);
    EXPECT_EQ(reader.read(reader.entries().back(), "last"), "last");
}

TEST_F(Zip, AnUnfinishedWriterLeavesNoFile) {
    ZipWriter(file).add("a.txt", "text");
    EXPECT_TRUE(std::filesystem::is_empty(dir.path()));
}

TEST(Crc32, ContinuesAcrossPiecesOfAnySize) {
    EXPECT_EQ(detail::crc32_of("6789", detail::crc32_of({}, detail::crc32_of("12345"))), 0xcbf43926);
}

} // namespace reprise::test::zips
