#include "assets/assets_internals.hpp"
#include "note.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace reprise::test::catalogue {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Image hero{asset_id("art/hero.png")};
constexpr Asset<Note> cave{asset_id("maps/cave.tmx")};

class Folder : public testing::Test {
protected:
    Folder() { dir.write("art/hero.png", png_of_width(3)); }

    Assets opened() const {
        Assets assets(dir.path());
        assets.support<Note>();
        assets.collect_warnings();
        return assets;
    }

    /// Writes a file as a later save would, however coarse the file system's clock is.
    void save(const std::string& path, const std::string& bytes) {
        std::filesystem::last_write_time(dir.write(path, bytes), saved_at += std::chrono::seconds(1));
    }

    static void finish_loading(Assets& assets) {
        for (; !assets.progress().finished(); assets.update()) std::this_thread::yield();
    }

    TempDir dir;
    std::filesystem::file_time_type saved_at = std::filesystem::file_time_type::clock::now();
};

TEST_F(Folder, LoadsOnFirstUseAndKeepsTheContent) {
    const Assets assets = opened();
    EXPECT_FALSE(assets.is_loaded(hero.id));
    const Pixels& pixels = assets.get(hero);
    EXPECT_EQ(pixels.width, 3);
    EXPECT_EQ(&assets.get(hero), &pixels);
    EXPECT_EQ(assets.path_of(hero.id), "art/hero.png");
}

TEST_F(Folder, TellsKindsByNameAndContent) {
    const struct {
        const char* path;
        const char* bytes;
        AssetKind kind;
    } cases[] = {
        {"A.PNG", "", AssetKind::image},
        {"a.otf", "", AssetKind::font},
        {"a.ogg", "", AssetKind::sound},
        {"musical.ogg", "", AssetKind::sound},
        {"Music/a.ogg", "", AssetKind::music},
        {"boss_music.mp3", "", AssetKind::music},
        {"a.xm", "", AssetKind::music},
        {"a.frag", "", AssetKind::shader},
        {"a.tx", "", AssetKind::other},
        {"LICENSE", "", AssetKind::other},
        {"map.json", "\xEF\xBB\xBF{\"layers\": [], \"tilewidth\": 8}", AssetKind::map},
        {"tileset.json", R"({"tilewidth": 8, "tilecount": 1})", AssetKind::map},
        {"sheet.json", R"({"meta": {}, "frames": []})", AssetKind::sheet},
        {"cut sheet.json", R"({"frames": [{)", AssetKind::sheet},
        {"chest.json", R"({"object": {"type": "Chest"}, "type": "template"})", AssetKind::other},
        {"quest.json", R"({"type": "key", "object": "door"})", AssetKind::data},
        {"item.json", R"({"type": "map", "frames": 3, "in": {"meta": 1}})", AssetKind::data},
    };
    for (const auto& file : cases) dir.write(file.path, file.bytes);
    dir.write(".git/a.png", "");
    dir.write("a.png~", "");
    const Assets assets = opened();
    EXPECT_EQ(assets.list().size(), std::size(cases) + 1);
    for (const auto& file : cases) {
        EXPECT_EQ(std::ranges::find(assets.list(), file.path, &AssetInfo::path)->kind, file.kind) << file.path;
    }
}

TEST_F(Folder, FindsByNameOrSaysWhatIsNearest) {
    for (const char* path : {"sounds/zombie_grunt.wav", "sounds/hero.wav", "a/tree.png", "b/tree.png"}) {
        dir.write(path, "");
    }
    const Assets assets = opened();
    for (const char* name : {"art/hero.png", "art/hero", "hero.png", "hero"}) {
        EXPECT_EQ(assets.find<Pixels>(name), hero) << name;
    }
    EXPECT_EQ(error_of([&] { assets.find<SoundClip>("zombie_grnt"); }),
              R"(no sound named "zombie_grnt"; the nearest is "zombie_grunt")");
    EXPECT_EQ(error_of([&] { assets.find<Pixels>("ero"); }), R"(no image named "ero"; the nearest is "hero")");
    EXPECT_EQ(error_of([&] { assets.find<Pixels>("tree"); }),
              R"("tree" fits both "a/tree.png" and "b/tree.png"; give the whole path)");
}

TEST_F(Folder, FindsANameWhetherOrNotItsAccentsAreApart) {
    dir.write("и\u0306/пе\u0308с.png", png_of_width(5));
    dir.write("été.png", "");
    dir.write("maps/cave.tmx", "show ../й/пёс.png");
    const Assets assets = opened();
    EXPECT_EQ(assets.get(assets.find<Pixels>("пёс")).width, 5);
    EXPECT_EQ(assets.get(cave).image, assets.find<Pixels>("й/пёс.png"));
    EXPECT_EQ(assets.find<Pixels>("e\u0301te\u0301").id, asset_id("été.png"));
}

