#include "level/solids.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "level/property_values.hpp"
#include "level/queries.hpp"
#include "level/tile_quad.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// Shapes drawn by hand miss their tile's edge by a fraction of a pixel, which would leave a crack to the next tile.
float snap_to_edges(float place, float length) {
    constexpr float reach = 0.5f;
    if (std::abs(place) < reach) return 0;
    return std::abs(place - length) < reach ? length : place;
}

Vec2 place_point(const TileQuad& place, Vec2 point, Vec2 size) {
    return place.at(Vec2{snap_to_edges(point.x, size.x), snap_to_edges(point.y, size.y)} / size);
}

float longer_side(const CellGrid& grid) { return static_cast<float>(std::max(grid.cell_size.x, grid.cell_size.y)); }

void expect_value(const Level& level, const std::string& name) {
    std::vector<std::string> known;
    for (const LevelLayer& source : level.layers)
        for (const GridValue& meaning : source.legend) {
            if (same_name(name, meaning.name)) return;
            if (!meaning.name.empty()) known.push_back(meaning.name);
        }
    if (!known.empty() && !parse_number(name))
        fail("{}: no IntGrid value named \"{}\"{}", level.file, name, nearest_hint(name, known));
}

/// Finds what is solid in one layer.
class SolidGatherer {
public:
    SolidGatherer(const MapView& map, int index, SolidVisitor visit) : map_(map), index_(index), visit_(visit) {}

    void add_cells(CellArea area) {
        if (!flag(layer().properties, "solid", true)) return;
        for (const Vec2i cell : filled_cells(area)) add_cell(cell);
    }

    void add_objects() {
        if (!flag(layer().properties, "solid", true)) return;
        for (const LevelObject& object : layer().objects) add_object(object);
    }

private:
    const LevelLayer& layer() const { return map_.layer(index_); }

    bool flag(const Properties& properties, std::string_view name, bool fallback) const {
        try {
            return properties.flag(name, fallback);
        } catch (const Error& error) {
            fail("{}: layer \"{}\": {}", map_.level().file, layer().name, error.what());
        }
    }
    bool is_one_way(const Properties& properties) const {
        return flag(properties, "one_way", flag(layer().properties, "one_way", false));
    }

    std::vector<Vec2i> filled_cells(CellArea area) const {
        std::vector<Vec2i> cells;
        each_cell_in(layer().tiles, area, [&](Vec2i cell, Tile tile) {
            if (tile) cells.push_back(cell);
        });
        each_cell_in(layer().values, area, [&](Vec2i cell, int value) {
            if (value != 0) cells.push_back(cell);
        });
        if (index_ < std::ssize(map_.component().changes))
            each_cell_in(map_.component().changes[index_].cells, area, [&](Vec2i cell, const CellChange& change) {
                if (change.replaced) cells.push_back(cell);
            });
        for (const LooseTile& loose : loose_tiles_between(layer(), {area.x, area.y}, {area.right(), area.bottom()}))
            if (area.contains(loose.cell)) cells.push_back(loose.cell);
        std::sort(cells.begin(), cells.end());
        cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
        return cells;
    }

    void add_cell(Vec2i cell) {
        if (has_solid_value(map_, index_, cell)) add_value(cell, map_.value(cell, index_));
        each_tile_at(map_, index_, cell, [&](Tile tile, Vec2 shift) {
            const TileKind* kind = map_.level().kind_of(tile);
            if (kind && !flag(kind->properties, "solid", true)) return;
            const bool one_way = kind && is_one_way(kind->properties);
            if (kind && !kind->shapes.empty()) {
                const Tileset& tileset = *map_.level().tileset_of(tile)->tileset;
                TileQuad place = place_on_cell(tileset, kind->source.size(), tile.flips, layer().grid);
                place.corner += layer().grid.foot_of(cell) + shift + layer().offset;
                add_shapes(*kind, place, one_way);
            } else if (one_way || is_solid_tile(map_, index_, tile)) {
                add_polygon(layer().grid.corners_of(cell), one_way);
            }
        });
    }

    void add_value(Vec2i cell, int value) {
        const GridValue* meaning = meaning_of(layer(), value);
        const ValueShape* shape = shape_of_value(map_, index_, value);
        const bool one_way = (shape && shape->one_way) || (meaning && same_name(meaning->name, "one_way"));
        if (!shape || shape->outline.empty()) return add_polygon(layer().grid.corners_of(cell), one_way);
        const Rect box = layer().grid.bounds_of({cell.x, cell.y, 1, 1});
        std::vector<Vec2> corners = shape->outline;
        for (Vec2& corner : corners) corner = box.position() + corner * box.size();
        add_polygon(std::move(corners), one_way);
    }

