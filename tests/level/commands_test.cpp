#include "level/asset_folder.hpp"

#include "support/desktop.hpp"

namespace reprise::test::levels {
namespace {

struct Commands : testing::Test {
    Outcome reprise(std::vector<std::string> words) {
        words.insert(words.begin(), {"env", "-C", asset_dir.dir.path(), program("reprise")});
        return run(std::move(words));
    }
    Pixels written(const char* name) { return Assets(asset_dir.dir.path()).get(Image{asset_id(name)}); }

    AssetFolder asset_dir;
};

} // namespace

TEST_F(Commands, InfoPrintsCountsAsJson) {
    EXPECT_EQ(reprise({"map", "info", "keep.tmx"}).last_line(),
              R"({"orientation":"orthogonal","width":4,"height":3,"tile_layers":2,"nonempty_tiles":9,"objects":9})");
    EXPECT_EQ(reprise({"map", "info", "castle.ldtk"}).last_line(),
              R"({"levels":3,"entities":3,"tiles":4,"names":["Above/Hall","Below/Cellar","Below/Hall"]})");
    EXPECT_EQ(
        reprise({"sheet", "info", "hero.json"}).last_line(),
        R"({"frames":12,"tags":4,"total_ms":780,"tag_names":["walk","back","sway","rock"],"slice_names":["hit box"]})");
}

TEST_F(Commands, BadInputEndsWithStatusTwoAndNoPicture) {
    asset_dir.write("vast.tmx", tmx("", {8000, 8000}, {32, 32}));
    asset_dir.write("cut.png", read_text(asset_dir.dir / "tiles.png").substr(0, 60));
    asset_dir.write("cut.tmx", tmx("<imagelayer visible='0'><image source='cut.png'/></imagelayer>"));
    const std::pair<std::vector<std::string>, const char*> cases[] = {
        {{"map", "info", "Keep.tmx"}, "\"keep.tmx\" differs only in case"},
        {{"map", "info", "hero.json"}, "hero.json: not a Tiled map"},
        {{"map", "info", "parts/stone.tsx"}, "this is a tileset"},
        {{"map", "info", "cut.tmx"}, "cut.png: the image is cut short"},
        {{"sheet", "info", "keep.tmj"}, "keep.tmj: not a sprite sheet"},
        {{"map", "render", "keep.tmx"}, "-o FILE"},
        {{"map", "render", "keep.tmx", "-o", "nowhere/out.png"}, "nowhere/out.png: cannot write"},
        {{"map", "render", "keep.tmx", "-o", "./tiles.png"}, "./tiles.png: the map uses this file"},
        {{"map", "render", "castle.ldtk", "--level", "Celar", "-o", "out.png"}, "the nearest is \"Cellar\""},
        {{"map", "render", "vast.tmx", "-o", "out.png"}, "its picture would be 256000 x 256000"},
        {{"check", "nowhere"}, "nowhere: no such folder"},
    };
    for (const auto& [words, message] : cases) {
        const Outcome outcome = reprise(words);
        EXPECT_EQ(outcome.status, 2) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_EQ(outcome.out, "");
    }
    EXPECT_FALSE(std::filesystem::exists(asset_dir.dir / "out.png"));
}

TEST_F(Commands, RenderPicksALevelAndAddsObjects) {
    ASSERT_EQ(reprise({"map", "render", "castle.ldtk", "--level", "Cellar", "-o", "bare.png"}).status, 0);
    ASSERT_EQ(reprise({"map", "render", "castle.ldtk", "--level", "Cellar", "-o", "full.png", "--objects"}).status, 0);
    const Pixels bare = written("bare.png"), full = written("full.png");
    EXPECT_EQ((Vec2i{bare.width, bare.height}), (Vec2i{32, 16}));
    EXPECT_EQ(count_of(bare, red), 16 * 16);
    EXPECT_LT(count_of(full, red), 16 * 16 - 20);
}

TEST_F(Commands, RenderJoinsAPictureLargerThanAnyTexture) {
    constexpr int length = 1250;
    std::string ids;
    for (int cell = 0; cell < length; ++cell) ids += cell % 2 ? "1," : "2,";
    for (const Vec2i cells : {Vec2i{length, 1}, Vec2i{1, length}}) {
        asset_dir.write("long.tmx", tmx(stone + csv_layer(ids, "offsetx='5' offsety='5'"), cells));
        ASSERT_EQ(reprise({"map", "render", "long.tmx", "-o", "long.png"}).status, 0);
        const Pixels picture = written("long.png");
        EXPECT_EQ((Vec2i{picture.width, picture.height}), (cells * 16 + Vec2i{5, 5}));
        EXPECT_EQ(count_of(picture, red), length * 128);
        EXPECT_EQ(count_of(picture, green), length * 128);
        EXPECT_EQ(picture.colors.back(), red);
    }
}

TEST_F(Commands, CheckListsAllFaultsAtOnce) {
    const Outcome sound = reprise({"check", "."});
    EXPECT_EQ(sound.status, 0) << sound;
    EXPECT_EQ(sound.out, "11 assets: 0 errors, 0 warnings\n");

    asset_dir.edit("keep.tmx", "parts/chest.tx", "parts/Chest.tx");
    asset_dir.edit("keep.tmj", "\"add\"", "\"overlay\"");
    asset_dir.edit("hero.json", "\"to\": 3", "\"to\": 30");
    asset_dir.write("deep/blank.png", "");
    asset_dir.write("deep/noise.wav", "noise");
    asset_dir.write("deep/prices.json", "{\"sword\": }");
    asset_dir.write("deep/glow.glsl", "vec4 shade(vec2 uv) { return glow; }");
    const Outcome broken = reprise({"check", "."});
    EXPECT_EQ(broken.status, 1) << broken;
    EXPECT_EQ(broken.last_line(), "15 assets: 6 errors, 1 warning");
    for (const char* start : {"error: keep.tmx:", "warning: keep.tmj:", "error: hero.json:", "error: deep/blank.png:",
                              "error: deep/noise.wav:", "error: deep/prices.json:", "error: deep/glow.glsl"})
        EXPECT_THAT(broken.out, HasSubstr(start));
}

TEST_F(Commands, CheckWarnsOfNameClashes) {
    for (const char* name : {"a b.json", "a-b.json"}) asset_dir.write(name, "{}");
    EXPECT_THAT(reprise({"check", "."}).out, HasSubstr(R"("a b.json" and "a-b.json" would both be named)"));
}

TEST_F(Commands, CheckListsTheFilesThatTheEngineCannotUse) {
    const std::string pointer = "version https://git-lfs.example/spec/v1\noid sha256:00\nsize 12345\n";
    for (const char* name : {"LICENSE", "art/Read Me.html", "notes.md", "OFL.txt", "a.tiled-session", "Thumbs.db"})
        asset_dir.write(name, "text");
    asset_dir.write("a.tiled-project", "{}");
    for (const char* name : {"hero.PSD", "logo.svg", "tiny.bdf", "song.m4a", "table.csv", "data"})
        asset_dir.write(name, "x");
    for (const char* name : {"big.png", "big.kra"}) asset_dir.write(name, pointer);
    asset_dir.write("tools/b.tiled-project", "{}");
    const Outcome outcome = reprise({"check", "."});
    EXPECT_EQ(outcome.last_line(), "12 assets: 1 error, 8 warnings") << outcome;
    for (const char* line : {"warning: hero.PSD: the engine cannot use .psd files; export it as PNG",
                             "warning: logo.svg: the engine cannot use .svg files; export it as PNG",
                             "warning: tiny.bdf: the engine cannot use .bdf files; convert it to BMFont",
                             "warning: song.m4a: the engine cannot use .m4a files; convert it to Ogg",
                             "warning: table.csv: the engine cannot use this .csv file; load it as a type of your own",
                             "warning: data: the engine tells a file's kind by its extension",
                             "warning: tools/b.tiled-project: no map gets its classes from this file",
                             "warning: big.kra: not a KRA file, but a Git LFS pointer",
                             "error: big.png: not a PNG file, but a Git LFS pointer"})
        EXPECT_THAT(outcome.out, HasSubstr(line));
}

TEST_F(Commands, CheckReportsShadersThatOnlyTheDesktopAccepts) {
    asset_dir.write("fine.glsl", "vec4 shade(vec2 uv) { return image(uv) * 2.0; }");
    asset_dir.write("whole.glsl", "vec4 shade(vec2 uv) {\r\n    // twice\r\n    return image(uv) * 2;\r\n}");
    asset_dir.write("global.glsl", "\nfloat phase = time;\nvec4 shade(vec2 uv) { return image(uv) * phase; }");
    const Outcome outcome = reprise({"check", "."});
    EXPECT_EQ(outcome.last_line(), "14 assets: 2 errors, 0 warnings") << outcome;
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("error: whole.glsl:3: the shader is not valid GLSL ES 3.00"),
                                   HasSubstr("error: global.glsl:2: the shader is not valid GLSL ES 3.00")));
}

