#include "level/map_renderer.hpp"

#include "canvas/internal.hpp"
#include "core/internal.hpp"
#include "level/queries.hpp"
#include "level/tile_quad.hpp"

#include <reprise/components/camera.hpp>

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// As in Tiled, a frame of no duration stays for good.
const TileKind* frame_at(const Tileset& tileset, const TileKind* kind, double seconds) {
    if (kind->animation.empty()) return kind;
    std::int64_t total = 0;
    bool loops = true;
    for (const TileFrame frame : kind->animation) {
        total += frame.milliseconds;
        loops = loops && frame.milliseconds > 0;
    }
    auto left = static_cast<std::int64_t>(seconds * 1000);
    if (loops) left %= total;
    const auto shown = std::find_if(kind->animation.begin(), kind->animation.end(), [&](TileFrame frame) {
        return frame.milliseconds == 0 || (left -= frame.milliseconds) < 0;
    });
    return &tileset.tiles[shown->index];
}

/// Settings that a map's own properties make are passed over if they have another type, for they may mean something
/// else.
const Property* setting(const LevelLayer& layer, std::string_view name, PropertyKind kind) {
    const Property* property = layer.properties.find(name);
    return property && property->kind == kind ? property : nullptr;
}

} // namespace

/// Draws one layer.
class MapRenderer::Layer {
public:
    Layer(MapRenderer& map_renderer, Canvas& canvas, const MapView& map, int index, const MapStyle& style)
        : map_renderer_(map_renderer), canvas_(FrameCanvas::of(canvas)), map_(map), style_(style), index_(index),
          layer_(map.layer(index)), tint_(layer_.tint.faded(layer_.opacity)), shift_(map.position()),
          view_(canvas.visible()) {
        if (style.parallax) {
            const Vec2 origin = layer_.parallax_scale ? Vec2{} : map.level().parallax_origin;
            shift_ += (view_.center() - map.position() - origin) * (Vec2{1, 1} - layer_.parallax);
        }
        if (style.rounds_up) {
            const auto to_whole = [](float offset) { return std::floor(offset + 0.5f) - offset + 1.f / 64; };
            shift_ += {to_whole(layer_.offset.x), to_whole(layer_.offset.y)};
        }
        const Property* sorted = setting(layer_, "y_sort", PropertyKind::boolean);
        y_sort_ = sorted && sorted->number != 0;
    }

    void draw() {
        const Canvas::Scope scope(canvas_);
        if (style_.parallax && layer_.parallax_scale) {
            canvas_.set_scale(*layer_.parallax_scale, shift_ + layer_.offset);
            view_ = canvas_.visible();
        }
        canvas_.set_blend(layer_.blend);
        canvas_.set_sort_y({});
        if (layer_.image) draw_image();
        if (layer_.shows_values && style_.values) draw_values();
        draw_tiles();
        draw_objects();
    }

private:
    void draw_image() {
        Rect box = Rect::at(shift_ + layer_.offset, layer_.image_size);
        Rect source = layer_.image_source;
        // Whole copies, enough to cover the view.
        const auto repeat = [](float& start, float& length, float& source_length, float from, float to) {
            const float first = std::floor((from - start) / length), count = std::ceil((to - start) / length) - first;
            start += first * length;
            length *= count;
            source_length *= count;
        };
        if (layer_.repeat_x) repeat(box.x, box.width, source.width, view_.x, view_.right());
        if (layer_.repeat_y) repeat(box.y, box.height, source.height, view_.y, view_.bottom());
        const Vec2 size(canvas_.size_of(layer_.image));
        canvas_.quad({.image = layer_.image,
                      .source = source,
                      .corners = corners_of(box),
                      .tint = tint_,
                      .repeat = source.width > size.x + 0.5f || source.height > size.y + 0.5f});
    }

    CellArea cells_in_view(float margin) const {
        return layer_.grid.cells_near(Rect::at(view_.position() - shift_ - layer_.offset, view_.size()).grown(margin));
    }

    void draw_values() {
        each_cell_in(layer_.values, cells_in_view(0), [&](Vec2i cell, int value) {
            const GridValue* meaning = meaning_of(layer_, value);
            const CellChange change = map_.change(cell, index_);
            if (!meaning || change.replaced) return;
            const Rect box = layer_.grid.bounds_of({cell.x, cell.y, 1, 1});
            canvas_.rect(Rect::at(box.position() + shift_ + layer_.offset, box.size()),
                         meaning->color * tint_ * change.tint);
        });
    }

    /// How far a tile can reach beyond its cell.
    float tile_margin() const {
        const Vec2i cell = layer_.grid.cell_size;
        if (map_renderer_.margin_.cell == cell) return map_renderer_.margin_.pixels;
        const auto reach = [&](Vec2i size, Vec2 offset) {
            const bool snug = size == cell && size.x == size.y && offset == Vec2{};
            return snug ? 0 : std::max({size.x, size.y, cell.x, cell.y}) + std::abs(offset.x) + std::abs(offset.y);
        };
        float most = map_.component().map ? 0 : reach(map_.component().tile_size, {});
        for (const LevelTileset& set : map_.level().tilesets)
            most = std::max(most, reach(set.tileset->tile_size, set.tileset->offset));
        map_renderer_.margin_ = {cell, most};
        return most;
    }

