#include "level/tiled.hpp"

#include <fmt/core.h>

#include <deque>
#include <regex>

namespace reprise::detail {
namespace {

/// A pattern fits pictures and backups of the maps too.
bool is_map_name(std::string_view name) {
    return name.ends_with(".tmx") || name.ends_with(".tmj") || name.ends_with(".json") || name.ends_with(".xml");
}

std::regex read_pattern(Node text) {
    constexpr std::size_t longest = 256;
    if (text.text().size() > longest) text.fail(fmt::format("is longer than the limit of {} characters", longest));
    try {
        // With backtracking, a pattern such as "(a*)*b" takes for ever.
        std::regex pattern(std::string(text.text()), std::regex::ECMAScript | REPRISE_REGEX_NO_BACKTRACKING);
        if (pattern.mark_count() != 2) text.fail("needs two groups, which capture a map's x and y");
        return pattern;
    } catch (const std::regex_error& error) {
        text.fail(fmt::format("not a valid regular expression: {}", error.what()));
    }
}

} // namespace

Level read_tiled_world(Node root, TiledFiles& files) {
    const AssetSource& source = root.source();
    files.classes.look_from(source);
    Level world{.name = stem_of(source.path()), .file = source.name(), .properties = files.classes.set_on(root)};
    std::set<std::string> taken, names;
    std::deque<Document> matched;
    std::vector<PackedMap> maps;
    const auto is_new = [&](std::string_view file) { return taken.insert(path_from(source, file)).second; };
    const auto add = [&](Node map, std::string_view file, Vec2 position) {
        Level& level = maps.emplace_back(read_tiled_map(map, files)).level;
        level.position = position;
        // Maps in different folders may have the same name.
        if (!names.insert(level.name).second) level.name = file;
    };

    for (const Node entry : root["maps"].items()) {
        const Node file = entry["fileName"];
        if (!is_new(file.text()))
            file.warn(fmt::format("\"{}\" is listed twice, and lies only in its first place", file.text()));
        else if (const std::optional<Node> map = files.open(file, "map"))
            add(*map, file.text(), entry.pair("x", "y"));
    }
    const std::vector<std::string> beside = source.siblings_in(".");
    for (const Node rule : root["patterns"].items()) {
        const std::regex pattern = read_pattern(rule["regexp"]);
        for (const std::string& name : beside) {
            std::smatch match;
            if (!is_map_name(name) || !std::regex_search(name, match, pattern) || !is_new(name)) continue;
            const std::optional<double> x = parse_number(match.str(1)), y = parse_number(match.str(2));
            if (!x || !y || std::abs(*x) > max_level_side || std::abs(*y) > max_level_side)
                rule["regexp"].fail(fmt::format("its groups do not capture two small numbers in \"{}\"", name));
            const Vec2 place{static_cast<float>(*x), static_cast<float>(*y)};
            expect_room_for(matched.emplace_back(source.sibling(name, "map", rule.line())));
            add(matched.back().root(), name,
                place * rule.pair("multiplierX", "multiplierY", 1) + rule.pair("offsetX", "offsetY"));
        }
    }
    if (maps.empty()) source.fail("the world has no maps");
    // Only now is it known that all of them together keep within the limit.
    for (PackedMap& map : maps) world.levels.push_back(unpack_map(std::move(map)));
    return world;
}

} // namespace reprise::detail
