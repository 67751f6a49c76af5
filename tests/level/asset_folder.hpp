#pragma once

#include <reprise/level/tile_map.hpp>
#include <reprise/sim/simulation.hpp>

#include "render/test_renderer.hpp"
#include "support/files.hpp"

#include <fmt/core.h>

#include <deque>

namespace reprise {

inline void PrintTo(Vec2 v, std::ostream* out) { *out << '(' << v.x << ", " << v.y << ')'; }
inline void PrintTo(Vec2i v, std::ostream* out) { *out << '(' << v.x << ", " << v.y << ')'; }
inline void PrintTo(Rect r, std::ostream* out) { *out << fmt::format("{}x{} at {}, {}", r.width, r.height, r.x, r.y); }

} // namespace reprise

namespace reprise::test::levels {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline std::filesystem::path fixtures_dir() { return source_dir() / "tests/level/fixtures"; }

/// A folder of assets that starts as a copy of the fixtures.
class AssetFolder {
public:
    AssetFolder() { std::filesystem::copy(fixtures_dir(), dir.path(), std::filesystem::copy_options::recursive); }

    void write(const std::string& name, std::string_view bytes) {
        dir.write(name, bytes);
        is_stale_ = true;
    }
    void paint(const std::string& name, const Art& art) { write(name, encode_png(pixels_of(art))); }
    /// Changes the first `before` in a file.
    void edit(const std::string& name, std::string_view before, std::string_view after) {
        std::string text = read_text(dir / name);
        write(name, text.replace(text.find(before), before.size(), after));
    }

    /// The files as they are now. What was loaded earlier stays valid.
    Assets& assets() {
        if (std::exchange(is_stale_, false)) versions_.emplace_back(dir.path()).collect_warnings();
        return versions_.back();
    }

    const Level& level(const std::string& name) { return assets().get(Map{asset_id(name)}); }
    /// Writes and loads the file "map.tmx", which may hold JSON too.
    const Level& load(std::string_view text) {
        write("map.tmx", text);
        return level("map.tmx");
    }
    std::string error_in(const std::string& name) {
        return error_of([&] { level(name); });
    }
    std::string error_loading(std::string_view text) {
        return error_of([&] { load(text); });
    }

    TempDir dir;

private:
    std::deque<Assets> versions_;
    bool is_stale_ = true;
};

inline constexpr Map written_map{asset_id("map.tmx")};

/// Tile 1 is solid, 2 a ramp that rises to the right, 3 a Chest, 4 animated, and 5 to 8 are plain.
inline const std::string stone = R"(<tileset firstgid="1" source="parts/stone.tsx"/>)";

inline std::string tmx(const std::string& body, Vec2i cells = {2, 2}, Vec2i tile = {16, 16},
                       std::string_view more = R"(orientation="orthogonal")") {
    return fmt::format("<map width='{}' height='{}' tilewidth='{}' tileheight='{}' {}>\n{}\n</map>", cells.x, cells.y,
                       tile.x, tile.y, more, body);
}

inline std::string csv_layer(std::string_view ids, std::string_view more = "") {
    return fmt::format("<layer name='ground' {}><data encoding='csv'>{}</data></layer>", more, ids);
}

inline std::string object_layer(std::string_view objects) {
    return fmt::format("<objectgroup name='things'>{}</objectgroup>", objects);
}

inline std::string property(std::string_view name, std::string_view type, std::string_view value) {
    return fmt::format("<properties><property name='{}' type='{}' value='{}'/></properties>", name, type, value);
}

inline std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int time = 0; time < times; ++time) all += text;
    return all;
}

struct Yard {};

/// A running scene with no rules but the engine's.
inline Simulation yard_with(const Assets& assets) {
    Rulebook book;
    book.first_scene<Yard>().scene<Yard>();
    Simulation sim(book, assets);
    sim.start();
    return sim;
}

} // namespace reprise::test::levels