TEST_F(Commands, LdtksBackupsAndExportsAreNeitherCheckedNorPacked) {
    const TempDir out;
    ASSERT_EQ(reprise({"pack", ".", "-o", out / "before.zip"}).status, 0);
    for (const char* name :
         {"castle/backups/a_2024-05-01_18-30-00/castle.ldtk", "castle/png/Hall.png", "castle/simplified/Hall/data.json",
          "castle/tiled/Hall.tmx", "old/a_2024-05-01_18-30-00_crash/castle.ldtk"})
        asset_dir.write(name, "broken");
    EXPECT_EQ(reprise({"check", "."}).out, "11 assets: 0 errors, 0 warnings\n");
    ASSERT_EQ(reprise({"pack", ".", "-o", out / "after.zip"}).status, 0);
    EXPECT_EQ(read_text(out / "after.zip"), read_text(out / "before.zip"));
}

TEST_F(Commands, PackGoesOnPastFilesThatCannotBeUsed) {
    const TempDir out;
    asset_dir.write("cut.png", "cut");
    std::filesystem::resize_file(asset_dir.dir.write("vast.psd", ""), 600 << 20);
    const Outcome outcome = reprise({"pack", ".", "-o", out / "pack.zip"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("warning: cut.png: "), HasSubstr("warning: vast.psd: left out")));
}

