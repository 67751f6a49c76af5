#include "world/world_data.hpp"

#include "core/internal.hpp"
#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {

WorldData::WorldData(Universe& owner, const SceneRules& kind, const AnyValue& own_struct, const WorldData* below)
    : universe(owner), rules(kind), world(*this, owner.entities.locator(), owner.router.bus),
      queue(*this, world.outbox_), states_(below ? below->states_ : std::vector<std::byte*>(all_types().size() + 1)),
      tables_with_(states_.size()) {
    const auto keep = [&](const AnyValue& first) {
        AnyValue value{first.type(), first.get(), &universe.state_memory};
        states_[value.type().index] = static_cast<std::byte*>(value.get());
        return value;
    };
    for (const StateRule* declared : rules.state) state.push_back(keep(first_value_of(*declared)));
    if (own_struct) scene = keep(own_struct);
    world.states_ = states_.data();
}

void WorldData::fail_for_state(const TypeInfo& type) const {
    fail("{0} has no state {1}; declare it with state<{1}>(), or for a component use get(single<{1}>())", name(),
         type.short_name);
}

void WorldData::update_paused() {
    queue.update_paused();
    active_systems_stale = true;
}

void WorldData::update_active_systems() {
    const auto is_here = [&](const TypeInfo* type) { return !tables_with(*type).empty(); };
    const auto is_met = [&](const Term& term) {
        return !term.demands() || is_here(term.type) || universe.rules.is_state(term);
    };
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
        active_systems[stage].clear();
        active_systems[stage].reserve(rules.systems[stage].size());
        for (const ActiveRule& system : rules.systems[stage]) {
            const Rule& rule = *system.rule;
            const bool has_work = std::ranges::all_of(rule.terms, is_met) &&
                                  (rule.run_if_any.empty() || std::ranges::any_of(rule.run_if_any, is_here));
            if (has_work && !universe.is_paused(*this, rule, system.game_wide))
                active_systems[stage].push_back(&system);
        }
    }
    active_systems_stale = false;
}

WorldData::TypeIndices WorldData::indices_of(std::span<const TypeInfo* const> types) {
    TypeIndices indices(types.size());
    std::ranges::transform(types, indices.begin(), &TypeInfo::index);
    return indices;
}

Table& WorldData::table_for(std::span<const TypeInfo* const> types) {
    const auto found = by_types_.find(indices_of(types));
    return found != by_types_.end() ? *found->second : add_table(types);
}

Table& WorldData::add_table(std::span<const TypeInfo* const> types) {
    Table& table = owned_tables_.emplace_back(*this, universe.entities.blocks(), types);
    tables_.push_back(&table);
    by_types_.emplace(indices_of(types), &table);
    for (const TypeInfo* type : types) {
        active_systems_stale = active_systems_stale || tables_with_[type->index].empty();
        tables_with_[type->index].push_back(&table);
    }
    const auto has = [&](const TypeInfo* type) { return table.has(*type); };
    for (const Requirement& requirement : universe.rules.requirements()) {
        if (has(requirement.component) && std::ranges::none_of(requirement.any_of, has)) {
            incomplete.push_back({&table, &requirement});
        }
    }
    return table;
}

void WorldData::keep_tables(std::size_t count) {
    if (tables_.size() <= count) return;
    for (; tables_.size() > count; tables_.pop_back()) {
        const Table* table = tables_.back();
        for (const TypeInfo* type : table->types()) tables_with_[type->index].pop_back();
        if (const auto found = by_types_.find(indices_of(table->types())); found->second == table) {
            by_types_.erase(found);
        }
        std::erase_if(incomplete, [&](const Incomplete& entry) { return entry.table == table; });
        owned_tables_.pop_back();
    }
    for (Table* table : tables_) table->forget_edges();
    plans_ = {};
    active_systems_stale = true;
}

const WorldData::SpawnPlan& WorldData::plan_for(std::span<const ValueRef> parts) {
    std::size_t sum = 0;
    for (const ValueRef& part : parts) sum += part.type->index;
    std::vector<SpawnPlan>& alike = plans_[sum % plans_.size()];
    for (const SpawnPlan& plan : alike) {
        if (std::ranges::equal(plan.types, parts, {}, {}, &ValueRef::type)) return plan;
    }
    return alike.emplace_back(make_plan(parts));
}

WorldData::SpawnPlan WorldData::make_plan(std::span<const ValueRef> parts) {
    SpawnPlan plan{};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        plan.types.push_back(parts[i].type);
        if (std::ranges::count(parts.subspan(i + 1), parts[i].type, &ValueRef::type) == 0) plan.used_parts.push_back(i);
    }
    std::vector<const TypeInfo*> sorted = plan.types;
    Table::sort_types(sorted);
    plan.table = &table_for(sorted);
    return plan;
}

} // namespace reprise::detail
