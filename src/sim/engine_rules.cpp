#include "sim/engine_rules.hpp"

<<<<<<< HEAD
#include "level/rules.hpp"
=======
#include "sprite/rules.hpp"
>>>>>>> db7b0bb (Animate, tween and present scenes)

namespace reprise::detail {

Rulebook with_engine_rules(Rulebook book) {
<<<<<<< HEAD
    add_level_rules(book);
=======
    add_sprite_rules(book);
>>>>>>> db7b0bb (Animate, tween and present scenes)
    return book;
}

} // namespace reprise::detail
