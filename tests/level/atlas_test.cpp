#include "level/asset_folder.hpp"
#include "support/aseprite_writer.hpp"
#include "support/process.hpp"

#include <reprise/sprite/animation.hpp>
#include <reprise/sprite/draw_sprite.hpp>
#include <reprise/sprite/sheet.hpp>

namespace reprise::test::levels {
namespace {

struct Atlases : testing::Test {
    struct Span {
        const char* name;
        int from, to;
    };

    const SpriteSheet& load(const std::string& name, std::string_view bytes) {
        asset_dir.write(name, bytes);
        return asset_dir.assets().get(Sheet{asset_id(name)});
    }

    /// An atlas of frames with these names. `more` goes into "meta", and `outer` beside it.
    const SpriteSheet& named(const std::vector<std::string>& names, const std::vector<Span>& spans = {},
                             const std::string& more = "", const std::string& outer = "") {
        std::string frames, tags;
        for (const std::string& name : names)
            frames += fmt::format(R"({}{{"filename": "{}", "frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}})",
                                  frames.empty() ? "" : ",", name);
        for (const auto& [name, from, to] : spans)
            tags += fmt::format(R"({}{{"name": "{}", "from": {}, "to": {}}})", tags.empty() ? "" : ",", name, from, to);
        return load("a.json",
                    fmt::format(R"({{"frames": [{}], {} "meta": {{{} "image": "tiles.png", "frameTags": [{}]}}}})",
                                frames, outer, more, tags));
    }

    /// Each tag with its frames, as in "walk:01 fly:23".
    static std::string tags_of(const SpriteSheet& sheet) {
        std::string text;
        for (const SheetTag& tag : sheet.tags) {
            text += (text.empty() ? "" : " ") + tag.name + ":";
            for (const int frame : tag.frames) text += std::to_string(frame);
        }
        return text;
    }

    std::string exported(std::vector<std::string> names, const std::vector<Span>& spans) {
        for (std::string& name : names) name += ".aseprite";
        return tags_of(named(names, spans));
    }

    Art drawn(Sprite sprite, Vec2i size) {
        TestRenderer gfx{Assets(asset_dir.dir.path())};
        sprite.origin = {};
        return gfx.art(size, [&](Canvas& canvas) { draw_sprite(canvas, sprite, {}); });
    }

    AssetFolder asset_dir;
};

} // namespace

TEST_F(Atlases, AFrameIsFoundByItsNameWithoutExtensionOrFolders) {
    const SpriteSheet& sheet = named({"items/coin.png", "a/gem.png", "b/gem.png", "key", "key.png"});
    for (const char* name : {"items/coin.png", "items/coin", "coin.png", "coin"}) EXPECT_EQ(sheet.frame_index(name), 0);
    EXPECT_EQ(sheet.frame_index("b/gem"), 2);
    EXPECT_EQ(sheet.frame_index("key"), 3);
    EXPECT_EQ(run({program("reprise"), "sheet", "frames", asset_dir.dir / "a.json"}).last_line(),
              R"(["items/coin.png","a/gem.png","b/gem.png","key","key.png"])");
    EXPECT_THAT(error_of([&] { sheet.frame_index("gem"); }),
                HasSubstr(R"(fits the frames "a/gem.png" and "b/gem.png")"));
    EXPECT_THAT(error_of([&] { sheet.frame_index("coim"); }), HasSubstr("the nearest is \"coin\""));
    EXPECT_THAT(error_of([&] { drawn({.sheet = {asset_id("a.json")}, .frame_name = "x"}, {1, 1}); }),
                HasSubstr("a.json: the sheet has no frame named \"x\""));
    EXPECT_THAT(error_of([&] { drawn({.frame_name = "coin"}, {1, 1}); }), HasSubstr("but has no sheet"));
}

