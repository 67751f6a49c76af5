#include "assets.hpp"
#include "assets/header.hpp"
#include "assets/identifier.hpp"
#include "assets/inside.hpp"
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
    detail::inside(sample).expect_named_files();
    for (const Image image : {assets::hero, assets::new_, assets::sub_folder::_1up}) {
        EXPECT_EQ(sample.get(image).width, 2);
    }
}

TEST(AssetNames, AFileRemovedAfterTheBuildIsNamed) {
    const TempDir dir;
    const Assets none(dir.path());
    EXPECT_THAT(error_of([&] { none.get(assets::new_); }), EndsWith("/new.png: no such file"));
    EXPECT_THAT(error_of([&] { detail::inside(none).expect_named_files(); }), EndsWith("/hero.png: no such file"));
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

TEST(AssetNames, NamesakesGetTheirExtensions) {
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

TEST(AssetNames, NamesThatCannotBeToldApartAreRefused) {
    EXPECT_THAT(error_of([] { header_of({"a b.png", "A-b.png"}); }),
                EndsWith(R"("A-b.png" and "a b.png" would both be named "a_b_png"; rename one)"));
    EXPECT_THAT(error_of([] { header_of({"城.png"}); }), HasSubstr("城.png: cannot make a C++ name"));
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
