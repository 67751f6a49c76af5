#include "cli/map.hpp"
#include "cli/commands.hpp"
#include "core/internal.hpp"
#include "level/internal.hpp"

#include <reprise/core/json.hpp>

namespace reprise::cli {
namespace {

struct TiledMapSummary {
    Orientation orientation = Orientation::orthogonal;
    int width = 0, height = 0;
    int tile_layers = 0;
    std::int64_t nonempty_tiles = 0, objects = 0;
};

struct TiledWorldSummary {
    int maps = 0, tile_layers = 0;
    std::int64_t nonempty_tiles = 0, objects = 0;
    std::vector<std::string> names{};
};

struct LdtkSummary {
    int levels = 0;
    std::int64_t entities = 0, tiles = 0;
    std::vector<std::string> names{};
};

std::string summary_of(const Level& level) {
    const detail::LevelCounts counts = detail::count_level(level);
    if (level.levels.empty())
        return to_json(TiledMapSummary{level.grid.orientation, level.size.x, level.size.y, counts.tile_layers,
                                       counts.tiles, counts.objects});
    std::vector<std::string> names;
    names.reserve(level.levels.size());
    for (const Level& part : level.levels) names.push_back(detail::full_name_of(part));
    const int parts = static_cast<int>(names.size());
    if (level.editor == LevelEditor::ldtk) return to_json(LdtkSummary{parts, counts.objects, counts.tiles, names});
    return to_json(TiledWorldSummary{parts, counts.tile_layers, counts.tiles, counts.objects, names});
}

Map open_map(Assets& assets, const std::string& file) {
    const Map map = assets.open<Level>(file);
    const Level& level = assets.get(map);
    if (level.levels.empty() && level.bounds.empty())
        fail("{}: this is a tileset, or a map of no size; give a map, a world or an LDtk project", file);
    // This decodes its images too.
    assets.support<Level>();
    assets.load(assets.path_of(map.id));
    return map;
}

} // namespace

void add_map(Command& root) {
    const auto options = std::make_shared<MapOptions>();
    Command map = root.subcommand("map", "count, draw or view a Tiled map or world, or an LDtk project");
    const auto add = [&](const char* name, const char* summary, void (*run)(Assets&, Map, const MapOptions&)) {
        Command command = map.subcommand(name, summary);
        command.argument("FILE", options->file, "a .tmx, .tmj, .json, .world or .ldtk file").action([options, run] {
            Assets assets;
            run(assets, open_map(assets, options->file), *options);
            return exit_success;
        });
        return command;
    };

    add("info", "print its size and counts as JSON", [](Assets& assets, Map file, const MapOptions&) {
        fmt::print("{}\n", summary_of(assets.get(file)));
    }).example("reprise map info cave.tmx");
    add("render", "draw its tile and image layers into a PNG", render_map)
        .option("-o,--output", "FILE", options->picture, "the PNG to write")
        .flag("--objects", options->objects, "draw the objects too")
        .option("--level", "NAME", options->level, "a level of a project or world; by default the first")
        .example("reprise map render castle.ldtk --level Cellar -o cellar.png");
    add("view", "open it in a window, with pan and zoom", view_map)
        .option("--level", "NAME", options->level, "one level of a project or world; by default all side by side")
        .option("--screenshot", "FILE", options->picture, "on closing, write the last frame as a PNG")
        .example("reprise map view cave.tmx");
}

} // namespace reprise::cli
