#include "world/scope.hpp"

#include "core/fail.hpp"
#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {

Scope::Scope(Universe& owner, const SceneRules& kind, AnyValue own_struct)
    : universe(owner), rules(kind), world(*this, owner.entities.locator()), scene(std::move(own_struct)) {
    for (const StateRule* declared : rules.state) state.push_back(first_value_of(*declared));
    delivering_ = queue.on<Parcel>([this](const Parcel& parcel) { universe.post.deliver(*this, parcel); });
    refusing_ = queue.on_error(
        [this](const QueueFault&) { fail("{} cannot hold more than its {} pending events", name(), queue.pending()); });
}

void* Scope::find_state(const TypeInfo& type) const {
    if (scene && &scene.type() == &type) return scene.get();
    for (const AnyValue& value : state) {
        if (&value.type() == &type) return value.get();
    }
    return nullptr;
}

Table& Scope::table_for(std::span<const TypeInfo* const> types) {
    for (Table& table : tables) {
        if (std::ranges::equal(table.types(), types)) return table;
    }
    return tables.emplace_back(*this, universe.entities.blocks(), types);
}

const Scope::Recipe& Scope::recipe_for(std::span<const Part> parts) {
    for (const Recipe& recipe : recipes_) {
        if (std::ranges::equal(recipe.types, parts, {}, {}, &Part::type)) return recipe;
    }
    Recipe recipe{};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        recipe.types.push_back(parts[i].type);
        if (std::ranges::count(parts.subspan(i + 1), parts[i].type, &Part::type) == 0) recipe.used_parts.push_back(i);
    }
    std::vector<const TypeInfo*> sorted = recipe.types;
    Table::sort_types(sorted);
    recipe.table = &table_for(sorted);
    return recipes_.emplace_back(std::move(recipe));
}

} // namespace reprise::detail