TEST_F(Folder, FindsASourceFileOnlyWhereNothingElseHasItsName) {
    for (const char* path : {"hero.webp", "bat.sheet", "bat.aseprite", "tiles.aseprite"}) dir.write(path, "");
    const Assets assets = opened();
    EXPECT_EQ(assets.find<Pixels>("hero"), hero);
    EXPECT_EQ(assets.find<SpriteSheet>("bat").id, asset_id("bat.sheet"));
    for (const char* name : {"tiles", "tiles.aseprite"})
        EXPECT_EQ(assets.find<Pixels>(name).id, asset_id("tiles.aseprite"));
}

TEST_F(Folder, FindsASoundAsMusicUnlessMusicHasItsName) {
    for (const char* path : {"theme.ogg", "win.wav", "music/win.ogg"}) dir.write(path, "");
    EXPECT_EQ(opened().find<MusicTrack>("theme").id, asset_id("theme.ogg"));
    EXPECT_EQ(opened().find<MusicTrack>("win").id, asset_id("music/win.ogg"));
}

struct Upgrade {
    std::string name{};
    int cost = 5;
    Image icon{};
};

TEST_F(Folder, ReadsDataIntoAStructAndReloadsIt) {
    dir.write("shop.json", "\xEF\xBB\xBF[\r\n{\"name\": \"Edge\", \"icon\": \"hero\"} // cheap\r\n]");
    Assets assets = opened();
    const Data shop = assets.find<DataFile>("shop");
    const auto& upgrades = assets.data<std::vector<Upgrade>>(shop);
    EXPECT_EQ(&assets.data<std::vector<Upgrade>>(shop), &upgrades);
    EXPECT_EQ(upgrades.at(0).name, "Edge");
    EXPECT_EQ(upgrades.at(0).cost, 5);
    EXPECT_EQ(upgrades.at(0).icon, hero);

    save("shop.json", R"([{"cost": "much"}])");
    assets.reload_changed();
    EXPECT_EQ(assets.data<std::vector<Upgrade>>(shop).at(0).cost, 5);
    save("shop.json", R"([{"cost": 9}])");
    assets.reload_changed();
    EXPECT_EQ(assets.data<std::vector<Upgrade>>(shop).at(0).cost, 9);
}

TEST_F(Folder, NamesTheFileAndFieldOfBadData) {
    const std::pair<const char*, const char*> cases[] = {
        {R"({"cost": "much"})", "a.json: cost: "},
        {R"({"icon": "heor"})", R"(a.json: icon: no image named "heor"; the nearest is "hero")"},
        {R"({"icon": "a.json"})", R"(a.json: icon: "a.json" is of the kind data, not image)"},
        {"{\n\"cost\" 1}", "a.json:2:"},
    };
    for (const auto& [json, message] : cases) {
        dir.write("a.json", json);
        EXPECT_THAT(error_of([&] { opened().data<Upgrade>({asset_id("a.json")}); }), HasSubstr(message));
    }
    EXPECT_THAT(opened().check(), ElementsAre(HasSubstr("a.json:2:")));
}

TEST_F(Folder, AListOrAnObjectMayEndInAComma) {
    dir.write("a.json", "[{\"name\": \"a,] \\\",}\", /* ,] \" */ }, // \"\r\n]");
    const Assets assets = opened();
    EXPECT_THAT(assets.check(), IsEmpty());
    EXPECT_EQ(assets.data<std::vector<Upgrade>>({asset_id("a.json")}).at(0).name, "a,] \",}");

    const std::pair<const char*, const char*> wrong[] = {{"[,]", "a.json:1:2:"},
                                                         {"[1,,]", "a.json:1:4:"},
                                                         {R"({"a":,})", "a.json:1:6:"},
                                                         {"[[1,],\n[2,] 3]", "a.json:2:6:"}};
    for (const auto& [json, place] : wrong) {
        dir.write("a.json", json);
        EXPECT_THAT(opened().check(), ElementsAre(HasSubstr(place))) << json;
    }
}

TEST_F(Folder, ABrokenFileFailsOnlyItsOwnUse) {
    dir.write("art/a.png", "text");
    Assets assets = opened();
    assets.load();
    EXPECT_TRUE(assets.is_loaded(hero.id));
    EXPECT_THAT(assets.take_warnings(), ElementsAre(HasSubstr("art/a.png: ")));
    EXPECT_THAT(error_of([&] { assets.get(Image{asset_id("art/a.png")}); }), HasSubstr("art/a.png: "));
    EXPECT_THAT(error_of([&] { assets.load("art/a.png"); }), HasSubstr("art/a.png: "));
}

