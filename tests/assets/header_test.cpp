#include "assets.hpp"
#include "assets/assets_internals.hpp"
#include "assets/naming.hpp"
#include "assets/tools.hpp"
#include "note.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace reprise::test::header {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

std::string header_of(std::initializer_list<const char*> files) {
    const TempDir dir;
    for (const char* file : files) dir.write(file, "");
    return asset_header(dir.path(), "assets");
}

TEST(AssetNames, GeneratedHandlesLoadTheirFiles) {
    const Assets sample(source_dir() / "tests/assets/sample");
    detail::internals(sample).expect_named_files();
    for (const Image image : {assets::hero, assets::new_, assets::sub_folder::_1up}) {
        EXPECT_EQ(sample.get(image).width, 2);
    }
}

TEST(AssetNames, AFileRemovedAfterTheBuildIsNamed) {
    const TempDir dir;
    const Assets none(dir.path());
    EXPECT_THAT(error_of([&] { none.get(assets::new_); }), EndsWith("/new.png: no such file"));
    EXPECT_THAT(error_of([&] { detail::internals(none).expect_named_files(); }), EndsWith("/hero.png: no such file"));
}

TEST(AssetNames, AwkwardNamesBecomeIdentifiers) {
    const std::pair<const char*, const char*> cases[] = {
        {"Big Rock (2)", "big_rock_2"},
        {"1up", "_1up"},
        {"class", "class_"},
        {"linux", "linux_"},
        {"__a--b__", "a_b"},
        {"Épée", "epee"},
        {"e\u0301te\u0301", "ete"},
        {"Łódź", "lodz"},
        {"a\xE9z", "a_z"},
        {"boss 城", "boss"},
        {"城", ""},
    };
    for (const auto& [name, identifier] : cases) EXPECT_EQ(identifier_for(name), identifier) << name;
}

TEST(AssetNames, ANameKeepsItsLettersInAnyScript) {
    const std::pair<const char*, const char*> cases[] = {
        {"Герой 2", "герой_2"},
        {"пе\u0308с", "пёс"},
        {"城・か\u3099け", "城_がけ"},
        {"\u1112\u1161\u11AB", "한"},
        {"Đường", "đường"},
        {"น้ำ", "น้ำ"},
        {"٣ قطط", "_٣_قطط"},
        {"I \u2764\uFE0F you", "i_u2764_you"},
        {"\U0001F600", "u1f600"},
        {"+", "u002b"},
        {"\u9FFF", "u9fff"},
        {"\xEA\xEE\xF2", "xea_xee_xf2"},
        {"Class", "class_"},
    };
    for (const auto& [name, identifier] : cases) EXPECT_EQ(unicode_identifier_for(name), identifier) << name;
}

/// Matches a header in which `name` is the handle of `path`.
auto names(const std::string& name, const std::string& path) {
    return HasSubstr(" " + name + "{::reprise::asset_id(\"" + path);
}

TEST(AssetNames, APlainNameIsGivenTooWhereOneFileHasIt) {
    EXPECT_THAT(header_of({"boss 城.png", "Épée.png", "мир1/a.png"}),
                AllOf(names("boss", "boss "), names("boss_城", "boss "), HasSubstr("Image epee{"),
                      HasSubstr("Image épée{"), HasSubstr("namespace _1 {\nconstexpr"),
                      HasSubstr("namespace мир1 {\nconstexpr")));
    EXPECT_THAT(header_of({"кот1.png", "пёс1.png", "герой.png", "a 城.png", "a.png"}),
                AllOf(HasSubstr("Image кот1{"), HasSubstr("Image пёс1{"), HasSubstr("Image герой{"),
                      Not(HasSubstr(" _1")), names("a", "a.png"), names("a_城", "a ")));
}

TEST(AssetNames, LdtksBackupsAndExportsChangeNoName) {
    EXPECT_EQ(header_of({"world.ldtk", "world/Cave.ldtkl", "world/backups/old.ldtk", "world/png/Cave.png",
                         "world/simplified/Cave/data.json", "world/tiled/Cave.tmx",
                         "saved/5f3c_2024-05-01_18-30-00/world.ldtk"}),
              header_of({"world.ldtk"}));
    EXPECT_THAT(header_of({"ui/png/button.png", "shot_2024-05-01_18-30-00/sky.png"}),
                AllOf(HasSubstr("Image button{"), HasSubstr("Image sky{")));
}

TEST(AssetNames, FilesOfOneNameGetTheirExtensions) {
    const std::string text =
        header_of({"hero.png", "hero.sheet", "door.png", "door.wav", "ui.png", "ui/a.ttf", "x.txt"});
    EXPECT_THAT(text, AllOf(HasSubstr("Sheet hero{"), HasSubstr("Image hero_png{"), HasSubstr("Sound door_wav{"),
                            HasSubstr("Image ui_png{"), HasSubstr("namespace ui {\nconstexpr ::reprise::Font a{"),
                            Not(HasSubstr(" door{")), Not(HasSubstr("x.txt"))));
}

