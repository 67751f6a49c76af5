#include "sim/engine_rules.hpp"

#include "components/scene_assets_rules.hpp"
#include "components/soundscape.hpp"
#include "grid/rules.hpp"
#include "level/rules.hpp"
#include "physics/rules.hpp"
#include "save/desk.hpp"
#include "sprite/rules.hpp"
#include "ui/rules.hpp"

namespace reprise::detail {

Rulebook with_engine_rules(Rulebook book) {
    add_ui_rules(book);
    add_level_rules(book);
    add_grid_rules(book);
    add_physics_rules(book);
    add_sprite_rules(book);
    add_sound_rules(book);
    add_scene_assets_rules(book);
    add_save_rules(book);
    return book;
}

} // namespace reprise::detail
