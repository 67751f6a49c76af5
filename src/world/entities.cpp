#include "world/entities.hpp"

#include "core/fail.hpp"
#include "world/scope.hpp"

#include <algorithm>

namespace reprise::detail {

std::uint32_t Entities::spot_of_remains(Entity entity) const {
    const bool died = entity.index < slots_.size() && entity.generation % 2 != 0 &&
                      slots_[entity.index].generation == entity.generation + 1;
    return died ? slots_[entity.index].spot : Locator::nowhere;
}

void Entities::next_generation(std::uint32_t index) {
    ++slots_[index].generation;
    changed_pages_[index / page_slots] = Mark::dirty;
}

Entity Entities::spawn(Scope& scope, std::span<const Part> parts) {
    const Scope::Recipe& recipe = scope.recipe_for(parts);
    if (free_.empty()) {
        if (slots_.size() == max_count) fail("cannot spawn: there are {} entities, which is the most", max_count);
        resize(slots_.size() + 1, 1);
        free_.back() = static_cast<std::uint32_t>(slots_.size() - 1);
    }
    const Entity entity{free_.back(), slots_[free_.back()].generation + 1};
    const std::uint32_t spot = recipe.table->add_row(entity);
    free_.pop_back();
    first_free_changed_ = std::min(first_free_changed_, free_.size());
    next_generation(entity.index);
    slots_[entity.index].spot = spot;
    for (const std::size_t used : recipe.used_parts) {
        const auto [type, value] = parts[used];
        move_construct(*type, locator_.cell<false>(spot, type->index, type->size), value);
    }
    return entity;
}

void Entities::destroy(Entity entity) {
    if (!locator_.lives(entity)) return;
    const Hold hold{*this};
    next_generation(entity.index);
    set_absent(entity.index, true);
    dead_.push_back(entity.index);
}

void Entities::set_active(Entity entity, bool active) {
    const Hold hold{*this};
    if (locator_.lives(entity)) set_absent(entity.index, !active);
}

void Entities::set_absent(std::uint32_t index, bool absent) {
    const auto [table, row] = place_of(index);
    table->set_absent(row, absent);
    locator_.unsettled = true;
    if (innermost_pass && absent) innermost_pass->interrupt(*table);
}

void Entities::add(Entity entity, Part part) {
    const TypeInfo& type = *part.type;
    if (!held()) return add_now(entity, type, part.value);
    if (type.move_construct) {
        boxed_values_.emplace_back(type, part.value, &memory_);
        return request({entity, Change::add_boxed, &type, nullptr});
    }
    if (plain_values_.size() - plain_size_ < type.size) plain_values_.resize(2 * (plain_size_ + type.size));
    copy_bytes(&plain_values_[std::exchange(plain_size_, plain_size_ + type.size)], part.value, type.size);
    request({entity, Change::add_plain, &type, nullptr});
}

void Entities::remove(Entity entity, const TypeInfo& type) {
    held() ? request({entity, Change::remove, &type, nullptr}) : remove_now(entity, type);
}

void Entities::move(Entity entity, Scope& to) {
    held() ? request({entity, Change::move, nullptr, &to}) : move_now(entity, to);
}

void Entities::request(const Change& change) {
    changes_.push_back(change);
    locator_.unsettled = true;
}

void Entities::settle() {
    assert(!innermost_pass);
    locator_.unsettled = false;
    std::byte* plain = plain_values_.data();
    auto boxed = boxed_values_.begin();
    for (const auto& [entity, kind, type, destination] : changes_) {
        switch (kind) {
        case Change::add_plain: add_now(entity, *type, std::exchange(plain, plain + type->size)); break;
        case Change::add_boxed: add_now(entity, *type, (boxed++)->get()); break;
        case Change::remove: remove_now(entity, *type); break;
        case Change::move: move_now(entity, *destination); break;
        }
    }
    changes_.clear();
    boxed_values_.clear();
    plain_size_ = 0;
    if (!keep_remains_) reclaim_remains();
}

void Entities::add_now(Entity entity, const TypeInfo& type, void* value) {
    if (!locator_.lives(entity)) return;
    const std::uint32_t spot = slots_[entity.index].spot;
    void* cell = locator_.cell<false>(spot, type.index, type.size);
    if (cell) {
        const auto [table, row] = place_of(entity.index);
        table->marks(type.index, row / Table::page_rows).touch();
        detail::destroy(type, cell);
    } else {
        const std::uint32_t new_spot = relocate(entity, locator_.block_at(spot).table->toggled(type));
        cell = locator_.cell<false>(new_spot, type.index, type.size);
    }
    move_construct(type, cell, value);
}

void Entities::remove_now(Entity entity, const TypeInfo& type) {
    const std::uint32_t spot = locator_.spot_of(entity);
    if (locator_.column_at(spot, type.index)) relocate(entity, locator_.block_at(spot).table->toggled(type));
}

void Entities::move_now(Entity entity, Scope& to) {
    const Table* from = locator_.block_at(locator_.spot_of(entity)).table;
    if (!from || &from->scope() == &to) return;
    relocate(entity, to.table_for(from->types()));
    moved.push_back(entity);
}

std::uint32_t Entities::relocate(Entity entity, Table& to) {
    const std::uint32_t spot = slots_[entity.index].spot;
    Table& from = *locator_.block_at(spot).table;
    const bool absent = from.absent_count() != 0 && locator_.block_at(spot).absent[spot % Locator::block_rows];
    const std::uint32_t new_spot = to.add_row(entity, absent);
    slots_[from.remove_row(spot, new_spot).index].spot = spot;
    return slots_[entity.index].spot = new_spot;
}

void Entities::begin_tick() {
    keep_remains_ = true;
    locator_.marks = Locator::tick_marks;
}

void Entities::end_tick() {
    keep_remains_ = false;
    locator_.marks = Locator::lent_marks;
    reclaim_remains();
}

void Entities::reclaim_remains() {
    for (const std::uint32_t index : dead_) {
        const std::uint32_t spot = slots_[index].spot;
        assert(slots_[index].generation % 2 == 0 && locator_.block_at(spot).absent[spot % Locator::block_rows]);
        slots_[locator_.block_at(spot).table->remove_row(spot).index].spot = spot;
        slots_[index].spot = Locator::nowhere;
        free_.push_back(index);
    }
    dead_.clear();
}

void Entities::release_all(const Scope& scope) {
    reclaim_remains();
    for (const auto& table : scope.tables()) {
        for (std::size_t row = 0; row < table->size(); ++row) {
            const std::uint32_t index = table->entity(row).index;
            next_generation(index);
            slots_[index].spot = Locator::nowhere;
            free_.push_back(index);
        }
    }
}

void Entities::note_capture() {
    std::ranges::fill(changed_pages_, Mark::clean);
    first_free_changed_ = free_.size();
}

void Entities::resize(std::size_t slots, std::size_t free) {
    slots_.resize(slots);
    changed_pages_.resize((slots + page_slots - 1) / page_slots);
    free_.reserve(slots_.capacity()); // so that a dwindling crowd allocates nothing
    free_.resize(free);
    locator_.slots = slots_.data();
    locator_.slot_count = slots;
}

void Entities::set_generations(std::size_t first, std::span<const std::uint32_t> generations) {
    for (const std::uint32_t generation : generations) {
        Slot& slot = slots_[first++];
        slot.generation = generation;
        if (generation % 2 == 0) slot.spot = Locator::nowhere;
    }
}

void Entities::set_free(std::size_t first, std::span<const std::uint32_t> slots) {
    std::ranges::copy(slots, free_.data() + first);
}

} // namespace reprise::detail