TEST_F(Folder, RefusesWhatIsNotThere) {
    const Assets assets = opened();
    EXPECT_THAT(error_of([&] { assets.get(Image{}); }), HasSubstr("an empty image handle"));
    EXPECT_THAT(error_of([&] { assets.get(Image{asset_id("gone.png")}); }), HasSubstr("renamed or removed"));
    EXPECT_THAT(error_of([&] { assets.load("arts"); }), EndsWith(R"(the nearest is "art")"));
    EXPECT_THAT(error_of([&] { Assets{dir / "none"}; }), HasSubstr("none: no such folder"));
    EXPECT_THAT(error_of([&] { assets.open<Pixels>(dir / "art"); }), EndsWith("art: this is a folder, not a file"));
    EXPECT_THAT(error_of([&] { assets.open<Pixels>(dir / "art/Hero.png"); }),
                EndsWith(R"(art/Hero.png: no such file; "hero.png" differs only in case)"));
}

TEST_F(Folder, RefusesALoopOfLinks) {
    std::filesystem::create_directory_symlink(".", dir / "art/again");
    EXPECT_THAT(error_of([&] { opened(); }), HasSubstr("nested over 32 deep"));
}

TEST_F(Folder, ResolvesAPathFromTheFileThatHoldsIt) {
    dir.write("maps/cave.tmx", "\xEF\xBB\xBFsay a\ninclude ..\\parts\\one\nshow ./../art/hero.png\nwarn odd");
    dir.write("parts/one", "include two");
    dir.write("parts/two", "say b");
    Assets assets = opened();
    EXPECT_EQ(assets.get(cave).text, "ab");
    EXPECT_EQ(assets.get(cave).image, hero);
    EXPECT_THAT(assets.take_warnings(), ElementsAre(EndsWith("maps/cave.tmx:4: odd")));
}

TEST_F(Folder, NamesAMissingSiblingWithTheFileThatAsked) {
    dir.write("maps/cave.tmx", "say a\nshow ../Art/Hero.png");
    EXPECT_THAT(
        error_of([&] { opened().get(cave); }),
        EndsWith(R"(maps/cave.tmx:2: image "../Art/Hero.png" not found; "../art/hero.png" differs only in case)"));
}

TEST_F(Folder, GivesAnOutsideFileTheSameIdsWhereverItLies) {
    std::vector<AssetId> ids;
    for (const std::string home : {"here", "far/away"}) {
        dir.write(home + "/tiles.png", png_of_width(5));
        const Assets assets;
        const Asset<Note> map = assets.open<Note>(dir.write(home + "/maps/m.tmx", "show ../tiles.png"));
        EXPECT_EQ(assets.get(assets.get(map).image).width, 5);
        ids.insert(ids.end(), {map.id, assets.get(map).image.id});
    }
    EXPECT_EQ(ids[0], ids[2]);
    EXPECT_EQ(ids[1], ids[3]);
}

TEST_F(Folder, KeepsOutsideNamesakesApart) {
    const Assets assets;
    const Asset<Note> first = assets.open<Note>(dir.write("a/m.tmx", "say a"));
    const Asset<Note> second = assets.open<Note>(dir.write("b/m.tmx", "say b"));
    EXPECT_EQ(assets.get(first).text + assets.get(second).text, "ab");
    EXPECT_EQ(assets.open<Note>(dir / "b/../a/m.tmx"), first);
}

TEST_F(Folder, ReplacesAddedContentAndNeverFreesIt) {
    Assets assets = opened();
    assets.add("art/hero.png", Pixels{.width = 7});
    const std::uint32_t before = assets.revision(hero.id);
    assets.add("art/hero.png", Pixels{.width = 8});
    EXPECT_GT(assets.revision(hero.id), before);
    assets.release();
    assets.update();
    EXPECT_EQ(assets.get(hero).width, 8);
}

TEST_F(Folder, LoadsAFolderWithWhatItRefersToAndFreesItAtTheUpdate) {
    dir.write("maps/cave.tmx", "show ../art/hero.png");
    dir.write("maps2/broken.png", "");
    Assets assets = opened();
    assets.load("maps");
    EXPECT_TRUE(assets.is_loaded(hero.id));
    assets.release("maps/");
    EXPECT_TRUE(assets.is_loaded(cave.id));
    assets.update();
    EXPECT_FALSE(assets.is_loaded(cave.id));
    EXPECT_EQ(assets.get(cave).image, hero);
}

TEST_F(Folder, KeepsWhatIsWantedAgainBeforeTheUpdate) {
    Assets assets = opened();
    assets.load();
    assets.release("art");
    assets.load("art");
    assets.update();
    EXPECT_TRUE(assets.is_loaded(hero.id));
    EXPECT_EQ(assets.revision(), 0);
}

