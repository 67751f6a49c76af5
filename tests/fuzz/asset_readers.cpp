// Maps, sheets and data files.
#include "canvas/frame_canvas.hpp"
#include "fuzz/readers.hpp"

#include "level/map_renderer.hpp"
#include "level/summary.hpp"
#include "support/files.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/components/sprite.hpp>
#include <reprise/level/collision.hpp>
#include <reprise/level/objects.hpp>
#include <reprise/sim/simulation.hpp>
#include <reprise/sprite/sheet.hpp>

#include <bitset>
#include <set>

namespace reprise::fuzz {

enum class Mood { merry, grim };

/// Has a field of each kind that a property or a data file can fill.
struct Sentry {
    int health = 3;
    float speed = 1;
    bool asleep = false;
    std::uint8_t coins = 0;
    Color coat{};
    Mood mood = Mood::merry;
    std::vector<Vec2> patrol{};
    Image portrait{};
    std::string motto{};
    Name call{};
    Entity post{};
    std::array<double, 2> range{};
    std::optional<std::int64_t> pay{};
    std::map<std::string, int> pack{};
    std::set<Vec2i> seen{};
    std::bitset<5> keys{};
    std::variant<Box, Circle> form{};
    std::vector<Sentry> squad{};
};

struct Stagecraft {};

namespace {

/// A file to replace, and the asset that is then loaded.
struct Swap {
    const char* file;
    const char* asset;
};

/// An input's first byte chooses a file among the level fixtures, and the rest takes its place.
Reader reader_of_files(const std::vector<Swap>& swaps, void (*use)(const Assets&, AssetId)) {
    const auto folder = std::make_shared<test::TempDir>();
    copy(test::source_dir() / "tests/level/fixtures", folder->path(), std::filesystem::copy_options::recursive);
    folder->write("sentry.json", R"({"health": -7, "speed": 1.5e2, "asleep": true, "coins": 255, "coat": "#ff8000",
        "mood": "grim", "patrol": [{"x": 1, "y": 2}], "portrait": "tiles", "motto": "\u00e9\n", "call": "hey",
        "range": [0.5, 2], "pay": 9007199254740993, "pack": {"rope": 2}, "squad": [{"pay": null}]})");
    folder->write("atlas.xml", R"(<TextureAtlas imagePath="tiles.png">
        <SubTexture name="a/walk_1.png" x="0" y="0" width="4" height="6" rotated="true"/>
        <SubTexture name="a/walk_2.png" x="8" y="0" width="4" height="6" frameX="-1" frameY="0" frameWidth="8"
            frameHeight="8"/></TextureAtlas>)");
    for (const auto& [file, names] : {std::pair("split.json", std::array{"a #run 0", "a #run 1", "b (top) #run"}),
                                      std::pair("sprites.json", std::array{"a 0", "a 1", "b (top) 0"})}) {
        std::string frames;
        for (const std::string name : names)
            frames += R"({"frame": {"x": 0, "y": 0, "w": 2, "h": 4}, "filename": ")" + name + R"(.ase"},)";
        frames.pop_back();
        folder->write(file, R"({"frames": [)" + frames + R"(], "animations": {"hop": [0, 1]}, "meta": {
            "image": "tiles.png", "frameTags": [{"name": "run", "from": 0, "to": 1}, {"name": "run", "from": 0, "to": 0}],
            "slices": [{"name": "s", "keys": [{"frame": 1, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}}]}]}})");
    }
    folder->write("plain.json", to_json(Sentry{.seen = {{1, 2}}, .keys = 5, .form = Circle{}}));

    std::vector<std::string> seeds;
    seeds.reserve(swaps.size());
    for (const Swap swap : swaps)
        seeds.push_back(static_cast<char>(seeds.size()) + test::read_text(*folder / swap.file));
    const auto read = [=, last = std::size_t{}](std::string_view bytes) mutable {
        if (bytes.empty()) return;
        folder->write(swaps[last].file, seeds[last].substr(1));
        last = static_cast<unsigned char>(bytes.front()) % swaps.size();
        folder->write(swaps[last].file, bytes.substr(1));
        Assets assets(folder->path());
        assets.collect_warnings();
        use(assets, asset_id(swaps[last].asset));
    };
    return {seeds, read};
}

void use_level(const Assets& assets, const TileMap& map) {
    const MapView view(assets, map);
    detail::FrameCanvas canvas(assets, {64, 48});
    canvas.set_time(0.25);
    detail::MapRenderer().draw(canvas, view, {.markers = true});
    detail::picture_area(view.level());
    // Within the limits, a large level is only slow.
    if (std::int64_t{view.area().width} * view.area().height > 4096) return;
    solid_outlines(view);
    view.level().cells_marked("Zone");
    view.solid(view.cell_at({20, 20}));

    Rulebook rules;
    rules.first_scene<Stagecraft>().scene<Stagecraft>();
    Simulation sim(rules, assets);
    sim.start();
    spawn_objects(sim.world(), sim.world().spawn(map, MapCollider{}),
                  {{"Guard", Sentry{}}, {"Door"}, {"Chest", Sentry{}, Sprite{}}, {"Zone", Collider{object_shape}}});
    sim.step();
}

} // namespace

Reader maps() {
    return reader_of_files({{"keep.tmx", "keep.tmx"},
                            {"keep.tmj", "keep.tmj"},
                            {"parts/stone.tsx", "keep.tmx"},
                            {"parts/stone.tsj", "keep.tmj"},
                            {"parts/chest.tx", "keep.tmx"},
                            {"parts/chest.tj", "keep.tmj"},
                            {"isles/hexes.tmx", "isles/hexes.tmx"},
                            {"isles/diamonds.tmj", "isles/diamonds.tmj"},
                            {"isles/isles.world", "isles/isles.world"},
                            {"castle.ldtk", "castle.ldtk"},
                            {"castle/Cellar.ldtkl", "castle.ldtk"}},
                           [](const Assets& assets, AssetId id) {
                               const Level& file = assets.get(Map{id});
                               if (file.levels.empty()) use_level(assets, {{id}});
                               for (const Level& part : file.levels)
                                   use_level(assets, {{id}, detail::full_name_of(part)});
                           });
}

Reader sheets() {
    return reader_of_files({{"hero.json", "hero.json"},
                            {"walk.sheet", "walk.sheet"},
                            {"atlas.xml", "atlas.xml"},
                            {"split.json", "split.json"},
                            {"sprites.json", "sprites.json"}},
                           [](const Assets& assets, AssetId id) {
                               const SpriteSheet& sheet = assets.get(Sheet{id});
                               for (const SheetTag& tag : sheet.tags) {
                                   if (tag.frames.empty()) std::abort();
                                   for (const int frame : tag.frames)
                                       if (frame < 0 || frame >= std::ssize(sheet.frames)) std::abort();
                               }
                           });
}

Reader data() {
    return reader_of_files({{"sentry.json", "sentry.json"}, {"plain.json", "plain.json"}},
                           [](const Assets& assets, AssetId id) {
                               assets.get(Data{id});
                               const std::string json = to_json(assets.data<Sentry>({id}));
                               if (to_json(from_json<Sentry>(json)) != json) std::abort();
                           });
}

} // namespace reprise::fuzz