TEST_F(Atlases, NumberedNamesAndListedAnimationsAreTags) {
    EXPECT_EQ(
        tags_of(named({"walk_10.png", "coin.png", "walk_2.png", "Run (1).png", "a/hit/001", "fly7.png", "12.png"})),
        "Run:3 a/hit:4 fly:5 walk:20");
    const SpriteSheet& sheet =
        named({"a/w_0.png", "a/w_1.png", "x1", "x2"}, {}, "", R"("animations": {"x": ["x2", "w_0"]},)");
    EXPECT_EQ(tags_of(sheet), "x:30 a/w:01");
    EXPECT_EQ(sheet.tag("w").name, "a/w");
    EXPECT_THAT(error_of([&] { named({"x1"}, {}, "", R"("animations": {"x": ["x3"]},)"); }),
                HasSubstr("a.json:1: animations.x[0]: the sheet has no frame named \"x3\""));
    EXPECT_EQ(exported({"hero 0", "hero 1"}, {}), "");
    EXPECT_EQ(exported({"hero #idle", "hero #run 0", "hero #run 1"}, {}), "hero/idle:0 hero/run:12");
}

TEST_F(Atlases, AnAnimationTakesOverFromAFrameName) {
    named({"walk_0", "walk_1", "coin"});
    Simulation sim = yard_with(asset_dir.assets());
    const auto hero =
        sim.world().spawn(Sprite{.sheet = {asset_id("a.json")}, .frame_name = "coin"}, Transform{}, Animation{"walk"});
    sim.step();
    EXPECT_TRUE(sim.world().get<Sprite>(hero).frame_name.empty());
}

TEST_F(Atlases, RotatedAndTrimmedFramesAreDrawnUpright) {
    // The second frame is "RGB" over "YWW", turned clockwise.
    asset_dir.paint("turned.png", {"GYR", "BWG", "RWB"});
    asset_dir.write("turned.json", R"({"meta": {"image": "turned.png"}, "frames": {
        "post.png": {"frame": {"x": 0, "y": 0, "w": 1, "h": 3}},
        "flag.png": {"frame": {"x": 1, "y": 0, "w": 3, "h": 2}, "rotated": true,
                     "spriteSourceSize": {"x": 1, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 4, "h": 3}}}})");
    asset_dir.write("turned.xml", R"(<?xml version="1.0"?><TextureAtlas imagePath="turned.png">
        <SubTexture name="post.png" x="0" y="0" width="1" height="3"/>
        <SubTexture name="flag.png" x="1" y="0" width="2" height="3" rotated="true"
                    frameX="-1" frameY="-0" frameWidth="4" frameHeight="3"/></TextureAtlas>)");
    for (const char* file : {"turned.json", "turned.xml"}) {
        const Sheet sheet{asset_id(file)};
        EXPECT_EQ(drawn({.sheet = sheet, .frame_name = "post"}, {2, 3}), (Art{"G.", "B.", "R."}));
        EXPECT_EQ(drawn({.sheet = sheet, .frame_name = "flag"}, {4, 3}), (Art{".RGB", ".YWW", "...."}));
        EXPECT_EQ(drawn({.sheet = sheet, .frame = 1, .flip_x = true, .flip_y = true}, {4, 3}),
                  (Art{"....", "WWY.", "BGR."}));
    }
}

TEST_F(Atlases, AnXmlAtlasFallsBackOnTheImageNamedLikeIt) {
    const std::string xml = "<TextureAtlas imagePath='sheet.png'>\n<SubTexture name='a1.png' x='60' y='0' width='4' "
                            "height='2'/></TextureAtlas>";
    EXPECT_EQ(load("tiles.xml", xml).image.id, asset_id("tiles.png"));
    EXPECT_EQ(tags_of(load("tiles.xml", xml)), "a:0");
    EXPECT_THAT(error_of([&] { load("other.xml", xml); }), HasSubstr("other.xml:1: image \"sheet.png\" not found"));
    EXPECT_THAT(error_of([&] { load("tiles.xml", std::string(xml).replace(xml.find("60"), 2, "61")); }),
                HasSubstr("tiles.xml:2: <SubTexture>: lies outside the image"));
}

