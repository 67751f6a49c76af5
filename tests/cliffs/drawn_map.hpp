#pragma once

#include "support/files.hpp"

#include <array>
#include <string>
#include <vector>

namespace reprise::test {

/// Writes a Tiled map from rows of text, and returns its path. # is solid; S, F, H and * are points of the classes
/// start, fall, stairs and star. `objects` is XML for more.
inline std::string drawn_map(const TempDir& folder, const std::vector<std::string>& rows, int tile = 16,
                             std::string objects = {}) {
    const auto attribute = [](const char* name, auto value) {
        return std::string{" "} + name + "=\"" + std::to_string(value) + '"';
    };
    std::string tiles;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < rows[y].size(); ++x) {
            tiles += std::string{tiles.empty() ? "" : ","} + (rows[y][x] == '#' ? "2" : "1");
            const std::size_t mark = std::string_view{"SFH*"}.find(rows[y][x]);
            if (mark == std::string_view::npos) continue;
            objects += std::string{"<object type=\""} + std::array{"start", "fall", "stairs", "star"}[mark] + '"' +
                       attribute("x", x * tile + 1) + attribute("y", y * tile + 1) + "><point/></object>";
        }
    }
    const std::string size = attribute("width", rows[0].size()) + attribute("height", rows.size());
    const std::string tile_size = attribute("tilewidth", tile) + attribute("tileheight", tile);
    folder.write("tiles.png", read_text(source_dir() / "games/cliffs/assets/dusk.png"));
    return folder.write("map.tmx", R"(<map orientation="orthogonal")" + size + tile_size + R"(><tileset firstgid="1")" +
                                       tile_size + R"(><image source="tiles.png" width="320" height="180"/>
        <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
        <layer name="Ground")" + size + R"(><data encoding="csv">)" +
                                       tiles + "</data></layer><objectgroup>" + objects + "</objectgroup></map>");
}

} // namespace reprise::test