TEST_F(Commands, ViewPansAndZoomsInAWindow) {
    asset_dir.write("flag.tmx", tmx(stone + csv_layer("1,2,3,5")));
    const Desktop desktop;
    const auto last_frame = [&](const std::vector<std::string>& steps) {
        // Otherwise SDL drops a click that it reads together with the gain of focus, as it does on a busy machine.
        Process viewer(desktop.here({"SDL_MOUSE_FOCUS_CLICKTHROUGH=1", program("reprise"), "map", "view",
                                     asset_dir.dir / "flag.tmx", "--screenshot", asset_dir.dir / "seen.png"}));
        std::vector<std::string> words{"mousemove", "--window", desktop.focus("flag.tmx"), "200", "150"};
        words.insert(words.end(), steps.begin(), steps.end());
        words.insert(words.end(), {"key", "Escape"});
        desktop.xdotool(words);
        EXPECT_EQ(viewer.wait().status, 0);
        return written("seen.png");
    };
    const auto first_red = [](const Pixels& frame) {
        return std::ranges::find(frame.colors, red) - frame.colors.begin();
    };

    const Pixels fitted = last_frame({});
    EXPECT_GT(count_of(fitted, red), fitted.height * fitted.height / 10);
    const Pixels dragged = last_frame({"mousedown", "1", "mousemove_relative", "30", "0", "mouseup", "1"});
    EXPECT_EQ(first_red(dragged) - first_red(fitted), 30);
    const Pixels shrunk = last_frame({"click", "5", "key", "minus"});
    EXPECT_NEAR(count_of(shrunk, red) * 4.0 / count_of(fitted, red), 1, 0.05);
}

} // namespace reprise::test::levels
