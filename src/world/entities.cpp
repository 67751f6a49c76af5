#include "world/entities.hpp"

#include "core/internal.hpp"
#include "world/world_data.hpp"

#include <algorithm>

namespace reprise::detail {

std::uint32_t Entities::location_of_dead(Entity entity) const {
    const bool died = entity.index < slots_.size() && entity.generation % 2 != 0 &&
                      slots_[entity.index].generation == entity.generation + 1;
    return died ? slots_[entity.index].location : Locator::nowhere;
}

bool Entities::has_just_died(Entity entity) const {
    const Entity dead{entity.index, entity.generation + 1};
    return std::ranges::count(std::span{dead_}.subspan(flushed_dead_), dead) > 0;
}

void Entities::next_generation(std::uint32_t index) {
    ++slots_[index].generation;
    changed_pages_[index / page_slots] = DirtyFlag::dirty;
}

Entity Entities::spawn(WorldData& world_data, std::span<const ValueRef> parts) {
    const WorldData::SpawnPlan& plan = world_data.plan_for(parts);
    if (free_.empty()) {
        if (slots_.size() == max_count) fail("cannot spawn: there are {} entities, which is the most", max_count);
        resize(slots_.size() + 1, 1);
        free_.back() = static_cast<std::uint32_t>(slots_.size() - 1);
    }
    const Entity entity{free_.back(), slots_[free_.back()].generation + 1};
    const std::uint32_t location = plan.table->add_row(entity);
    free_.pop_back();
    ++revision;
    first_free_changed_ = std::min(first_free_changed_, free_.size());
    next_generation(entity.index);
    slots_[entity.index].location = location;
    for (const std::size_t used : plan.used_parts) {
        const auto [type, value] = parts[used];
        move_construct(*type, locator_.cell<false>(location, type->index, type->size), value);
    }
    return entity;
}

void Entities::destroy(Entity entity) {
    if (!locator_.lives(entity)) return;
    if (rows_locked() || keep_dead_rows_) {
        set_absent(entity.index, true);
        dead_.push_back({entity.index, entity.generation + 1});
    } else {
        place_of(entity.index).table->move_rows({&entity, 1}, nullptr, slots_);
        free_.push_back(entity.index);
    }
    next_generation(entity.index);
}

void Entities::set_active(Entity entity, bool active) {
    const RowLock lock{*this};
    ++revision;
    if (locator_.lives(entity)) set_absent(entity.index, !active);
}

void Entities::set_absent(std::uint32_t index, bool absent) {
    const auto [table, row] = place_of(index);
    table->set_absent(row, absent);
    locator_.needs_flush = true;
    if (innermost_cursor && absent) innermost_cursor->interrupt(*table);
}

void Entities::add(Entity entity, ValueRef part) {
    const TypeInfo& type = *part.type;
    if (!locator_.lives(entity)) return;
    ++revision;
    if (!rows_locked()) return add_now({&entity, 1}, type, static_cast<std::byte*>(part.value));
    if (type.move_construct) {
        boxed_values_.emplace_back(type, part.value, &memory_);
    } else {
        const std::size_t place = std::exchange(plain_size_, plain_size_ + type.size);
        if (plain_values_.size() < plain_size_) plain_values_.resize(2 * plain_size_);
        copy_bytes(&plain_values_[place], part.value, type.size);
    }
    request(entity, {Change::Kind::add, &type});
}

void Entities::remove(Entity entity, const TypeInfo& type) {
    if (locator_.lives(entity))
        rows_locked() ? request(entity, {Change::Kind::remove, &type}) : remove_now({&entity, 1}, type);
}

void Entities::move(Entity entity, WorldData& to) {
    ++revision;
    if (locator_.lives(entity))
        rows_locked() ? request(entity, {Change::Kind::move, nullptr, &to}) : move_now({&entity, 1}, to);
}

bool Entities::is_adding(Entity entity, const TypeInfo& type) const {
    std::span<const Entity> earlier = changed_;
    for (auto change = changes_.rbegin(); change != changes_.rend(); ++change) {
        if (change->type == &type && std::ranges::count(earlier.subspan(change->first), entity) > 0) {
            return change->kind == Change::Kind::add;
        }
        earlier = earlier.first(change->first);
    }
    return false;
}

REPRISE_INLINE void Entities::request(Entity entity, const Change& change) {
    const Change* last = changes_.empty() ? nullptr : &changes_.back();
    if (!last || last->kind != change.kind || last->type != change.type || last->destination != change.destination) {
        changes_.push_back({change.kind, change.type, change.destination, changed_.size()});
        locator_.needs_flush = true;
    }
    changed_.push_back(entity);
}

void Entities::flush() {
    assert(!innermost_cursor);
    locator_.needs_flush = false;
    std::byte* plain = plain_values_.data();
    auto boxed = boxed_values_.begin();
    for (std::size_t i = 0; i < changes_.size(); ++i) {
        const auto [kind, type, destination, first] = changes_[i];
        const std::size_t end = i + 1 < changes_.size() ? changes_[i + 1].first : changed_.size();
        const std::span<const Entity> entities{&changed_[first], end - first};
        if (kind == Change::Kind::move) {
            move_now(entities, *destination);
        } else if (kind == Change::Kind::remove) {
            remove_now(entities, *type);
        } else if (!type->move_construct) {
            add_now(entities, *type, std::exchange(plain, plain + entities.size() * type->size));
        } else {
            for (const Entity& entity : entities)
                add_now({&entity, 1}, *type, static_cast<std::byte*>((boxed++)->get()));
        }
    }
    changes_.clear();
    changed_.clear();
    boxed_values_.clear();
    plain_size_ = 0;
    flushed_dead_ = dead_.size();
    if (!keep_dead_rows_) reclaim_dead_rows();
}

void Entities::flush_early() {
    if (locks_ != 1 || changes_.empty()) return;
    const std::size_t flushed_dead = flushed_dead_;
    flush();
    flushed_dead_ = flushed_dead;
    locator_.needs_flush = true;
}

/// `values` has one for each entity. Several are only given of a type that is copied by its bytes.
void Entities::add_now(std::span<const Entity> entities, const TypeInfo& type, std::byte* values) {
    for (std::size_t count = 0; !entities.empty(); entities = entities.subspan(count), values += count * type.size) {
        count = 1;
        const Entity first = entities.front();
        const std::uint32_t location = locator_.location_of(first);
        if (location == Locator::nowhere) continue;
        if (std::byte* column = locator_.column_at(location, type.index)) {
            DirtyFlags{column, location % Locator::block_rows / Locator::page_rows}.touch();
            detail::destroy(type, locator_.cell<false>(location, type.index, type.size));
        } else {
            Table& from = *locator_.block_at(location).table;
            count = from.move_rows(entities, &from.toggled(type), slots_);
        }
        void* cell = locator_.cell<false>(slots_[first.index].location, type.index, type.size);
        count == 1 ? move_construct(type, cell, values) : void(std::memcpy(cell, values, count * type.size));
    }
}

void Entities::remove_now(std::span<const Entity> entities, const TypeInfo& type) {
    while (!entities.empty()) {
        const std::uint32_t location = locator_.location_of(entities.front());
        Table* from = locator_.column_at(location, type.index) ? locator_.block_at(location).table : nullptr;
        entities = entities.subspan(from ? from->move_rows(entities, &from->toggled(type), slots_) : 1);
    }
}

void Entities::move_now(std::span<const Entity> entities, WorldData& to) {
    while (!entities.empty()) {
        Table* from = locator_.block_at(locator_.location_of(entities.front())).table;
        const bool leaves = from && &from->world_data() != &to;
        const std::size_t count = leaves ? from->move_rows(entities, &to.table_for(from->types()), slots_) : 1;
        if (leaves) moved.insert(moved.end(), entities.data(), entities.data() + count);
        entities = entities.subspan(count);
    }
}

void Entities::begin_tick() {
    keep_dead_rows_ = true;
    locator_.flags = Locator::tick_flags;
}

void Entities::end_tick() {
    keep_dead_rows_ = false;
    locator_.flags = Locator::external_flags;
    reclaim_dead_rows();
}

void Entities::reclaim_dead_rows() {
    for (std::span<const Entity> left = dead_; !left.empty();) {
        const auto [table, row] = place_of(left.front().index);
        assert(table->absent(row));
        left = left.subspan(table->move_rows(left, nullptr, slots_));
    }
    for (const Entity dead : dead_) free_.push_back(dead.index);
    dead_.clear();
    flushed_dead_ = 0;
}

void Entities::release_all(const WorldData& world_data) {
    reclaim_dead_rows();
    for (const auto& table : world_data.tables()) {
        for (std::size_t row = 0; row < table->size(); ++row) {
            const std::uint32_t index = table->entity(row).index;
            next_generation(index);
            slots_[index].location = Locator::nowhere;
            free_.push_back(index);
        }
    }
}

void Entities::note_capture() {
    std::ranges::fill(changed_pages_, DirtyFlag::clean);
    first_free_changed_ = free_.size();
}

void Entities::resize(std::size_t slots, std::size_t free) {
    slots_.resize(slots);
    changed_pages_.resize((slots + page_slots - 1) / page_slots);
    free_.reserve(slots_.capacity()); // so that destroying entities allocates nothing
    free_.resize(free);
    locator_.slots = slots_.data();
    locator_.slot_count = slots;
}

void Entities::set_generations(std::size_t first, std::span<const std::uint32_t> generations) {
    for (const std::uint32_t generation : generations) {
        Slot& slot = slots_[first++];
        slot.generation = generation;
        if (generation % 2 == 0) slot.location = Locator::nowhere;
    }
}

void Entities::set_free(std::size_t first, std::span<const std::uint32_t> slots) {
    std::ranges::copy(slots, free_.data() + first);
}

} // namespace reprise::detail
