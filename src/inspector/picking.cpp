#include "inspector/picking.hpp"

#include "core/internal.hpp"
#include "sprite/internal.hpp"
#include "text/internal.hpp"
#include "world/internal.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>
#include <reprise/components/transform.hpp>
#include <reprise/level/cells.hpp>
#include <reprise/physics/collider.hpp>
#include <reprise/sim/simulation.hpp>
#include <reprise/text/language.hpp>

#include <algorithm>

namespace reprise::inspector {
namespace {

/// A rectangle in an entity's own coordinates, and how those lie in the world.
struct EntityBounds {
    Rect box;
    Transform place;
    int layer = lowest_layer;
};

Vec2 natural_size(const Assets& assets, const Sprite& sprite) {
    if (sprite.size != Vec2{}) return sprite.size;
    if (sprite.sheet || sprite.cell != Vec2i{}) return detail::SpriteFrames{assets, sprite}.shown().size;
    if (!sprite.source.empty() || !sprite.image || assets.path_of(sprite.image.id).empty()) return sprite.source.size();
    const Pixels& pixels = assets.get(sprite.image);
    return Vec2(Vec2i{pixels.width, pixels.height});
}

Rect box_around(const Shape& shape) {
    if (const auto* box = std::get_if<Box>(&shape)) return Rect::around({}, box->size);
    if (const auto* circle = std::get_if<Circle>(&shape)) return Rect{}.grown(circle->radius);
    if (const auto* capsule = std::get_if<Capsule>(&shape)) return Rect::around({}, capsule->size);
    if (const auto* polygon = std::get_if<Polygon>(&shape)) return detail::bounds_of(polygon->points);
    return detail::bounds_of(std::get<Chain>(shape).points);
}

EntityBounds entity_bounds(const World& world, Entity entity, const Transform& transform) {
    if (const auto* sprite = world.try_get<Sprite>(entity); sprite && sprite->visible) {
        const Vec2 size = natural_size(world.assets(), *sprite);
        const SheetFrame frame = sprite->sheet ? detail::SpriteFrames{world.assets(), *sprite}.shown() : SheetFrame{};
        if (size != Vec2{})
            return {Rect::at(-detail::origin_of(*sprite, frame) * size, size), transform, sprite->layer};
    }
    if (const auto* collider = world.try_get<Collider>(entity)) {
        const Vec2 position = transform.position + rotated(collider->offset, transform.rotation);
        return {box_around(collider->shape), {position, transform.rotation + collider->rotation}};
    }
    if (const auto* text = world.try_get<Text>(entity)) {
        const std::string_view tag = language(world);
        const Rect box = text->rich.empty() ? detail::TextLayout(world.assets(), text->text, text->style, tag).bounds()
                                            : detail::TextLayout(world.assets(), text->rich, text->style, tag).bounds();
        const Vec2 scale{std::abs(transform.scale.x), std::abs(transform.scale.y)};
        return {box, {transform.position, transform.rotation, scale}, text->layer};
    }
    return {Rect{}.grown(4), {transform.position}};
}

/// Game-wide entities with no camera of their own are seen through those of the highest scene that has any.
std::vector<Camera> cameras_for(const Simulation& simulation, const World& world) {
    std::vector<Camera> cameras;
    const auto add_from = [&](const World& owner) {
        owner.each([&](const Camera& camera) { cameras.push_back(detail::camera_after(owner, camera, 0)); });
    };
    add_from(world);
    const std::span<const World* const> visible = simulation.visible_worlds();
    if (&world == visible.back()) {
        for (std::size_t i = visible.size(); i-- > 0 && cameras.empty();) add_from(*visible[i]);
    }
    if (cameras.empty()) cameras.push_back({.center = world.screen_size() / 2});
    return cameras;
}

} // namespace

std::vector<Entity> entities_at(const Simulation& simulation, Vec2 point) {
    struct Hit {
        std::size_t height;
        int layer;
        float smallness;
        Entity entity;
    };
    std::vector<Hit> hits;
    const Vec2 screen = simulation.world().screen_size();
    for (std::size_t height = 0; const World* world : simulation.visible_worlds()) {
        for (const Camera& camera : cameras_for(simulation, *world)) {
            if (!camera.screen_area(screen).contains(point)) continue;
            const Vec2 there = camera.to_world(point, screen);
            world->each([&](Entity entity, const Transform& transform) {
                const auto [box, place, layer] = entity_bounds(*world, entity, transform);
                if (!box.contains(rotated(there - place.position, -place.rotation) / place.scale)) return;
                if (std::ranges::count(hits, entity, &Hit::entity) > 0) return;
                hits.push_back(
                    {height, layer, -std::abs(box.width * box.height * place.scale.x * place.scale.y), entity});
            });
        }
        ++height;
    }
    std::ranges::sort(hits, std::greater{}, [](const Hit& hit) {
        return std::tuple{hit.height, hit.layer, hit.smallness, hit.entity.index};
    });
    std::vector<Entity> entities(hits.size());
    std::ranges::transform(hits, entities.begin(), &Hit::entity);
    return entities;
}

std::vector<Corners> outlines_of(const Simulation& simulation, Entity entity) {
    const World* world = detail::world_of(simulation.world(), entity);
    if (std::ranges::count(simulation.visible_worlds(), world) == 0 || !world->has<Transform>(entity)) return {};
    const auto [box, place, layer] = entity_bounds(*world, entity, world->get<Transform>(entity));
    std::vector<Corners> outlines;
    for (const Camera& camera : cameras_for(simulation, *world)) {
        Corners corners{{{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}}};
        for (Vec2& corner : corners) {
            corner = camera.to_screen(place.position + rotated(corner * place.scale, place.rotation),
                                      simulation.world().screen_size());
        }
        outlines.push_back(corners);
    }
    return outlines;
}

} // namespace reprise::inspector
