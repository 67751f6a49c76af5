#include "sim/engine_rules.hpp"

#include "level/rules.hpp"

namespace reprise::detail {

Rulebook with_engine_rules(Rulebook book) {
    add_level_rules(book);
    return book;
}

} // namespace reprise::detail