TEST_F(Atlases, FilesAreKnownByTheirContent) {
    const std::tuple<const char*, std::string, AssetKind> files[] = {
        {"a.XML", "\xEF\xBB\xBF<!-- made by --><TextureAtlas>" + repeated("<SubTexture/>", 9999), AssetKind::sheet},
        {"font.xml", "<font><TextureAtlas/></font>", AssetKind::other},
        {"a.ase", ase::file({}, {}), AssetKind::sheet},
        {"swatches.ase", "ASEF", AssetKind::other},
        {"list.json", R"({"frames": [1, 2,], "name": "x",})", AssetKind::data},
        {"a.webp", "", AssetKind::image}};
    for (const auto& [path, bytes, kind] : files) {
        asset_dir.write(path, bytes);
        EXPECT_EQ(std::ranges::find(asset_dir.assets().list(), path, &AssetInfo::path)->kind, kind) << path;
    }
}

TEST_F(Atlases, SplitTagsGetTheFramesNamedForThem) {
    EXPECT_EQ(exported({"a #jump 0", "a #jump 1", "a #jump 2", "a #fall 0", "a #fall 1", "a #run"},
                       {{"jump", 0, 2}, {"fall", 1, 2}, {"run", 4, 4}}),
              "jump:012 fall:34 run:5");
    EXPECT_EQ(exported({"a #run 0", "a #run 1"}, {{"idle", 0, 1}, {"run", 2, 3}}), "run:01");
    EXPECT_EQ(exported({"a #hit 0", "a #hit 1", "a #hit 2"}, {{"hit", 1, 2}, {"hit 2", 3, 3}}), "hit:01 hit 2:2");
    EXPECT_EQ(exported({"a #run 0", "a #run 1", "b #run 0", "b #run 1"}, {{"run", 0, 1}, {"run", 0, 1}}),
              "a/run:01 b/run:23");
    EXPECT_EQ(exported({"a (Arm) #run", "a (Leg) #run"}, {{"run", 1, 1}}), "run:0 Arm/run:0 Leg/run:1");
    EXPECT_EQ(tags_of(named({"a_idle_0", "a_idle_1", "a_run_0"}, {{"idle", 1, 2}, {"run", 2, 2}})), "idle:01 run:2");
}

TEST_F(Atlases, NamesThatHoldTagsChangeNothingInAWholeExport) {
    EXPECT_EQ(exported({"a #jump 0", "a #fall 1", "a #fall 2"}, {{"jump", 0, 2}, {"fall", 1, 2}}), "jump:012 fall:12");
    EXPECT_EQ(tags_of(named({"jump 0", "fall 0", "fall 1", "fall 2"}, {{"jump", 0, 2}, {"fall", 1, 3}})),
              "jump:012 fall:123");
    EXPECT_EQ(exported({"a 1", "a 2", "a 3"}, {{"idle", 0, 0}, {"run", 1, 2}}), "idle:0 run:12");
    EXPECT_EQ(exported({"a 0", "a 1", "b 0", "b 1"}, {{"idle", 0, 1}, {"run", 2, 3}}), "idle:01 run:23");
}

TEST_F(Atlases, EachOfSeveralSpritesGetsItsOwnTags) {
    const std::vector<std::string> names{"hero 0", "hero 1", "hero 2", "hero 3", "rock", "bat 0", "bat 1"};
    EXPECT_EQ(exported(names, {{"walk", 0, 3}, {"fly", 0, 1}}), "walk:0123 fly:56");
    EXPECT_EQ(exported(names, {{"all", 0, 3}, {"idle", 0, 1}, {"run", 2, 3}, {"idle", 0, 1}}),
              "all:0123 hero/idle:01 run:23 bat/idle:56");
    EXPECT_THAT(asset_dir.assets().take_warnings(), IsEmpty());
    EXPECT_THAT(error_of([&] { asset_dir.assets().get(Sheet{asset_id("a.json")}).tag("idle"); }),
                HasSubstr(R"(fits the tags "hero/idle" and "bat/idle")"));
    EXPECT_EQ(tags_of(named({"hero_0", "hero_1", "bat_0", "bat_1"}, {{"walk", 0, 1}, {"fly", 0, 1}})),
              "walk:01 fly:23");
    EXPECT_EQ(exported({"hero 0", "hero 1", "bat 0", "bat 1"}, {{"bat-fly", 0, 1}}), "bat-fly:23");
    exported({"hero 0", "hero 1", "bat 0", "bat 1"}, {{"fly", 0, 1}});
    EXPECT_THAT(asset_dir.assets().take_warnings(),
                ElementsAre(HasSubstr("does not tell which sprite each tag belongs to")));
}