    void add_polygon(std::vector<Vec2> corners, bool one_way) {
        for (Vec2& corner : corners) corner += layer().offset;
        visit_({corners, false, one_way});
    }

    void add_shapes(const TileKind& kind, const TileQuad& place, bool one_way) {
        const Vec2 size = kind.source.size();
        for (const LevelObject& shape : kind.shapes) {
            if (!flag(shape.properties, "solid", true)) continue;
            std::vector<Vec2> points = shape.outline;
            for (Vec2& point : points) point = place_point(place, point, size);
            visit_({points, shape.shape == ObjectShape::polyline, flag(shape.properties, "one_way", one_way)});
        }
    }

    void add_object(const LevelObject& object) {
        if (is_hidden_class(map_.component(), object)) return;
        const bool one_way = is_one_way(object.properties);
        const TileKind* kind = map_.level().kind_of(object.tile);
        const bool has_shapes = kind && !kind->shapes.empty();
        const bool usually =
            has_shapes || one_way || same_name(object.type, "solid") || flag(layer().properties, "solid", false);
        if (!flag(object.properties, "solid", usually)) return;
        if (has_shapes)
            add_shapes(*kind, place_object(*map_.level().tileset_of(object.tile)->tileset, kind->source.size(), object),
                       one_way);
        else
            visit_({object.outline, object.shape == ObjectShape::polyline, one_way});
    }

    const MapView& map_;
    int index_;
    SolidVisitor visit_;
};

} // namespace

void check_solid_values(const MapView& map) {
    for (const std::string& name : map.component().solid_values) expect_value(map.level(), name);
    for (const ValueShape& shape : map.component().value_shapes) expect_value(map.level(), shape.value);
}

void each_solid_of_cells(const MapView& map, int layer_index, CellArea area, SolidVisitor visit) {
    SolidGatherer(map, layer_index, visit).add_cells(area);
}

void each_solid_of_objects(const MapView& map, int layer_index, SolidVisitor visit) {
    SolidGatherer(map, layer_index, visit).add_objects();
}

float shape_margin(const MapView& map, const LevelLayer& layer) {
    const Rect box = layer.grid.bounds_of({0, 0, 1, 1});
    float most = 0, most_shift = 0;
    const auto reach_to = [&](Vec2 point) {
        most = std::max({most, box.x - point.x, box.y - point.y, point.x - box.right(), point.y - box.bottom()});
    };
    const auto reach_to_shapes = [&](const Tileset& tileset, const TileKind& kind) {
        constexpr int all_flips = Tile::flip_x | Tile::flip_y | Tile::flip_diagonal | Tile::turn_120;
        for (int flips = 0; flips <= all_flips; ++flips) {
            TileQuad place = place_on_cell(tileset, kind.source.size(), static_cast<std::uint8_t>(flips), layer.grid);
            place.corner += layer.grid.foot_of({0, 0});
            for (const LevelObject& shape : kind.shapes)
                for (const Vec2 point : shape.outline) reach_to(place_point(place, point, kind.source.size()));
        }
    };
    for (const LevelTileset& set : map.level().tilesets)
        for (const TileKind& kind : set.tileset->tiles)
            if (!kind.shapes.empty()) reach_to_shapes(*set.tileset, kind);
    for (const ValueShape& shape : map.component().value_shapes)
        for (const Vec2 corner : shape.outline) reach_to(box.position() + corner * box.size());
    for (const LooseTile& loose : layer.loose_tiles)
        most_shift = std::max({most_shift, std::abs(loose.shift.x), std::abs(loose.shift.y)});
    return most + most_shift;
}

SolidMerger::SolidMerger(const CellGrid& grid) : solid_(longer_side(grid)), one_way_(longer_side(grid)) {}

void SolidMerger::add(const SolidShape& shape) {
    if (!shape.is_line)
        (shape.one_way ? one_way_ : solid_).add(shape.points);
    else if (bounds_of(shape.points).size() != Vec2{})
        found_.push_back({{{shape.points.begin(), shape.points.end()}}, shape.one_way});
}

std::vector<SolidOutline> SolidMerger::finish() {
    for (Chain& chain : solid_.outlines(false)) found_.push_back({std::move(chain), false});
    for (Chain& chain : one_way_.outlines(true)) found_.push_back({std::move(chain), true});
    return std::move(found_);
}

} // namespace reprise::detail