TEST(AssetNames, AMapKeepsItsNameBesideItsTileset) {
    const std::string text = header_of({"cave.png", "cave.tmx", "cave.tsx", "wall.png", "wall.tsx"});
    EXPECT_THAT(text, AllOf(HasSubstr(R"( cave{::reprise::asset_id("cave.tmx"))"),
                            HasSubstr(R"( wall{::reprise::asset_id("wall.tsx"))")));
}

TEST(AssetNames, APictureOfAMapGetsItsExtensionToo) {
    EXPECT_THAT(header_of({"cave.tmx", "cave.tsx", "cave.tmx.png"}),
                AllOf(names("cave", "cave.tmx\""), names("cave_tmx_png", "cave.tmx.png")));
}

TEST(AssetNames, ASourceFileNeverTakesOrChangesAName) {
    std::vector<AssetInfo> files;
    for (const char* path : {"bat.png", "hero.png", "hero.webp", "ui.png", "a b.webp", "a-b.webp"})
        files.push_back({.path = path, .kind = AssetKind::image});
    for (const char* path : {"bat.json", "bat.aseprite", "ghost.ase", "hero.xml", "ui/button.aseprite"})
        files.push_back({.path = path, .kind = AssetKind::sheet});
    const auto [root, clashes] = name_assets(files);

    const std::pair<const char*, const char*> cases[] = {
        {"bat", "bat.json"},        {"bat_png", "bat.png"},   {"bat_aseprite", "bat.aseprite"}, {"hero", "hero.png"},
        {"hero_webp", "hero.webp"}, {"hero_xml", "hero.xml"}, {"ghost", "ghost.ase"},           {"ui", "ui.png"}};
    for (const auto& [name, path] : cases) EXPECT_EQ(root.handles.at(name)->path, path);
    EXPECT_EQ(root.folders.at("ui_folder").handles.at("button")->path, "ui/button.aseprite");
    EXPECT_THAT(clashes,
                AllOf(testing::SizeIs(2), testing::Each(HasSubstr(R"("a b.webp" and "a-b.webp" would both be)"))));
}

TEST(AssetNames, FilesWhoseNamesClashGetNamesThatDependOnTheirPathsAlone) {
    const auto hashed = [](const std::string& path) {
        char name[32];
        std::snprintf(name, sizeof name, "a_b_png_%08x", static_cast<unsigned>(asset_id(path)));
        return names(name, path);
    };
    EXPECT_THAT(header_of({"a b.png", "A-b.png"}),
                AllOf(hashed("a b.png"), hashed("A-b.png"), Not(HasSubstr(" a_b{"))));
    EXPECT_THAT(header_of({"a b.png", "A-b.png", "A B.png"}), AllOf(hashed("a b.png"), hashed("A-b.png")));
    EXPECT_THAT(header_of({"a b.png", "a_b.png"}), AllOf(hashed("a b.png"), names("a_b", "a_b.png")));
    EXPECT_THAT(header_of({"UI/a_b.png", "ui/a_b.png"}), AllOf(hashed("UI/a_b.png"), names("a_b", "ui/a_b.png")));
}

TEST(AssetNames, ACheckTellsWhatAClashingFileIsNamed) {
    const TempDir dir;
    for (const char* file : {"Hero.png", "hero.png", "sky.png"}) dir.write(file, "");
    EXPECT_THAT(name_clashes("art", Assets(dir.path())),
                testing::ElementsAre(HasSubstr(R"(, so "Hero.png" is named "hero_png_)")));
}

TEST(AssetNames, APathStaysText) {
    EXPECT_THAT(header_of({"a\"\n\\é1.png"}), HasSubstr(R"(asset_id("a\042\012\134\303\2511.png"))"));
    EXPECT_THAT(header_of({"a{}*/\n#error b;?/c.png"}),
                AllOf(HasSubstr("namespace a {\nnamespace error_b {\n"), HasSubstr(R"("a{}*/\012#error b;\077/c.png")"),
                      Not(HasSubstr("\n#error"))));
}

TEST(AssetNames, TheHeaderIsWrittenOnlyWhenItChanges) {
    const TempDir dir;
    const std::filesystem::path header = dir / "assets.hpp";
    dir.write("in/a.png", "");
    update_asset_header(dir / "in", "assets", header);
    const auto long_ago = std::filesystem::last_write_time(header) - std::chrono::hours(1);
    std::filesystem::last_write_time(header, long_ago);
    dir.write("in/a.png", "changed");
    update_asset_header(dir / "in", "assets", header);
    EXPECT_TRUE(std::filesystem::last_write_time(header) == long_ago);
    dir.write("in/b.png", "");
    update_asset_header(dir / "in", "assets", header);
    EXPECT_THAT(read_text(header), HasSubstr("Image b{"));
}

} // namespace reprise::test::header
