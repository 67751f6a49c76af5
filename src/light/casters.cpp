#include "light/casters.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>
#include <reprise/physics/body.hpp>

#include "sprite/internal.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

const std::vector<Vec2>* points_of(const Shape& shape) {
    if (const auto* polygon = std::get_if<Polygon>(&shape)) return &polygon->points;
    if (const auto* chain = std::get_if<Chain>(&shape)) return &chain->points;
    return nullptr;
}

/// In the shape's own pixels.
Rect box_around(const Shape& shape) {
    if (const std::vector<Vec2>* points = points_of(shape)) return bounds_of(*points);
    if (const auto* circle = std::get_if<Circle>(&shape)) return Rect::around({}, Vec2{2, 2} * circle->radius);
    if (const auto* box = std::get_if<Box>(&shape)) return Rect::around({}, box->size);
    return Rect::around({}, std::get<Capsule>(shape).size);
}

/// In its entity's pixels.
Rect box_around(const Assets& assets, const Sprite& sprite) {
    Vec2 size = sprite.source.size(), origin = sprite.origin;
    if (sprite.sheet || sprite.cell != Vec2i{}) {
        const SheetFrame frame = SpriteFrames(assets, sprite).shown();
        size = frame.size;
        origin = origin_of(sprite, frame);
    } else if (sprite.source.empty() && sprite.image) {
        const Pixels& pixels = assets.get(sprite.image);
        size = Vec2(Vec2i{pixels.width, pixels.height});
    }
    if (sprite.size != Vec2{}) size = sprite.size;
    return Rect::at(-origin * size, size);
}

Affine moved(Affine map, Vec2 offset) {
    map.offset = map(offset);
    return map;
}

/// A collider is mirrored by its entity's scale, but keeps its size.
Affine collider_placement(const Collider& collider, Transform place) {
    place.scale = {place.scale.x < 0 ? -1.0f : 1.0f, place.scale.y < 0 ? -1.0f : 1.0f};
    const Affine outer = placement_of(place), inner = placement_of({{}, collider.rotation});
    const Affine turn{outer.x, outer.y};
    return {turn(inner.x), turn(inner.y), outer(collider.offset)};
}

} // namespace

Affine placement_of(const Transform& transform) {
    const Vec2 right = transform.rotation == 0 ? Vec2{1, 0} : from_angle(transform.rotation);
    return {right * transform.scale.x, Vec2{-right.y, right.x} * transform.scale.y, transform.position};
}

float ShadowEdge::distance() const {
    const Vec2 way = to - from;
    return length(from + way * std::clamp(-dot(from, way) / dot(way, way), 0.0f, 1.0f));
}

void Casters::begin_view(Rect area, float zoom) {
    area_ = area;
    zoom_ = zoom;
    pieces_.clear();
    edges_.clear();
}

void Casters::add(const World& world, const Canvas& canvas) {
    world.each([&](Entity entity, const ShadowCaster& caster, const Transform* transform, const TileMap* map,
                   const Collider* collider, const Colliders* colliders, const Sprite* sprite) {
        const Transform place = transform ? canvas.interpolated(entity, *transform) : Transform{};
        const float depth = std::max(0.0f, caster.depth.value_or(ShadowEdge::no_depth));
        if (caster.shape) return add_shape(entity, *caster.shape, moved(placement_of(place), caster.offset), depth);
        if (map) return add_map(world, entity, *map, place.position, caster.depth);

        const auto add_collider = [&](const Collider& part) {
            if (!part.sensor && !part.one_way) add_shape(entity, part.shape, collider_placement(part, place), depth);
        };
        if (collider) add_collider(*collider);
        if (colliders) std::ranges::for_each(colliders->list, add_collider);
        if (collider || colliders || !sprite) return;
        const Rect box = box_around(world.assets(), *sprite);
        add_shape(entity, Box{box.size()}, moved(placement_of(place), box.center()), depth);
    });
}

