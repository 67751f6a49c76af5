// A save whose assets were edited, renamed or removed.
#include "save/patching.hpp"

#include <reprise/components/sprite.hpp>
#include <reprise/components/transform.hpp>
#include <reprise/sprite/animation.hpp>

namespace reprise::test::patching {

/// A build of a game with these files, and tiles.png of `columns` by 2 tiles.
struct Build {
    explicit Build(const std::map<std::string, std::string>& files, int columns = 4,
                   const Rulebook& rules = rules_with())
        : assets(write(files, columns)), sim(rules, assets) {
        assets.collect_warnings();
        sim.start();
    }

    std::string write(const std::map<std::string, std::string>& files, int columns) const {
        for (const auto& [name, text] : files) folder.write(name, text);
        write_png({16 * columns, 32, std::vector<Color>(std::size_t{512} * columns)}, folder / "tiles.png");
        return folder.path();
    }

    TempDir folder;
    Assets assets;
    Simulation sim;
};

std::string tileset_xml(const std::string& name, int first_id, int columns = 4) {
    using std::to_string;
    return "<tileset firstgid='" + to_string(first_id) + "' name='" + name +
           "' tilewidth='16' tileheight='16' tilecount='" + to_string(2 * columns) + "' columns='" +
           to_string(columns) + "'><image source='tiles.png' width='" + to_string(16 * columns) +
           "' height='32'/></tileset>";
}

std::string layer_xml(const std::string& name, int id) {
    return "<layer id='" + std::to_string(id) + "' name='" + name +
           "' width='2' height='1'><data encoding='csv'>0,0</data></layer>";
}

std::string map_xml(const std::string& content, int width = 2) {
    return "<map version='1.10' orientation='orthogonal' width='" + std::to_string(width) +
           "' height='1' tilewidth='16' tileheight='16'>" + content + "</map>";
}

struct Prefabs {
    std::vector<TileMap> maps{};
};

class EditedMap : public testing::Test {
protected:
    EditedMap() {
        Build old{{{"cave.tmx", map_xml(tileset_xml("rock", 1) + layer_xml("floor", 1) + layer_xml("walls", 2))}}};
        TileMap map{old.assets.find<Level>("cave")};
        map.set({0, 0}, {6, Tile::flip_x}, 1); // the second tile of the second row
        map.set({1, 0}, {1}, 2);               // on a layer of the game's own
        map.show(0, false);
        old.sim.world().spawn(map, Prefabs{{map}});
        save = save_of(old.sim);
    }

    /// The changed cells as "layer:id", after the losses.
    std::string changes_in(const std::string& content, int columns = 4) const {
        Build later{{{"cave.tmx", map_xml(content)}}, columns};
        std::string text;
        for (const std::string& loss : load_slot(later.sim, save)) text += loss + ' ';
        const MapView map{later.sim.world()};
        EXPECT_EQ(json_of_all<Prefabs>(later.sim), R"({"maps":[)" + to_json(map.component()) + "]}");
        for (int layer = 0; layer < std::ssize(map.component().changes); ++layer) {
            if (map.component().changes[layer].visible == false) text += std::to_string(layer) + ":hidden ";
            for (const int x : {0, 1}) {
                if (const CellChange change = map.change({x, 0}, layer); change.replaced)
                    text += std::to_string(layer) + ':' + std::to_string(change.tile.id) + ' ';
            }
        }
        return text;
    }

    detail::Bytes save;
    const std::string rock = tileset_xml("rock", 1), layers = layer_xml("floor", 1) + layer_xml("walls", 2);
};

TEST_F(EditedMap, ChangedTilesFollowTheirLayer) {
    EXPECT_EQ(changes_in(rock + layers), "0:hidden 1:6 2:1 ");
    EXPECT_EQ(changes_in(rock + layer_xml("sky", 1) + layer_xml("floor", 2) + layer_xml("walls", 3)),
              "1:hidden 2:6 3:1 ");
    EXPECT_EQ(changes_in(rock + layer_xml("renamed", 2) + layer_xml("floor", 1)), "0:6 1:hidden 2:1 ");
    EXPECT_EQ(changes_in(rock + layer_xml("floor", 1)),
              R"(changed tiles were not loaded: "cave.tmx" no longer has the layer "walls" 0:hidden 1:1 )");
}

TEST_F(EditedMap, ChangedTilesFollowTheirTileset) {
    EXPECT_EQ(changes_in(tileset_xml("moss", 1) + tileset_xml("rock", 9) + layers), "0:hidden 1:14 2:9 ");
    EXPECT_EQ(changes_in(tileset_xml("stone", 1, 5) + layers, 5), "0:hidden 1:7 2:1 ");
    EXPECT_EQ(changes_in(tileset_xml("rock", 1, 1) + layers, 1),
              R"(changed tiles were not loaded: the tilesets of "cave.tmx" no longer have them 0:hidden 2:1 )");
}

std::string sheet_with(const std::string& tags) {
    return R"({"image": "tiles.png", "frame_size": [16, 16], "tags": {)" + tags + "}}";
}

class EditedSheet : public testing::Test {
protected:
    EditedSheet() {
        Build old{{{"hero.sheet", sheet_with(R"("walk": [6, 7], "die": [5])")}}};
        const Sheet sheet = old.assets.find<SpriteSheet>("hero");
        hero = old.sim.world().spawn(Transform{}, Sprite{.sheet = sheet}, Animation{"walk"});
        old.sim.world().spawn(Transform{}, Sprite{.sheet = sheet},
                              Animation{.tag = "die", .loop = false, .then_destroy = true});
        old.sim.step();
        save = save_of(old.sim);
    }

