#include "assets/internal.hpp"
#include "level/asset_folder.hpp"
#include "level/packed_data.hpp"
#include "replay/internal.hpp"
#include "support/process.hpp"

namespace reprise::test::levels {
namespace {

struct PackForTarget : testing::Test {
    void SetUp() override {
        if (!detail::has_zstd()) GTEST_SKIP() << "this build has no Zstandard to convert from";
    }

    Outcome pack(const std::string& target) {
        return run({program("reprise"), "pack", asset_dir.dir.path().string(), "-o", zip, "--target", target});
    }

    /// The file that a pack for Windows has for this map, which must load as the map does.
    std::string converted(const std::string& text, const std::string& name = "map.tmx") {
        asset_dir.write(name, text);
        const Outcome outcome = pack("windows");
        EXPECT_THAT(outcome.out, HasSubstr("(1 converted)")) << outcome;
        const Assets from_pack(zip);
        const Level &before = asset_dir.level(name), &after = from_pack.get(Map{asset_id(name)});
        EXPECT_EQ(after.layers.size(), before.layers.size());
        for (std::size_t i = 0; i < before.layers.size(); ++i)
            EXPECT_EQ(after.layers.at(i).tiles, before.layers[i].tiles);
        EXPECT_EQ(detail::internals(from_pack).hash_of(name), detail::internals(asset_dir.assets()).hash_of(name));
        std::string file = open_pack(zip)->read(name);
        EXPECT_EQ(std::ranges::count(file, '\n'), std::ranges::count(text, '\n'));
        EXPECT_THAT(file, testing::Not(HasSubstr("KLUv"))) << "the mark of a Zstandard frame";
        return file;
    }

    AssetFolder asset_dir;
    TempDir out;
    std::string zip = (out / "pack.zip").string();
    std::string frame = zstd_frame(std::string("\1\0\0\0\0\0\0\0\2\0\0\x80\x08\0\0\0", 16));
};

} // namespace

TEST_F(PackForTarget, ZstandardLayersBecomeZlibAndNothingElseChanges) {
    const std::string note = property("compression", "string", "zstd");
    std::string wrapped = packed_layer(frame, "zstd");
    wrapped.insert(wrapped.find("KLUv") + 8, "\r\n");
    const std::string file =
        converted("\xef\xbb\xbf<?xml version=\"1.0\"?>\r\n" +
                  tmx(note + stone + wrapped + csv_layer("1,2,3,4") + "<group>" + wrapped + "</group>"));
    EXPECT_THAT(file, AllOf(HasSubstr(note), HasSubstr(csv_layer("1,2,3,4")), HasSubstr("compression='zlib'>\n  ")));
}

TEST_F(PackForTarget, ChunksAndJsonAreConvertedWhateverTheFilesName) {
    const std::string chunk = "width='2' height='2'>" + base64(frame) + "</chunk>";
    converted(tmx(stone + "<layer><data encoding='base64' compression='zstd'><chunk x='-2' " + chunk +
                      "<chunk x='32' " + chunk + "</data></layer>",
                  {2, 2}, {16, 16}, "orientation='orthogonal' infinite='1'"));
    std::filesystem::remove(asset_dir.dir / "map.tmx");

    std::string escaped = base64(frame);
    escaped.insert(escaped.find('/'), "\\");
    const std::string layer = R"("data": ")" + escaped + R"(", "compression": "zstd", "encoding": "base64")";
    converted("\xef\xbb\xbf" + json_map(layer), "map.txt");
}

TEST_F(PackForTarget, LinuxTakesTheFilesAsTheyAre) {
    const std::string map = tmx(stone + packed_layer(frame, "zstd"));
    asset_dir.write("map.tmx", map);
    ASSERT_EQ(pack("linux").status, 0);
    EXPECT_EQ(open_pack(zip)->read("map.tmx"), map);
    EXPECT_THAT(pack("amiga").err, HasSubstr(R"(there is no target "amiga"; choose linux or windows)"));
}

TEST_F(PackForTarget, WhatCannotBeConvertedIsRefusedAndNoPackIsWritten) {
    std::string layer = packed_layer(frame, "zstd");
    asset_dir.write("map.tmx", tmx(stone + layer.insert(layer.find("KLUv") + 8, "<!-- -->")));
    EXPECT_THAT(pack("windows").err, AllOf(HasSubstr("map.tmx:2"), HasSubstr("set Tile Layer Format to zlib")));
    asset_dir.write("font.ttf", "wOF2");
    EXPECT_THAT(pack("windows").err, HasSubstr("font.ttf: it is a WOFF font"));
    const detail::RecordingWriter demo{{.save = read_text(source_dir() / "tests/replay/fixtures/format-1.save")}};
    asset_dir.write("demo.rec", detail::text_of(demo.bytes()));
    const Outcome outcome = pack("windows");
    EXPECT_THAT(outcome.err, HasSubstr("demo.rec: the recording holds a save of Reprise 0.1"));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_FALSE(std::filesystem::exists(zip));
}

} // namespace reprise::test::levels
