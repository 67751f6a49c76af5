#include "sprite/rules.hpp"

#include "world/internal.hpp"

namespace reprise::detail {

void add_sprite_rules(Rulebook& book) {
    add_scratch_rules(book);
    // Each of these may depend on what the earlier ones have moved.
    add_tween_rules(book.everywhere());
    add_parent_rules(book.everywhere());
    add_camera_rules(book.everywhere());
    add_teleport_rules(book.everywhere());
    add_particle_rules(book.everywhere());
    add_animation_rules(book.everywhere());
    add_fade_rules(book);
}

} // namespace reprise::detail