    Entity hero;
    detail::Bytes save;
};

TEST_F(EditedSheet, AMissingTagOrFrameIsALossAndTheGameGoesOn) {
    Build later{{{"hero.sheet", sheet_with(R"("run": [0, 1], "die": [1])")}}, 2};
    EXPECT_THAT(load_slot(later.sim, save),
                ElementsAre(HasSubstr("no longer has the frame 6"), HasSubstr(R"(no longer has the tag "walk")")));
    later.sim.step(30);
    EXPECT_EQ(later.sim.world().count<Sprite>(), 1);
    EXPECT_EQ(later.sim.world().get<Sprite>(hero).frame, 0);
}

TEST_F(EditedSheet, AMissingSheetIsALossAndItsSpritesPlayAnyTag) {
    Build later{{{"knight.sheet", sheet_with(R"("walk": [0])")}}};
    EXPECT_THAT(load_slot(later.sim, save),
                ElementsAre(R"(Sprite.sheet was not loaded: the game no longer has the asset "hero.sheet")"));
    later.sim.world().get<Animation>(hero).play("jump");
    later.sim.step(30);
    EXPECT_EQ(later.sim.world().count<Sprite>(), 1);

    Build next{{}};
    EXPECT_THAT(load_slot(next.sim, save_of(later.sim)), IsEmpty());
    next.sim.step(3);
}

TEST_F(EditedSheet, AMovedOneIsFollowedAndItsOldPathCanBeUsedAgain) {
    const Sheet knight{asset_id("knight.sheet")}, other{asset_id("hero.sheet")};
    const Rulebook rules = rules_with([&](Rulebook& book) { book.migrations().moved("hero.sheet", knight); });
    const std::string text = sheet_with(R"("walk": [0], "die": [1])");
    Build later{{{"knight.sheet", text}, {"hero.sheet", text}}, 4, rules};
    EXPECT_THAT(load_slot(later.sim, save), IsEmpty());
    EXPECT_EQ(std::exchange(later.sim.world().get<Sprite>(hero).sheet, other), knight);
    EXPECT_THAT(load_slot(later.sim, save_of(later.sim)), IsEmpty());
    EXPECT_EQ(later.sim.world().get<Sprite>(hero).sheet, other);
}

TEST(EditedSheets, ASpriteThatWasWrongWhenItWasSavedIsLoadedAsItWas) {
    Build build{{{"hero.sheet", sheet_with("")}}};
    const auto unseen =
        build.sim.world().spawn(Sprite{.sheet = build.assets.find<SpriteSheet>("hero"), .frame = 99}, Transform{});
    EXPECT_THAT(load_slot(build.sim, save_of(build.sim)), IsEmpty());
    EXPECT_EQ(build.sim.world().get(unseen).frame, 99);
}

TEST(OpenedFiles, AreTheOnesThatTheSaveMeantWhateverElseIsOpen) {
    const TempDir mods;
    const std::string first = mods.write("a/cave.tmx", map_xml("", 4)),
                      second = mods.write("b/cave.tmx", map_xml("", 9));
    const std::string unused = mods.write("c/old.tmx", map_xml(""));
    Build old{{}}, later{{}}, last{{}};
    old.sim.world().spawn(TileMap{old.assets.open<Level>(first)});
    old.assets.open<Level>(unused);
    const detail::Bytes save = save_of(old.sim);
    std::filesystem::remove(unused);

    later.assets.open<Level>(second);
    EXPECT_THAT(load_slot(later.sim, save), IsEmpty());
    EXPECT_EQ(MapView{later.sim.world()}.area().width, 4);

    std::filesystem::remove(first);
    last.assets.open<Level>(second);
    EXPECT_THAT(load_slot(last.sim, save), ElementsAre(testing::ContainsRegex("failed: .*a/cave.tmx: no such file")));
}

} // namespace reprise::test::patching