    std::array<double, 2> order_of(Vec2i cell, Vec2 foot) const {
        const Orientation orientation = layer_.grid.orientation;
        if (orientation != Orientation::orthogonal && orientation != Orientation::oblique) return {foot.y, foot.x};
        const TileOrder order = map_.level().order;
        const bool up = order == TileOrder::right_up || order == TileOrder::left_up;
        const bool left = order == TileOrder::left_down || order == TileOrder::left_up;
        return {static_cast<double>(up ? -cell.y : cell.y), static_cast<double>(left ? -cell.x : cell.x)};
    }

    void draw_tiles() {
        const std::vector<LayerChanges>& all_changes = map_.component().changes;
        const ChangedCells* changes = index_ < std::ssize(all_changes) ? &all_changes[index_].cells : nullptr;
        if (layer_.kind != LayerKind::tiles && !changes) return;
        const float margin = tile_margin();
        const CellArea cells = cells_in_view(margin);
        std::vector<VisibleTile>& tiles = map_renderer_.tiles_;
        const auto add = [&](Vec2i cell, Tile tile, Color tint) {
            const Vec2 foot = layer_.grid.foot_of(cell);
            tiles.push_back({order_of(cell, foot), foot, tile, tint});
        };

        tiles.clear();
        each_cell_in(layer_.tiles, cells, [&](Vec2i cell, Tile tile) {
            if (!tile) return;
            const CellChange change = changes ? changes->at(cell) : CellChange{};
            if (!change.replaced) add(cell, tile, change.tint);
        });
        if (changes)
            each_cell_in(*changes, cells, [&](Vec2i cell, const CellChange& change) {
                if (change.replaced && change.tile) add(cell, change.tile, change.tint);
            });
        // Tiles that keep to their cells look the same in any order.
        draw_visible_tiles(margin > 0 || layer_.grid.orientation != Orientation::orthogonal);

        for (const LooseTile& loose :
             loose_tiles_between(layer_, {cells.x, cells.y}, {cells.right(), cells.bottom()})) {
            if (!cells.contains(loose.cell)) continue;
            const CellChange change = map_.change(loose.cell, index_);
            if (change.replaced) continue;
            tiles.push_back({{static_cast<double>(loose.order), 0},
                             layer_.grid.foot_of(loose.cell) + loose.shift,
                             loose.tile,
                             change.tint.faded(loose.opacity)});
        }
        draw_visible_tiles(true);
    }

    void draw_visible_tiles(bool in_order) {
        std::vector<VisibleTile>& tiles = map_renderer_.tiles_;
        if (in_order) std::ranges::sort(tiles, {}, &VisibleTile::order);
        // Neighbours are often the same tile, which then needs looking up only once.
        Tile shown;
        Quad tile_quad;
        for (const VisibleTile& visible : tiles) {
            if (visible.tile != shown) tile_quad = quad_of(shown = visible.tile);
            if (!tile_quad.image) continue;
            const Vec2 foot = visible.foot + shift_ + layer_.offset;
            Quad quad = tile_quad;
            for (Vec2& corner : quad.corners) corner += foot;
            quad.tint = visible.tint * tint_;
            if (y_sort_) canvas_.set_sort_y(foot.y);
            canvas_.quad(quad);
        }
        tiles.clear();
    }

    /// A tile standing at the origin.
    Quad quad_of(Tile tile) const {
        if (!map_.component().map) return quad_from_image(tile);
        const TileKind* kind = map_.level().kind_of(tile);
        if (!kind) fail("{}: the game set tile {}, which no tileset has", map_.level().file, tile.id);
        const Tileset& tileset = *map_.level().tileset_of(tile)->tileset;
        const TileKind& frame = *frame_at(tileset, kind, canvas_.time());
        // A frame of another size is fitted to the animated tile's own.
        const Vec2 box = tileset.fit_cells ? Vec2(layer_.grid.cell_size) : kind->source.size();
        const bool hexagonal = layer_.grid.orientation == Orientation::hexagonal;
        return {.image = frame.image,
                .source = frame.source,
                .corners = place_tile(tileset, frame.source.size(), box, tile.flips, hexagonal).corners()};
    }

    Quad quad_from_image(Tile tile) const {
        const TileMap& map = map_.component();
        if (!map.tileset) fail("a TileMap needs a map or a tileset to draw its tiles");
        const Vec2i pixels = canvas_.size_of(map.tileset);
        const Vec2i count{pixels.x / map.tile_size.x, pixels.y / map.tile_size.y};
        if (tile.id > static_cast<std::uint32_t>(count.x * count.y))
            fail("the game set tile {}, but the TileMap's tileset has only {}", tile.id, count.x * count.y);
        const int index = static_cast<int>(tile.id) - 1;
        const Vec2 size(map.tile_size);
        return {.image = map.tileset,
                .source = Rect::at(Vec2(Vec2i{index % count.x, index / count.x}) * size, size),
                .corners = place_on_cell({}, size, tile.flips, layer_.grid).corners()};
    }