void Casters::add_outline(const Shape& shape, float pixels_per_unit) {
    if (const std::vector<Vec2>* points = points_of(shape)) return points_.assign(points->begin(), points->end());
    const Rect box = box_around(shape);
    if (box.empty()) return;
    if (std::holds_alternative<Box>(shape)) {
        for (const Vec2 corner : corners_of(box)) points_.push_back(corner);
        return;
    }
    // A circle, or two halves of one. Its sides stay within about half a pixel of the curve.
    const float radius = std::min(box.width, box.height) / 2;
    const Vec2 end = box.size() / 2 - Vec2{radius, radius};
    const int steps = static_cast<int>(std::min(24.0f, std::max(4.0f, 1.6f * std::sqrt(radius * pixels_per_unit))));
    const float start = end.y > 0 ? 0 : -pi / 2;
    for (const float side : {1.0f, -1.0f}) {
        for (int step = 0; step < steps + (end == Vec2{} ? 0 : 1); ++step) {
            const float angle = start + pi * static_cast<float>(step) / static_cast<float>(steps);
            points_.push_back((end + from_angle(angle) * radius) * side);
        }
    }
}

void Casters::add_shape(Entity entity, const Shape& shape, const Affine& to_world, float depth) {
    // A straight line's own box has no area, and so would overlap nothing.
    const Rect bounds = to_world(box_around(shape)).grown(1 + ShadowEdge{.depth = depth}.reach());
    if (!bounds.overlaps(area_)) return;
    points_.clear();
    add_outline(shape, zoom_ * std::max(length(to_world.x), length(to_world.y)));
    if (points_.size() < 2) return;

    const auto* chain = std::get_if<Chain>(&shape);
    float area = 0;
    for (std::size_t i = 2; i < points_.size(); ++i)
        area += cross(points_[i - 1] - points_[0], points_[i] - points_[0]);
    if (area * cross(to_world.x, to_world.y) < 0) std::ranges::reverse(points_);
    for (Vec2& point : points_) point = to_world(point);

    const std::size_t first = edges_.size();
    for (std::size_t i = 0; i < points_.size() - (chain && !chain->loop ? 1 : 0); ++i) {
        const Vec2 from = points_[i], to = points_[(i + 1) % points_.size()];
        edges_.push_back({from, to, chain ? ShadowEdge::no_depth : depth, chain != nullptr});
        if (chain) edges_.push_back({to, from, ShadowEdge::no_depth, true});
    }
    pieces_.push_back({entity, bounds, first, edges_.size() - first});
}

const physics::TileCollider& Casters::traced(const World& world, Entity entity, const TileMap& map) {
    if (const auto* collider = world.try_get<physics::TileCollider>(entity)) return *collider;
    const auto is_it = [&](const TracedEntity& known) { return known.world == &world && known.entity == entity; };
    auto known = std::ranges::find_if(maps_, is_it);
    if (known == maps_.end()) {
        std::erase_if(maps_, [&](const TracedEntity& old) { return old.last_frame + 1 < frame_; });
        known = maps_.insert(maps_.end(), {&world, entity});
    }
    known->last_frame = frame_;
    return known->edges.of(world.assets(), map, world.get<Physics>().pixels_per_meter);
}

void Casters::add_map(const World& world, Entity entity, const TileMap& map, Vec2 position,
                      std::optional<float> own_depth) {
    const Vec2 cell(MapView(world.assets(), map).grid().cell_size);
    const float depth = std::max(0.0f, own_depth.value_or(std::min(cell.x, cell.y)));
    const float reach = ShadowEdge{.depth = depth}.reach();
    const physics::TileCollider& tiles = traced(world, entity, map);
    const Rect area = Rect::at(area_.position() - position, area_.size()).grown(reach);
    const auto add_chunk = [&](Vec2i chunk, const std::vector<physics::Edge>& edges) {
        const std::size_t first = edges_.size();
        for (const physics::Edge& edge : edges)
            if (!edge.one_way) edges_.push_back({edge.from + position, edge.to + position, depth});
        const Rect bounds = Rect::at(tiles.layout.corner_of(chunk) + position, tiles.layout.size).grown(reach);
        pieces_.push_back({entity, bounds, first, edges_.size() - first});
    };
    tiles.chunks.each_in(tiles.layout.chunk_at(area.position()), tiles.layout.chunk_at(area.position() + area.size()),
                         add_chunk);
}

} // namespace reprise::detail
