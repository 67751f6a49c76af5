#include <reprise/light/lighting.hpp>

#include <reprise/components/camera.hpp>
#include <reprise/components/parent.hpp>
#include <reprise/world/rules.hpp>

#include "light/frame_lights.hpp"

#include <algorithm>
#include <cmath>

namespace reprise {
namespace detail {
namespace {

/// Beyond this, a float cannot tell a light's pixels apart.
constexpr float max_light_radius = 1e6f;

/// A scene also sees the state of those below it, but that does not light it.
const Lighting* lighting_of(const World& world, bool shows_game_wide) {
    const World& under = world.below() ? *world.below() : world.game_wide();
    if (const auto* own = world.try_get<Lighting>(); own != under.try_get<Lighting>()) return own;
    return shows_game_wide ? world.game_wide().try_get<Lighting>() : nullptr;
}

Rect joined(Rect a, Rect b) {
    return bounds_of(Corners{a.position(), a.position() + a.size(), b.position(), b.position() + b.size()});
}

/// Where a caster must be to shade the part of a light that is in view.
Rect shaded_from(const PlacedLight& light, Rect view) {
    return joined(intersection(light.bounds(), view), Rect::at(light.center, {})).grown(light.source_radius + 1);
}

void add_light(FrameLights& frame, const Canvas& canvas, Entity entity, const Transform& transform,
               const SpotLight& spot) {
    if (!(spot.radius > 0 && spot.intensity > 0 && spot.spread > 0)) return;
    const Affine place = placement_of(canvas.interpolated(entity, transform));
    PlacedLight light{
        .entity = entity, .center = place(spot.offset), .radius = std::min(spot.radius, max_light_radius)};
    if (!light.bounds().overlaps(canvas.visible())) return;

    const Vec2 own = from_angle(spot.angle);
    light.direction = normalized(place.x * own.x + place.y * own.y);
    light.half_spread = std::min(spot.spread / 2, pi);
    light.feather = std::min(1.0f, std::max(0.0f, spot.feather));
    if (!light.bounds().overlaps(canvas.visible())) return;

    const float scale = std::min(spot.intensity, 1e4f) * spot.color.a / (255.0f * 255.0f);
    light.color = {spot.color.r * scale, spot.color.g * scale, spot.color.b * scale};
    light.height = spot.height > 0 ? std::min(spot.height, max_light_radius) : light.radius / 4;
    light.shadows = spot.shadows;
    light.source_radius = std::min(light.radius, std::max(0.0f, spot.softness));
    frame.lights.push_back(light);
}

void add_lights(FrameLights& frame, const World& world, const Canvas& canvas) {
    world.each([&](Entity entity, const PointLight& point, const Transform& transform) {
        add_light(frame, canvas, entity, transform,
                  {point.radius, point.color, point.intensity, point.height, point.softness, point.offset,
                   point.shadows, 0, 2 * pi});
    });
    world.each([&](Entity entity, const SpotLight& spot, const Transform& transform) {
        add_light(frame, canvas, entity, transform, spot);
    });
}

Image first_tileset_of(const Assets& assets, const TileMap& map) {
    for (const LevelTileset& set : MapView(assets, map).level().tilesets)
        for (const TileKind& kind : set.tileset->tiles)
            if (kind.image) return kind.image;
    return map.tileset;
}

void add_normal_maps(FrameLights& frame, const World& world) {
    world.each([&](const NormalMap& own, const TileMap* map) {
        const Image of = own.of || !map ? own.of : first_tileset_of(world.assets(), *map);
        if (of) frame.normal_maps.emplace_back(own).of = of;
    });
}

/// Gives a light the edges that can shade it, and a source that touches none of them.
void add_edges(FrameLights& frame, PlacedLight& light, const World& world, Rect view) {
    const auto* parent = world.try_get<Parent>(light.entity);
    const Rect area = shaded_from(light, view);
    light.first_edge = frame.edges.size();
    for (const Casters::Piece& piece : frame.casters.pieces()) {
        if (!piece.bounds.overlaps(area) || piece.entity == light.entity) continue;
        if (parent && piece.entity == parent->entity) continue;
        for (const ShadowEdge& edge : frame.casters.edges_of(piece)) {
            // This also drops an edge of no length, whose distance is not a number.
            const ShadowEdge near{edge.from - light.center, edge.to - light.center, edge.depth, edge.is_line};
            if (near.distance() < light.radius + near.reach()) frame.edges.push_back(near);
        }
    }
    const std::span<ShadowEdge> edges = std::span(frame.edges).subspan(light.first_edge);
    light.edge_count = edges.size();

    // A torch that was put right on a wall shines from just outside it, and one beside a line stays on its side.
    const float clearance = std::min(light.radius / 2048, 0.125f);
    for (const ShadowEdge& touched : edges) {
        if (touched.distance() >= clearance || (touched.is_line && cross(touched.from, touched.to) > 0)) continue;
        const Vec2 way = normalized(touched.to - touched.from), inwards = Vec2{-way.y, way.x} * (3 * clearance);
        for (ShadowEdge& edge : edges) {
            edge.from += inwards;
            edge.to += inwards;
        }
    }
    for (const ShadowEdge& edge : edges) light.source_radius = std::min(light.source_radius, 0.9f * edge.distance());
    light.source_radius = std::max(light.source_radius, clearance / 8);
}

void add_shadows(FrameLights& frame, std::span<PlacedLight> lights, std::span<const World* const> worlds,
                 const Canvas& canvas) {
    std::optional<Rect> area;
    for (const PlacedLight& light : lights) {
        if (!light.shadows) continue;
        const Rect own = shaded_from(light, canvas.visible());
        area = area ? joined(*area, own) : own;
    }
    if (!area) return;
    frame.casters.begin_view(*area, std::abs(canvas.camera().zoom));
    for (const World* world : worlds) frame.casters.add(*world, canvas);
    for (PlacedLight& light : lights)
        if (light.shadows) add_edges(frame, light, *worlds.front(), canvas.visible());
}

/// What an earlier camera has lit must not be darkened twice.
bool is_over_lit_view(const FrameLights& frame, const LitView& view) {
    return std::ranges::any_of(frame.views, [&](const LitView& earlier) {
        return earlier.target == view.target && earlier.viewport.overlaps(view.viewport);
    });
}

void draw_lighting(const World& world, Canvas& plain_canvas) {
    FrameCanvas& canvas = FrameCanvas::of(plain_canvas);
    const Lighting* lighting = lighting_of(world, canvas.shows_game_wide());
    const Camera& camera = canvas.camera();
    if (!lighting || canvas.visible().empty() ||
        std::max(lighting->first_layer, camera.first_layer) > std::min(lighting->last_layer, camera.last_layer))
        return;

    if (!canvas.lights()) canvas.lights() = std::make_unique<FrameLights>(canvas.assets());
    auto& frame = static_cast<FrameLights&>(*canvas.lights());
    const std::array both{&world, &world.game_wide()};
    const std::span<const World* const> worlds(both.data(), canvas.shows_game_wide() && both[0] != both[1] ? 2 : 1);

    LitView view{*lighting, canvas.target_slot(), camera.screen_area(Vec2(canvas.size()))};
    view.lights_backdrop =
        lighting->first_layer <= lowest_layer && (camera.background.a == 255 || !is_over_lit_view(frame, view));
    view.first_light = frame.lights.size();
    for (const World* shown : worlds) add_lights(frame, *shown, canvas);
    view.light_count = frame.lights.size() - view.first_light;
    if (view.light_count == 0 && lighting->ambient == Color{}) return;

    add_shadows(frame, std::span(frame.lights).subspan(view.first_light), worlds, canvas);
    view.first_map = frame.normal_maps.size();
    for (const World* shown : worlds) add_normal_maps(frame, *shown);
    view.map_count = frame.normal_maps.size() - view.first_map;
    canvas.add_lighting(static_cast<std::uint32_t>(frame.views.size()), lighting->last_layer);
    frame.views.push_back(view);
}

} // namespace

Rect PlacedLight::bounds(const Affine& map) const {
    const Vec2 at = map(center);
    const float reach = radius * length(map.x);
    if (half_spread >= pi) return Rect::around(at, {2 * reach, 2 * reach});

    const Vec2 ahead = normalized(map.x * direction.x + map.y * direction.y), turn = from_angle(half_spread);
    const Vec2 aside = Vec2{-ahead.y, ahead.x} * turn.y;
    Rect box = bounds_of(Corners{{{}, {}, ahead * turn.x + aside, ahead * turn.x - aside}});
    for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}})
        if (dot(axis, ahead) >= turn.x) box = joined(box, Rect::at(axis, {}));
    return Rect::at(at + box.position() * reach, box.size() * reach);
}

void FrameLights::clear() {
    views.clear();
    lights.clear();
    edges.clear();
    normal_maps.clear();
    casters.begin_frame();
}

} // namespace detail

void Lighting::add_engine_rules(Rulebook& book) { book.everywhere().draw(&detail::draw_lighting); }

} // namespace reprise