TEST_F(Atlases, FramesThatWereLeftOutDoNotShiftTheTags) {
    EXPECT_EQ(exported({"a 0", "a 2", "a 3", "a 5"}, {{"idle", 0, 0}, {"run", 2, 5}}), "idle:0 run:123");
    EXPECT_THAT(asset_dir.assets().take_warnings(), ElementsAre(HasSubstr("only 3 of the 4 frames of tag \"run\"")));
}

TEST_F(Atlases, SlicesFollowTheirFramesThroughASplit) {
    const SheetSlice& slice =
        named({"a #all 0.ase", "a #all 1.ase", "a #start.ase", "a #end.ase"},
              {{"all", 0, 1}, {"start", 0, 0}, {"end", 1, 1}},
              R"("slices": [{"name": "hit", "keys": [{"frame": 0, "bounds": {"x": 5, "y": 0, "w": 1, "h": 1}},
                                               {"frame": 1, "bounds": {"x": 6, "y": 0, "w": 1, "h": 1}}]}],)")
            .slice("hit");
    for (int frame = 0; frame < 4; ++frame) EXPECT_EQ(slice.at(frame)->bounds.x, 5 + frame % 2);
}

TEST_F(Atlases, AnAsepriteFileIsASheetWithItsTagsAndSlices) {
    const std::string first =
        ase::frame({ase::layer(), ase::tags({{"walk", 0, 2, 2, 3}, {"back", 1, 9, 1}}), ase::user_text("of a tag"),
                    ase::slice("hit", 3, {{1, 1, 2, 5, 4, 1, 1, 2, 2, 2, 3}, {2, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0}}),
                    ase::user_text("sharp"), ase::row({}, {red})},
                   30);
    const SpriteSheet& sheet =
        load("a.aseprite", ase::file({{2, 1}}, {first, ase::frame({}, 0), ase::frame({ase::row({}, {green, blue})})}));
    EXPECT_EQ(tags_of(sheet), "walk:0121 back:21");
    EXPECT_EQ(sheet.tag("walk").repeat, 3);
    EXPECT_EQ(sheet.frames.at(0).milliseconds, 30);
    EXPECT_EQ(sheet.frames.at(1).milliseconds, 70);
    const SheetSlice& slice = sheet.slice("hit");
    EXPECT_EQ(slice.data, "sharp");
    EXPECT_EQ(slice.at(0), nullptr);
    EXPECT_EQ(slice.at(1)->center, (Rect{2, 3, 2, 2}));
    EXPECT_EQ(slice.at(1)->pivot, (Vec2{3, 5}));
    EXPECT_EQ(slice.at(2)->center, std::nullopt);
    EXPECT_EQ(drawn({.sheet = {asset_id("a.aseprite")}, .frame = 2}, {3, 1}), (Art{"GB."}));
    EXPECT_THAT(error_of([&] { load("a.aseprite", "{}"); }), HasSubstr("a.aseprite: not an Aseprite file"));
}

