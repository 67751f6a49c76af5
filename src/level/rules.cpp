#include "level/rules.hpp"

#include <reprise/world/rules.hpp>

#include "level/painter.hpp"

namespace reprise::detail {

void add_level_rules(Rulebook& book) {
    constexpr int before_the_solver = 100;
    book.everywhere().each([](World& world, Entity entity, const TileMap& map,
                              const MapCollider& collider) { update_map_collider(world, entity, map, collider); },
                           {.priority = before_the_solver, .stage = Stage::physics});
    add_map_collider_removal(book.everywhere(), {.priority = before_the_solver, .stage = Stage::physics});
    book.everywhere().draw([painter = MapPainter()](const World& world, Canvas& canvas) mutable {
        world.each([&](Entity entity, const TileMap& map, const Transform* transform) {
            const Vec2 position = transform ? canvas.interpolated(entity, *transform).position : Vec2{};
            painter.draw(canvas, MapView(world.assets(), map, position));
        });
    });
}

} // namespace reprise::detail
