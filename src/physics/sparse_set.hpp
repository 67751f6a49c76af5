#pragma once

#include <reprise/world/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace reprise::physics {

/// A dense array of records, found in constant time by the index of their `entity`. Their order is state.
template <class Record>
class SparseSet {
public:
    /// The record of whichever entity has, or last had, this index.
    Record* at_index(std::size_t index) { return holds(index) ? &records_[slots_[index]] : nullptr; }
    const Record* at_index(std::size_t index) const { return holds(index) ? &records_[slots_[index]] : nullptr; }

    const Record* find(Entity entity) const {
        const Record* record = at_index(entity.index);
        return record && record->entity == entity ? record : nullptr;
    }

    Record* find(Entity entity) { return const_cast<Record*>(std::as_const(*this).find(entity)); }

    /// The index must be free.
    Record& add(Record record) {
        const std::size_t index = record.entity.index;
        if (index >= slots_.size()) slots_.resize(index + 1, none);
        slots_[index] = static_cast<std::uint32_t>(records_.size());
        return records_.emplace_back(std::move(record));
    }

    /// Moves the last record into its place.
    void remove(Record& record) {
        const std::size_t index = record.entity.index;
        slots_[records_.back().entity.index] = slots_[index];
        slots_[index] = none;
        if (&record != &records_.back()) record = std::move(records_.back());
        records_.pop_back();
    }

    /// Exchanges a record with the one in `slot`.
    Record& move_to(Record& record, std::size_t slot) {
        Record& other = records_[slot];
        if (&other == &record) return record;
        std::swap(slots_[record.entity.index], slots_[other.entity.index]);
        std::swap(record, other);
        return other;
    }

    void clear() {
        for (const Record& record : records_) slots_[record.entity.index] = none;
        records_.clear();
    }

    std::size_t size() const { return records_.size(); }
    Record& operator[](std::size_t slot) { return records_[slot]; }
    std::uint32_t slot_of(std::size_t index) const { return slots_[index]; }
    auto begin() { return records_.begin(); }
    auto end() { return records_.end(); }
    auto begin() const { return records_.begin(); }
    auto end() const { return records_.end(); }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    bool holds(std::size_t index) const { return index < slots_.size() && slots_[index] != none; }

    std::vector<Record> records_;
    std::vector<std::uint32_t> slots_;
};

} // namespace reprise::physics
