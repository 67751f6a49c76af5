#include "world/entities.hpp"

#include "core/fail.hpp"
#include "world/scope.hpp"

namespace reprise::detail {

std::optional<Entities::Place> Entities::find_active(Entity entity) const {
    const std::optional place = find(entity);
    return place && place->table->status(place->row) == row_active ? place : std::nullopt;
}

std::optional<Entities::Place> Entities::find_remains(Entity entity) const {
    if (entity.index >= slots_.size() || entity.generation % 2 == 0) return std::nullopt;
    const Slot& slot = slots_[entity.index];
    if (slot.spot == Locator::nowhere || slot.generation != entity.generation + 1) return std::nullopt;
    return place_of(entity.index);
}

void Entities::add_slot(Slot slot) {
    slots_.push_back(slot);
    locator_.slots = slots_.data();
    locator_.slot_count = slots_.size();
}

Entity Entities::spawn(Scope& scope, std::span<const Part> parts) {
    const Scope::Recipe& recipe = scope.recipe_for(parts);
    if (free_.empty()) {
        if (slots_.size() == max_count) fail("cannot spawn: there are {} entities, which is the most", max_count);
        free_.push_back(static_cast<std::uint32_t>(slots_.size()));
        add_slot({});
        free_.reserve(slots_.capacity()); // so that a dwindling crowd allocates nothing
    }
    const Entity entity{free_.back(), ++slots_[free_.back()].generation};
    free_.pop_back();
    const std::size_t row = place(entity, *recipe.table);
    for (const std::size_t used : recipe.used_parts) {
        const Part& part = parts[used];
        move_construct(*part.type, recipe.table->cell(*part.type, row), part.value);
    }
    return entity;
}

std::size_t Entities::place(Entity entity, Table& table) {
    const std::size_t row = table.add_row(entity);
    slots_[entity.index].spot = table.spot_of(row);
    return row;
}

void Entities::destroy(Entity entity) {
    if (!locator_.lives(entity)) return;
    const Hold hold{*this};
    ++slots_[entity.index].generation;
    const auto [table, row] = place_of(entity.index);
    table->set_status(row, row_dead);
    dead_.push_back(entity.index);
}

void Entities::add(Entity entity, Part part) {
    request({.entity = entity, .added = AnyValue{*part.type, part.value, &memory_}});
}
void Entities::remove(Entity entity, const TypeInfo& type) { request({.entity = entity, .removed = &type}); }
void Entities::move(Entity entity, Scope& to) { request({.entity = entity, .destination = &to}); }

void Entities::request(Change change) {
    const Hold hold{*this};
    changes_.push_back(std::move(change));
}

void Entities::settle() {
    for (const Change& change : changes_) apply(change);
    changes_.clear();
    if (!keep_remains_) reclaim_remains();
}

void Entities::apply(const Change& change) {
    const std::optional slot = find(change.entity);
    if (!slot) return;
    Table& from = *slot->table;
    const std::size_t old_row = slot->row;
    const TypeInfo* added = change.added ? &change.added.type() : nullptr;

    scratch_types_.assign(from.types().begin(), from.types().end());
    if (added) scratch_types_.push_back(added);
    std::erase(scratch_types_, change.removed);
    Table::sort_types(scratch_types_);
    Table& to = (change.destination ? *change.destination : from.scope()).table_for(scratch_types_);

    if (&to == &from) {
        if (!added) return;
        detail::destroy(*added, to.cell(*added, old_row));
        return move_construct(*added, to.cell(*added, old_row), change.added.get());
    }
    const std::size_t row = place(change.entity, to);
    to.set_status(row, static_cast<RowStatus>(from.status(old_row)));
    for (const TypeInfo* type : to.types()) {
        move_construct(*type, to.cell(*type, row), type == added ? change.added.get() : from.cell(*type, old_row));
    }
    remove_row(from, old_row);
    moved_ = moved_ || change.destination;
}

void Entities::remove_row(Table& table, std::size_t row) {
    table.remove_row(row);
    if (row < table.size()) slots_[table.entity(row).index].spot = table.spot_of(row);
}

void Entities::reclaim_remains() {
    for (const std::uint32_t index : dead_) {
        const auto [table, row] = place_of(index);
        slots_[index].spot = Locator::nowhere;
        remove_row(*table, row);
        free_.push_back(index);
    }
    dead_.clear();
}

void Entities::release_all(const Scope& scope) {
    reclaim_remains();
    for (const Table& table : scope.tables) {
        for (std::size_t row = 0; row < table.size(); ++row) {
            const Entity entity = table.entity(row);
            slots_[entity.index] = {.generation = entity.generation + 1};
            free_.push_back(entity.index);
        }
    }
}

void Entities::reset(std::span<const std::uint32_t> generations, const std::vector<std::uint32_t>& free_list) {
    slots_.clear();
    locator_.slot_count = 0;
    for (const std::uint32_t generation : generations) add_slot({.generation = generation});
    free_ = free_list;
    dead_.clear();
    moved_ = false;
}

} // namespace reprise::detail