TEST_F(Atlases, AnOwnPatternKeepsSpritesApartAndLeavesOutTagsThatWereNotExported) {
    EXPECT_EQ(tags_of(named({"a_idle_0", "a_idle_1", "a_run_0", "b_idle_0", "b_run_0", "b_run_1", "b_fly_0"},
                            {{"idle", 0, 1}, {"run", 2, 2}, {"idle", 0, 0}, {"run", 1, 2}, {"fly", 3, 3}})),
              "a/idle:01 a/run:2 b/idle:3 b/run:45 fly:6");
    const std::vector<std::string> names{"idle_0", "idle_1", "run_0", "run_1"};
    EXPECT_EQ(tags_of(named(names, {{"idle", 1, 2}, {"run", 3, 4}, {"gone", 5, 6}})), "idle:01 run:23");
    EXPECT_EQ(tags_of(named(names, {{"gone", 0, 0}, {"idle", 1, 2}, {"run", 2, 3}})), "idle:01 run:23");
    EXPECT_EQ(tags_of(named(names, {{"all", 0, 3}, {"idle", 0, 1}, {"run", 2, 3}})), "all:0123 idle:01 run:23");
    EXPECT_THAT(asset_dir.assets().take_warnings(), IsEmpty());
    named({"a_idle_0", "a_idle_1", "b_idle_0"}, {{"idle", 0, 1}, {"idle", 0, 1}});
    EXPECT_THAT(asset_dir.assets().take_warnings(), ElementsAre(HasSubstr("do not tell where every tag's frames are")));
}

TEST_F(Atlases, AFrameHasItsPivot) {
    const auto json = [](const std::string& pivot) {
        return R"({"meta": {"image": "tiles.png"}, "frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 8}, )" + pivot +
               R"(}, {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}]})";
    };
    const std::pair<const char*, std::string> files[] = {
        {"a.json", json(R"("pivot": {"x": 0.25, "y": 1})")},
        {"a.json", json(R"("anchor": {"x": 0.25, "y": 1})")},
        {"tiles.xml", "<TextureAtlas><SubTexture name='a' x='0' y='0' width='4' height='8' pivotX='1' pivotY='8'/>"
                      "<SubTexture name='b' x='0' y='0' width='2' height='2'/></TextureAtlas>"}};
    for (const auto& [file, text] : files) {
        const SpriteSheet& sheet = load(file, text);
        EXPECT_EQ(sheet.frames[0].pivot, (Vec2{0.25f, 1}));
        EXPECT_EQ(sheet.frames[1].pivot, (Vec2{0.5f, 0.5f}));
        EXPECT_THAT(asset_dir.assets().take_warnings(), IsEmpty());
    }
}

TEST_F(Atlases, InXmlThePivotOfAnAnimationsFirstFrameHoldsForTheRest) {
    const SpriteSheet& sheet = load(
        "tiles.xml", "<TextureAtlas><SubTexture name='run0000' x='0' y='0' width='4' height='8' pivotX='1' pivotY='8'/>"
                     "<SubTexture name='run0001' x='0' y='0' width='2' height='8'/></TextureAtlas>");
    EXPECT_EQ(sheet.frames[1].pivot, (Vec2{0.5f, 1}));
}

TEST_F(Atlases, ASpriteStandsOnItsFramesPivotUnlessItHasAnOrigin) {
    asset_dir.paint("art.png", {"RG"});
    load("a.json", R"({"meta": {"image": "art.png"}, "frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 1},
        "spriteSourceSize": {"x": 1, "y": 1, "w": 2, "h": 1}, "sourceSize": {"w": 4, "h": 2},
        "pivot": {"x": 0.25, "y": 1}}]})");
    TestRenderer gfx{Assets(asset_dir.dir.path())};
    const auto art = [&](Sprite sprite) {
        sprite.sheet = {asset_id("a.json")};
        return gfx.art({6, 2}, [&](Canvas& canvas) { draw_sprite(canvas, sprite, {{3, 1}}); });
    };
    EXPECT_EQ(art({}), (Art{"...RG.", "......"}));
    EXPECT_EQ(art({.flip_x = true}), (Art{".GR...", "......"}));
    EXPECT_EQ(art({.origin = {1, 0.5f}}), (Art{"......", "RG...."}));
}

} // namespace reprise::test::levels
