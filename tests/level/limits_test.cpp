#include "level/asset_folder.hpp"

#include "support/process.hpp"

namespace reprise::test::levels {
namespace {

/// Runs the `reprise` command with 1 GB of address space.
struct Limits : testing::Test {
    Outcome reprise(std::vector<std::string> words) {
        words.insert(words.begin(), {"env", "-C", asset_dir.dir.path(), program("reprise")});
#ifndef REPRISE_SANITIZED
        words.insert(words.begin(), {"prlimit", "--as=1000000000"});
#endif
        return run(std::move(words));
    }
    void expect_refusal(std::vector<std::string> words, const std::string& message) {
        const int status = words.front() == "check" ? 1 : 2;
        const Outcome outcome = reprise(std::move(words));
        EXPECT_EQ(outcome.status, status) << outcome;
        EXPECT_THAT(outcome.out + outcome.err, HasSubstr(message));
    }
    void expect_refusal_of_map(const std::string& text, const std::string& message) {
        asset_dir.write("map.tmx", text);
        expect_refusal({"map", "info", "map.tmx"}, message);
    }

    AssetFolder asset_dir;
};

} // namespace

TEST_F(Limits, ALargeFileIsRefusedUnread) {
    for (const std::string name : {"map.tmx", "sheet.json", "image.png", "sound.wav"}) {
        std::filesystem::resize_file(asset_dir.dir.write(fmt::format("{0}-in/{0}", name), "{"), (512 << 20) + 1);
        const std::string message = name + ": the file is larger than the limit of 512 MB";
        expect_refusal({"check", name + "-in"}, message);
        expect_refusal({"pack", name + "-in", "-o", "pack.zip"}, message);
    }
}

TEST_F(Limits, AFileThatAPackStatesToBeLargeIsRefusedUnread) {
    asset_dir.write("in/a.json", "{}");
    ASSERT_EQ(reprise({"pack", "in", "-o", "pack.zip"}).status, 0);
    std::string bytes = read_text(asset_dir.dir / "pack.zip");
    constexpr int top_byte_of_size = 27;
    bytes[bytes.find("PK\1\2") + top_byte_of_size] = 0x40;
    asset_dir.write("pack.zip", bytes);
    expect_refusal({"check", "pack.zip"}, "a.json: the file is larger than the limit of 512 MB");
}

TEST_F(Limits, ValuesAreCountedBeforeTheyAreRead) {
    asset_dir.write("in/many.json", "[" + std::string(1 << 25, ','));
    expect_refusal({"check", "in"}, "many.json: the file holds more than the limit of 33554432 values");
    expect_refusal({"sheet", "info", "in/many.json"}, "more than the limit of 33554432 values");
}

TEST_F(Limits, DataMayNotNestWithoutEnd) {
    asset_dir.write("in/deep.json", repeated("{\"a\":", 100000));
    expect_refusal({"check", "in"}, "deep.json:1:1281: nested more than 256 deep");
}

TEST_F(Limits, TheCellsOfAWorldAreCountedBeforeAnyMapIsUnpacked) {
    for (int x = 0; x < 5; ++x) asset_dir.write(fmt::format("m{}_0.tmx", x), tmx(csv_layer("unread"), {4096, 4096}));
    asset_dir.write("all.world", R"({"patterns": [{"regexp": "m(\\d)_(\\d)\\.tmx"}]})");
    expect_refusal({"map", "info", "all.world"}, "more than the limit of 67108864 cells");
}

TEST_F(Limits, LayersAreCountedBeforeAnyIsMade) {
    // The first of them would be refused, were it read.
    const int too_many = static_cast<int>((256 << 20) / sizeof(LevelLayer)) + 1;
    expect_refusal_of_map(tmx("<group opacity='x'/>" + repeated("<group/>", too_many)),
                          "more than the limit of 256 MB");
}

TEST_F(Limits, WhatTemplatesAndGroupsMultiplyIsBounded) {
    const std::string message = "take more than the limit of 256 MB";
    const std::string large = property("a", "string", std::string(1 << 20, 'a'));
    asset_dir.write("large.tx", "<template><object><polygon points='0,0'/></object></template>");
    expect_refusal_of_map(tmx("<group>" + large + repeated("<imagelayer/>", 2000) + "</group>"), message);
    asset_dir.edit("large.tx", "<object>", "<object name='" + std::string(1 << 20, 'a') + "'>");
    expect_refusal_of_map(tmx(object_layer(repeated("<object template='large.tx'/>", 2000))), message);
}

TEST_F(Limits, EachLevelOfAProjectCountsItsTilesets) {
    asset_dir.write(
        "map.ldtk",
        R"({"defs": {"tilesets": [)" + repeated(R"({"uid": 1, "pxWid": 0, "pxHei": 0, "tileGridSize": 8},)", 8000) +
            R"({"uid": 1, "pxWid": 0, "pxHei": 0, "tileGridSize": 8}]}, "levels": [)" +
            repeated(R"({"identifier": "a", "pxWid": 8, "pxHei": 8, "layerInstances": []},)", 8000) + "null]}");
    expect_refusal({"map", "info", "map.ldtk"}, "take more than the limit of 256 MB");
}

TEST_F(Limits, ChunksAtTheEndsOfThePlaneCostOnlyThemselves) {
    std::string chunks;
    for (int x = -1'000'000; x <= 1'000'000; x += 1000)
        chunks += fmt::format("<chunk x='{0}' y='{0}' width='1' height='1'>1</chunk>", x);
    asset_dir.write("map.tmx",
                    tmx(stone + csv_layer(chunks), {2, 2}, {16, 16}, "orientation='orthogonal' infinite='1'"));
    EXPECT_THAT(reprise({"map", "info", "map.tmx"}).out, HasSubstr("\"nonempty_tiles\":2001"));
    expect_refusal({"map", "render", "map.tmx", "-o", "map.png"}, "the limit is 1000000 a side");
}

} // namespace reprise::test::levels
