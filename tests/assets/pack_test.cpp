#include "assets/assets_internals.hpp"
#include "assets/tools.hpp"
#include "assets/zip.hpp"
#include "note.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace reprise::test::packs {

using testing::EndsWith;
using testing::HasSubstr;

class Pack : public testing::Test {
protected:
    Pack() {
        dir.write("in/art/héro one.png", png_of_width(3));
        dir.write("in/art/tiles.png", png_of_width(4));
        dir.write("in/empty.txt", "");
        dir.write("in/maps/cave.tmx", "show ../art/tiles.png" + std::string(200000, ' ') + "say end");
        dir.write("in/maps/typo.tmx", "show ../Art/tiles.png");
        pack(open_folder(dir / "in")->all_files());
    }

    void pack(const std::vector<std::string>& paths) const {
        write_pack(*open_folder(dir / "in"), paths, file, [](std::size_t) { return std::optional<std::string>{}; });
    }

    TempDir dir;
    std::string file = dir / "pack.zip";
};

TEST_F(Pack, ReadsAsItsFolderDoes) {
    const Assets folder(dir / "in");
    const Assets packed(file);
    ASSERT_EQ(packed.list().size(), 5);
    for (const AssetInfo& asset : folder.list())
        EXPECT_EQ(detail::internals(packed).hash_of(asset.path), detail::internals(folder).hash_of(asset.path));
    const Note& cave = packed.get(packed.find<Note>("cave"));
    EXPECT_EQ(cave.text, "end");
    EXPECT_EQ(packed.get(cave.image).width, 4);
    EXPECT_THAT(error_of([&] { packed.get(packed.find<Note>("typo")); }),
                EndsWith(R"(pack.zip/maps/typo.tmx:1: image "../Art/tiles.png" not found; )"
                         R"("../art/tiles.png" differs only in case)"));
}

TEST_F(Pack, AConvertedFileKeepsItsOriginalsHashUntilSomeoneReplacesIt) {
    const std::string path = "art/tiles.png";
    const std::uint64_t original = detail::internals(Assets((dir / "in").string())).hash_of(path);
    write_pack(*open_folder((dir / "in").string()), {path}, file,
               [](std::size_t) { return std::optional{png_of_width(7)}; });
    const Assets packed(file);
    ASSERT_EQ(packed.list().size(), 1);
    EXPECT_EQ(packed.get(packed.find<Pixels>("tiles")).width, 7);
    EXPECT_EQ(detail::internals(packed).hash_of(path), original);
    EXPECT_EQ(detail::internals(packed).hashes().at(0).hash, original);

    const ZipReader old(file);
    ZipWriter modded((dir / "mod.zip").string());
    for (const ZipEntry& entry : old.entries())
        modded.add(entry.name, entry.name == path ? png_of_width(8) : old.read(entry, ""));
    modded.finish();
    EXPECT_NE(detail::internals(Assets((dir / "mod.zip").string())).hash_of(path), original);
}

TEST_F(Pack, DoesNotDependOnWhenTheFilesWereWritten) {
    const std::string first = read_text(file);
    std::filesystem::last_write_time(dir / "in/empty.txt", {});
    pack(open_folder(dir / "in")->all_files());
    EXPECT_EQ(read_text(file), first);
}

TEST_F(Pack, AFailedWriteLeavesTheOldOne) {
    const std::string first = read_text(file);
    EXPECT_THAT(error_of([&] { pack({"empty.txt", "gone.png"}); }), EndsWith("gone.png: no such file"));
    EXPECT_EQ(read_text(file), first);
    EXPECT_EQ(open_folder(dir.path())->entries("").size(), 2);
}

TEST_F(Pack, ANameInItCannotLeadOutside) {
    const std::string secret = dir.write("secret.png", png_of_width(9));
    pack({"../secret.png"});
    EXPECT_THAT(error_of([&] { Assets{file}; }), EndsWith(R"(the name "../secret.png" leads outside the pack)"));

    // A file opened from outside makes its folder ":1".
    for (const std::string& way : {std::string("../secret.png"), secret, std::string(":1/secret.png")}) {
        dir.write("in/spy.tmx", "show " + way);
        pack({"spy.tmx"});
        const Assets packed(file);
        packed.open<Pixels>(secret);
        EXPECT_THAT(error_of([&] { packed.get(packed.find<Note>("spy")); }), EndsWith("not found")) << way;
    }
    dir.write("in/:1/secret.png", "");
    pack({":1/secret.png"});
    EXPECT_THAT(error_of([&] { Assets{file}; }), HasSubstr("a folder cannot be named with a colon and a number"));
}

TEST_F(Pack, WhatItCannotHoldIsRefusedBeforeAnyFileIsRead) {
    EXPECT_THAT(error_of([&] { pack(std::vector<std::string>(65535, "gone")); }), HasSubstr("65534 files at most"));
    dir.write("in/a\\b.png", "");
    EXPECT_THAT(error_of([&] { pack({"a\\b.png"}); }), HasSubstr("a backslash separates folders"));
}

TEST_F(Pack, DamageIsReported) {
    std::string bytes = read_text(file);
    EXPECT_THAT(error_of([&] { Assets{dir.write("cut.zip", bytes.substr(0, 200))}; }),
                HasSubstr("cut.zip: not a zip pack"));
    bytes[bytes.find("art/tiles.png") + 30] ^= 1;
    const Assets damaged(dir.write("damaged.zip", bytes));
    EXPECT_THAT(error_of([&] { damaged.get(damaged.find<Pixels>("tiles")); }),
                HasSubstr("damaged.zip/art/tiles.png: the file is damaged"));
}

} // namespace reprise::test::packs