TEST_F(Folder, MakesDerivedContentAgainAfterARelease) {
    dir.write("maps/cave.tmx", "paint 9");
    Assets assets = opened();
    const Image painted = assets.get(cave).image;
    assets.release();
    assets.update();
    EXPECT_FALSE(assets.is_loaded(painted.id));
    EXPECT_EQ(assets.get(painted).width, 9);
}

TEST_F(Folder, ChecksListEveryFaultOnce) {
    dir.write("a.png", "text");
    dir.write("b.tmx", "include part");
    dir.write("c.tmx", "include part");
    dir.write("part", "fail wrong");
    EXPECT_THAT(opened().check(), ElementsAre(HasSubstr("a.png: not a PNG"), EndsWith("part:1: wrong")));
}

TEST_F(Folder, LoadsInTheBackgroundAndLeavesFaultsToGet) {
    dir.write("maps/cave.tmx", "show ../art/hero.png");
    dir.write("maps/bad.tmx", "fail wrong");
    Assets assets = opened();
    assets.load_in_background("maps");
    EXPECT_EQ(assets.progress().fraction(), 0);
    finish_loading(assets);
    EXPECT_EQ(assets.progress().done, 3);
    EXPECT_TRUE(assets.is_loaded(hero.id));
    EXPECT_THAT(error_of([&] { assets.get(assets.find<Note>("bad")); }), EndsWith("bad.tmx:1: wrong"));
}

TEST_F(Folder, TheBackgroundNeverReplacesWhatGetHasLoaded) {
    Assets assets = opened();
    assets.load_in_background();
    const Pixels* pixels = &assets.get(hero);
    finish_loading(assets);
    EXPECT_EQ(&assets.get(hero), pixels);
    EXPECT_EQ(assets.revision(), 0);
}

TEST_F(Folder, DropsABackgroundLoadThatWasReleased) {
    Assets assets = opened();
    assets.load_in_background();
    assets.release();
    finish_loading(assets);
    EXPECT_FALSE(assets.is_loaded(hero.id));
}

TEST_F(Folder, ReloadsAFileThatAnEditorReplaced) {
    Assets assets = opened();
    assets.load();
    const std::uint64_t hash = detail::internals(assets).hashes().at(0).hash;
    EXPECT_EQ(hash, detail::internals(assets).hash_of("art/hero.png"));
    save("art/hero.png", png_of_width(3));
    EXPECT_THAT(assets.reload_changed(), IsEmpty());

    save("art/.hero.tmp", png_of_width(4));
    std::filesystem::rename(dir / "art/.hero.tmp", dir / "art/hero.png");
    EXPECT_THAT(assets.reload_changed(), ElementsAre(hero.id));
    EXPECT_EQ(assets.get(hero).width, 4);
    EXPECT_GT(assets.revision(hero.id), 0);
    EXPECT_NE(detail::internals(assets).hashes().at(0).hash, hash);
}

TEST_F(Folder, KeepsTheLastGoodVersionAndWarnsOnce) {
    Assets assets = opened();
    assets.load();
    save("art/hero.png", png_of_width(4).substr(0, 40));
    EXPECT_THAT(assets.reload_changed(), IsEmpty());
    assets.reload_changed();
    EXPECT_THAT(assets.take_warnings(), ElementsAre(EndsWith("the last good version stays")));
    std::filesystem::remove(dir / "art/hero.png");
    assets.reload_changed();
    EXPECT_EQ(assets.get(hero).width, 3);

    save("art/hero.png", png_of_width(5));
    assets.reload_changed();
    EXPECT_EQ(assets.get(hero).width, 5);
}

TEST_F(Folder, ReloadsWhenASiblingChangesOrAppears) {
    dir.write("maps/cave.tmx", "include one");
    dir.write("maps/one", "say a");
    Assets assets = opened();
    assets.load();
    save("maps/one", "include two");
    assets.reload_changed();
    EXPECT_EQ(assets.get(cave).text, "a");
    save("maps/two", "say b");
    EXPECT_THAT(assets.reload_changed(), ElementsAre(cave.id));
    EXPECT_EQ(assets.get(cave).text, "b");
}

TEST_F(Folder, TellsWhatEachLoadedAssetHolds) {
    dir.write("maps/cave.tmx", "say hello");
    Assets assets = opened();
    EXPECT_THAT(assets.memory(), IsEmpty());
    assets.load();
    using testing::FieldsAre;
    EXPECT_THAT(assets.memory(), ElementsAre(FieldsAre("art/hero.png", 3 * 4), FieldsAre("maps/cave.tmx", 9)));
    assets.release("art");
    assets.update();
    EXPECT_THAT(assets.memory(), ElementsAre(FieldsAre("maps/cave.tmx", 9)));
}

} // namespace reprise::test::catalogue