    void draw_objects() {
        if (layer_.objects.empty() || !style_.scenery) return;
        // A tileset's offset can move a picture out of its object's box.
        const Rect near = Rect::at(view_.position() - shift_, view_.size()).grown(tile_margin() + 8);
        std::vector<const LevelObject*>& objects = map_renderer_.objects_;
        objects.clear();
        for (const LevelObject& object : layer_.objects) {
            const bool scenery = object.shape == ObjectShape::tile || object.shape == ObjectShape::text;
            if ((scenery || style_.markers) && object.visible && near.overlaps(object.bounds()) &&
                !is_hidden_class(map_.component(), object))
                objects.push_back(&object);
        }
        if (layer_.objects_by_y)
            std::sort(objects.begin(), objects.end(), [](const LevelObject* a, const LevelObject* b) {
                return a->position.y != b->position.y ? a->position.y < b->position.y : a < b;
            });
        for (const LevelObject* object : objects) {
            const Color tint = tint_.faded(object->opacity);
            if (y_sort_) canvas_.set_sort_y(object->bounds().bottom() + shift_.y);
            if (object->shape == ObjectShape::tile)
                draw_tile_object(*object, tint);
            else if (object->shape == ObjectShape::text)
                draw_text(*object, tint);
            else
                draw_marker(*object, tint);
        }
    }

    void draw_tile_object(const LevelObject& object, Color tint) {
        const Tileset& tileset = *map_.level().tileset_of(object.tile)->tileset;
        const TileKind& frame = *frame_at(tileset, map_.level().kind_of(object.tile), canvas_.time());
        TileQuad place = place_object(tileset, frame.source.size(), object);
        place.corner += shift_;
        if (frame.image)
            canvas_.quad({.image = frame.image, .source = frame.source, .corners = place.corners(), .tint = tint});
    }

    void draw_text(const LevelObject& object, Color tint) {
        const ObjectText& text = object.text;
        const Vec2 anchor = rotated(object.size * (text.align - Vec2{0.5f, 0.5f}), object.rotation);
        canvas_.transformed_text(text.text, {object.center + shift_ + anchor, object.rotation},
                                 {.size = static_cast<float>(text.size),
                                  .color = text.color * tint,
                                  .align = static_cast<Align>(text.align.x * 2),
                                  .vertical_align = static_cast<VerticalAlign>(text.align.y * 2),
                                  .wrap_width = text.wrap ? object.size.x : 0});
    }

    void draw_marker(const LevelObject& object, Color tint) {
        const Color color = Color::rgb(0xffd23f) * tint;
        const Rect box = Rect::at(object.bounds().position() + shift_, object.bounds().size());
        const float width = std::max(1 / canvas_.camera().zoom, 1.f);
        std::vector<Vec2>& points = map_renderer_.points_;
        points.clear();
        for (const Vec2 point : object.outline) points.push_back(point + shift_);

        if (object.image) {
            canvas_.image(object.image, object.image_area.center() + shift_,
                          {.source = object.image_source, .size = object.image_area.size(), .tint = tint});
        } else if (box.size() == Vec2{}) {
            canvas_.circle(object.position + shift_, 3 * width, color);
        } else if (object.shape == ObjectShape::polyline) {
            for (std::size_t end = 1; end < points.size(); ++end)
                canvas_.line(points[end - 1], points[end], color, width);
        } else {
            canvas_.polygon_outline(points, color, width);
        }
    }

    MapRenderer& map_renderer_;
    FrameCanvas& canvas_;
    const MapView& map_;
    const MapStyle& style_;
    int index_;
    const LevelLayer& layer_;
    Color tint_;
    /// From the level's pixels to the scene's, with parallax but without the layer's own offset.
    Vec2 shift_;
    Rect view_;
    bool y_sort_ = false;
};

void MapRenderer::draw(Canvas& canvas, const MapView& map, const MapStyle& style) {
    const Canvas::Scope scope(canvas);
    const std::vector<LayerChanges>& changes = map.component().changes;
    margin_ = {};
    int sprite_layer = map.component().layer;
    canvas.set_layer(sprite_layer);
    if (style.background && map.level().background) canvas.rect(map.bounds(), *map.level().background);

    for (int index = 0; index < map.layer_count(); ++index) {
        const LevelLayer& layer = map.layer(index);
        bool visible = layer.visible;
        if (const Property* own = setting(layer, "layer", PropertyKind::integer))
            sprite_layer = static_cast<int>(std::clamp<double>(own->number, lowest_layer, highest_layer));
        if (index < std::ssize(changes)) {
            visible = changes[index].visible.value_or(visible);
            sprite_layer = changes[index].sprite_layer.value_or(sprite_layer);
        }
        canvas.set_layer(sprite_layer);
        if (visible) Layer(*this, canvas, map, index, style).draw();
    }
}

} // namespace reprise::detail
