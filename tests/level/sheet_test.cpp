#include "level/asset_folder.hpp"

#include <reprise/sprite/sheet.hpp>

namespace reprise::test::levels {
namespace {

struct Sheets : testing::Test {
    const SpriteSheet& sheet(const char* name) { return asset_dir.assets().get(Sheet{asset_id(name)}); }
    std::string fault(const char* name, std::string_view before, std::string_view after) {
        const std::string sound = read_text(asset_dir.dir / name);
        asset_dir.edit(name, before, after);
        std::string message = error_of([&] { sheet(name); });
        asset_dir.write(name, sound);
        return message;
    }

    AssetFolder asset_dir;
};

} // namespace

TEST_F(Sheets, AHashKeepsItsFramesInTheFilesOrder) {
    const SpriteSheet& hero = sheet("hero.json");
    ASSERT_EQ(hero.frames.size(), 12u);
    for (int index = 0; index < 12; ++index) EXPECT_EQ(hero.frames[index].milliseconds, 10 * (index + 1));
    EXPECT_EQ(hero.frames[10].source, (Rect{16, 8, 8, 8}));
    EXPECT_EQ(hero.image.id, asset_id("tiles.png"));
}

TEST_F(Sheets, AnArrayIsReadToo) {
    asset_dir.write("art/tiles.png", read_text(asset_dir.dir / "tiles.png"));
    asset_dir.write("art/a.json", R"({"meta": {"image": "C:\\Art\\tiles.png"}, "frames": [
        {"filename": "b", "frame": {"x": 8, "y": 0, "w": 4, "h": 2}, "duration": 30},
        {"filename": "a", "frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "duration": 70}]})");
    EXPECT_EQ(sheet("art/a.json").frames.at(0).source, (Rect{8, 0, 4, 2}));
    EXPECT_EQ(sheet("art/a.json").image.id, asset_id("art/tiles.png"));
}

TEST_F(Sheets, TagsPlayInAllFourDirections) {
    const SpriteSheet& hero = sheet("hero.json");
    EXPECT_THAT(hero.tag("walk").frames, ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(hero.tag("back").frames, ElementsAre(3, 2, 1, 0));
    EXPECT_THAT(hero.tag("sway").frames, ElementsAre(8, 9, 10, 11, 10, 9));
    EXPECT_THAT(hero.tag("rock").frames, ElementsAre(11, 10, 9, 8, 9, 10));
    EXPECT_EQ(hero.tag("back").repeat, 2);
    EXPECT_THAT(error_of([&] { hero.tag("wakl"); }), HasSubstr("the nearest is \"walk\""));
}

TEST_F(Sheets, ATrimmedFrameRemembersItsPlace) {
    const SheetFrame& frame = sheet("hero.json").frames[11];
    EXPECT_EQ(frame.source, (Rect{24, 8, 4, 6}));
    EXPECT_EQ(Rect::at(frame.offset, frame.size), (Rect{3, 2, 8, 8}));
}

TEST_F(Sheets, ASliceHoldsFromItsKeyOn) {
    const SheetSlice& slice = sheet("hero.json").slice("hit box");
    EXPECT_EQ(slice.data, "sharp");
    EXPECT_EQ(slice.at(1), nullptr);
    EXPECT_EQ(slice.at(5)->bounds, (Rect{1, 2, 5, 4}));
    EXPECT_EQ(slice.at(5)->pivot, (Vec2{3, 5}));
    EXPECT_EQ(slice.at(6)->center, (Rect{2, 3, 2, 1}));
}

TEST_F(Sheets, AGridIsCutRowByRow) {
    const SpriteSheet& walk = sheet("walk.sheet");
    EXPECT_EQ(walk.frames.at(5).source, (Rect{17, 17, 12, 12}));
    EXPECT_THAT(walk.tag("blink").frames, ElementsAre(0, 5, 0));
    EXPECT_THAT(walk.tag("sway").frames, ElementsAre(1, 2, 3, 2));
    const SheetFrame& dashing = walk.frames.at(walk.tag("dash").frames.at(1));
    EXPECT_EQ(dashing.source, walk.frames[6].source);
    EXPECT_EQ(dashing.milliseconds, 20);
    EXPECT_EQ(walk.frames[6].milliseconds, 80);
}

TEST_F(Sheets, AFaultIsNamedWithItsPlace) {
    EXPECT_THAT(fault("hero.json", "\"x\": 56", "\"x\": 57"),
                HasSubstr("hero.json:17: frames.hero 7.aseprite.frame: lies outside the image, which is 64x32"));
    EXPECT_THAT(fault("hero.json", "\"to\": 11", "\"to\": 12"),
                HasSubstr("meta.frameTags[2].to: tag \"sway\" ends on frame 12, but the sheet's last is 11"));
    EXPECT_THAT(fault("hero.json", "\"reverse\"", "\"sideways\""), HasSubstr("found \"sideways\""));
    EXPECT_THAT(fault("hero.json", "tiles.png", "Tiles.png"), HasSubstr("\"tiles.png\" differs only in case"));
    EXPECT_THAT(fault("walk.sheet", "[0, 5, 0]", "[0, 7]"),
                HasSubstr("tags.blink[1]: expected a whole number from 0 to 6"));
}

TEST_F(Sheets, AnExportThatMayShowTheWrongPixelsGivesAWarning) {
    sheet("hero.json");
    EXPECT_THAT(asset_dir.assets().take_warnings(), IsEmpty());
    asset_dir.edit("hero.json", "\"w\": 64", "\"w\": 32");
    asset_dir.edit("hero.json", "hero 11.aseprite", "hero 12.aseprite");
    sheet("hero.json");
    EXPECT_THAT(asset_dir.assets().take_warnings(),
                ElementsAre(HasSubstr("meta.size: the image is now 64x32"),
                            HasSubstr("frames were left out, so tags may show the wrong ones")));
}

TEST_F(Sheets, TooManyFramesAreRefused) {
    asset_dir.write("wide.png", encode_png(filled({1024, 257}, red)));
    asset_dir.write("wide.sheet", R"({"image": "wide.png", "frame_size": [1, 1]})");
    EXPECT_THAT(error_of([&] { sheet("wide.sheet"); }), HasSubstr("more than the limit of 262144 frames"));
}

} // namespace reprise::test::levels
