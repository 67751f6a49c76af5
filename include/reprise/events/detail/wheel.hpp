#pragma once

#include <reprise/events/detail/chunk.hpp>

namespace reprise::detail::events {

/// The clock and the pending records: a hashed timing wheel. A slot chains the tails of the ticks that fall on it, and
/// the wheel grows with their number, so a far event costs what a near one does and nothing is ever moved inwards.
class Wheel {
public:
    explicit Wheel(Memory& memory) : memory_(memory) {}
    Wheel(const Wheel&) = delete;
    Wheel& operator=(const Wheel&) = delete;

    /// Fixes the sizes of the wheel and its chunks to suit a buffer of `bytes`.
    void fit(std::size_t bytes) {
        std::size_t slots = 1;
        while (slots * 32 * sizeof(Slot) < bytes) slots *= 2;
        resize(slots);
        grow_at_ = SIZE_MAX;
        if (bytes / 32 < largest_chunk_) largest_chunk_ = Memory::block_size(bytes / 32);
    }

    Tick now() const { return now_; }
    std::size_t size() const { return size_; }

    /// As `append` for the current tick, or null if that would take more than a few instructions.
    REPRISE_EVENTS_INLINE Record* try_append_now(std::size_t bytes) { return counted(open_->extend(bytes)); }

    /// As `append`, or null if that would take more than a few instructions.
    REPRISE_EVENTS_INLINE Record* try_append(Tick due, std::size_t bytes) {
        Chunk* tail = slots_[slot_of(due)].first;
        Record* record = counted(REPRISE_EVENTS_USUALLY(tail && tail->due == due) ? tail->extend(bytes) : nullptr);
        // Hundreds of ticks are written side by side, too many for the processor to follow.
        if (record) __builtin_prefetch(record->at(128), 1);
        return record;
    }

    /// As `append`, or null unless the record is the first in its slot and takes a chunk of its own size.
    REPRISE_EVENTS_INLINE Record* try_append_first(Tick due, std::size_t bytes) {
        Chunk*& first = slots_[slot_of(due)].first;
        if (REPRISE_EVENTS_RARELY(first || tail_count_ >= grow_at_ || is_dense())) return nullptr;
        const std::size_t size = Memory::block_size(sizeof(Chunk) + bytes);
        void* block = memory_.reuse(size);
        if (!block) return nullptr;
        return counted(place_chunk(first, block, size, due).extend(bytes));
    }

    /// Room for a record behind all others due on that tick, or null. The caller fills it before any other call.
    REPRISE_EVENTS_INLINE Record* append(Tick due, std::size_t bytes) {
        Chunk** link = find(due);
        if (!*link || (*link)->used + bytes > (*link)->size) {
            link = add_chunk(link, bytes, due);
            if (!link) return nullptr;
        }
        if (due == now_) open_ = *link;
        return counted((*link)->extend(bytes));
    }

    /// Whether a record with this id and tick would keep the order if it were appended. If so, it is expected.
    bool expect(EventId id, Tick due) {
        if (Chunk* tail = *find(due); id <= (tail ? tail->last_id() : 0)) return false;
        if (cursor_ != end_ && (due < reading_->due || (due == reading_->due && id <= reading_->last_id()))) {
            return false;
        }
        if (due < served_) served_ = due;
        return true;
    }

    /// False only if nothing is due; quicker than `front`.
    REPRISE_EVENTS_INLINE bool may_have_due() const {
        return REPRISE_EVENTS_RARELY(reading_ || served_ != now_) || slots_[slot_of(now_)].first;
    }

    /// The next record that is due, which may be a cancelled one, or null. Not for use in a handler.
    REPRISE_EVENTS_INLINE Record* take() {
        if (REPRISE_EVENTS_RARELY(cursor_ == end_) && !read_next_chunk(false)) return nullptr;
        Record* record = cursor_;
        cursor_ = record->next();
        __builtin_prefetch(record->at(512));
        return record;
    }

    /// The `chain` of the next record to take, if that is at hand and has one.
    REPRISE_EVENTS_INLINE Call next_chain() const {
        return REPRISE_EVENTS_USUALLY(cursor_ != end_) ? cursor_->channel->chain : nullptr;
    }

    /// Says that a record from `take` was live.
    void count_taken() { --size_; }

    /// The next live record that is due, or null. While `in_handler`, records already taken stay where they are.
    Record* front(bool in_handler) {
        for (;; cursor_ = cursor_->next()) {
            if (cursor_ == end_ && !read_next_chunk(in_handler)) return nullptr;
            if (!cursor_->has(Record::cancelled)) [[likely]]
                return cursor_;
        }
    }

    /// Moves the clock. What is still due stays first in line.
    void advance() {
        ++now_;
        open_ = &closed_;
    }

    /// Moves the clock when nothing is due.
    REPRISE_EVENTS_INLINE void advance_drained() {
        served_ = ++now_;
        // Only a wheel that has grown holds more than the cache does.
        if (mask_ >= first_slot_count) prefetch(slots_[slot_of(now_ + 4)].first, 2);
    }

    /// The tick on which the record being handled was due.
    Tick due_of(const Record& taken) const {
        const auto place = reinterpret_cast<std::uintptr_t>(&taken);
        for (const Chunk* chunk = spent_; chunk; chunk = chunk->later) {
            if (place - reinterpret_cast<std::uintptr_t>(chunk) < chunk->size) return chunk->due;
        }
        return reading_->due;
    }

    bool cancel(EventId id, Tick due) {
        if (Record* record = reading_ && reading_->due == due ? find_record(cursor_, end_, id) : nullptr) {
            drop(*record);
            return true;
        }
        Chunk* chunk = chunk_for(id, due);
        Record* record = chunk ? find_record(chunk->begin(), chunk->end(), id) : nullptr;
        if (!record) return false;
        drop(*record);
        chunk->cancelled = static_cast<std::uint16_t>(chunk->cancelled + record->size());
        if (sizeof(Chunk) + chunk->cancelled == chunk->used) remove_chunk(id, due);
        return true;
    }

    /// Marks a live record as cancelled without destroying its event, which was never made.
    void abandon(Record& record) {
        record.shape.flags |= Record::cancelled;
        --size_;
    }

    /// Calls `visit(record, due)` for each live record, in order of delivery.
    template <class Visit>
    void each(const Visit& visit) const {
        const auto visit_live = [&](Record* first, Record* end, Tick due) {
            for (Record* record = first; record != end; record = record->next()) {
                if (!record->has(Record::cancelled)) visit(*record, due);
            }
        };
        if (reading_) visit_live(cursor_, end_, reading_->due);
        for (Chunk* tail = sorted_tails(); tail; tail = tail->later) {
            each_chunk(tail, [&](Chunk* chunk) { visit_live(chunk->begin(), chunk->end(), chunk->due); });
        }
    }

    /// Drops every record and sets the clock.
    void reset(Tick now) {
        // Events' destructors may use the queue, so the wheel lets go of everything first.
        Chunk* tails = list_tails();
        for (Chunk* tail = tails; tail; tail = tail->later) slots_[slot_of(tail->due)].first = nullptr;
        tail_count_ = 0;
        now_ = served_ = now;
        open_ = &closed_;
        drop_all(cursor_, end_);
        cursor_ = end_;
        while (Chunk* tail = tails) {
            tails = tail->later;
            each_chunk(tail, [this](Chunk* chunk) {
                drop_all(chunk->begin(), chunk->end());
                memory_.release(chunk, chunk->size);
            });
        }
    }

private:
    struct Slot {
        Chunk* first = nullptr;
    };

    /// Listing looks only at groups of slots that have been used since they were last found empty.
    static constexpr std::size_t group_size = 16;
    static constexpr std::size_t first_slot_count = 1024;

    /// High bits are folded in so that ticks a power of two apart do not share a slot.
    REPRISE_EVENTS_INLINE std::size_t slot_of(Tick due) const {
        const auto low = static_cast<std::uint32_t>(due);
        return (low ^ (low >> 16)) & mask_;
    }

    REPRISE_EVENTS_INLINE static void prefetch(Chunk* chunk, std::size_t lines) {
        const auto start = reinterpret_cast<std::uintptr_t>(chunk);
        for (std::size_t line = 0; line < lines; ++line) __builtin_prefetch(reinterpret_cast<void*>(start + line * 64));
    }

    REPRISE_EVENTS_INLINE Record* counted(Record* record) {
        if (record) ++size_;
        return record;
    }

    /// The link to a tick's tail; the null one at the end of its slot if it has none.
    REPRISE_EVENTS_INLINE Chunk** find(Tick due) {
        Chunk** link = &slots_[slot_of(due)].first;
        while (*link && (*link)->due != due) [[unlikely]]
            link = &(*link)->next_in_slot;
        return link;
    }

    /// Whether ticks have many events each, and there is the memory to plan for that.
    bool is_dense() const { return size_ > 4 * tail_count_ && largest_chunk_ == Memory::largest_listed; }

    /// A tick's chunks double in size. The first is as small as can be unless the queue is dense.
    std::size_t roomy_size(const Chunk* tail) const {
        if (tail)
            return tail->size < largest_chunk_ / 2 ? Memory::block_size(tail->size * 3u / 2 + 64) : largest_chunk_;
        if (!is_dense()) return 0;
        return size_ <= 32 * tail_count_ ? Memory::block_size(1024) : largest_chunk_;
    }

    /// Returns the link to the new tail, or null.
    REPRISE_EVENTS_INLINE Chunk** add_chunk(Chunk** link, std::size_t record_bytes, Tick due) {
        if (tail_count_ >= grow_at_) [[unlikely]] {
            resize(mask_ == 0 ? first_slot_count : 2 * (mask_ + 1));
            link = find(due);
        }
        Chunk* tail = *link;
        const std::size_t least = Memory::block_size(sizeof(Chunk) + record_bytes);
        std::size_t size = roomy_size(tail);
        void* block = size > least ? memory_.allocate(size) : nullptr;
        if (!block) {
            size = least;
            block = memory_.allocate(size);
            if (!block) return nullptr;
        }
        place_chunk(*link, block, size, due);
        return link;
    }

    /// Makes a block the new tail at `link`.
    REPRISE_EVENTS_INLINE Chunk& place_chunk(Chunk*& link, void* block, std::size_t size, Tick due) {
        Chunk* tail = link;
        if (tail) {
            tail->later = nullptr;
        } else {
            ++tail_count_;
            group_used_[slot_of(due) / group_size] = true;
        }
        Chunk* next = tail ? tail->next_in_slot : nullptr;
        link = new (block)
            Chunk{due, next, tail, nullptr, static_cast<std::uint16_t>(size), sizeof(Chunk), sizeof(Chunk), 0};
        return *link;
    }

    REPRISE_EVENTS_INLINE bool read_next_chunk(bool in_handler) {
        if (reading_) finish_reading(in_handler);
        Chunk** link = find(served_);
        while (!*link) {
            if (REPRISE_EVENTS_USUALLY(served_ == now_)) return false;
            served_ = now_ - served_ > mask_ ? earliest_due() : served_ + 1;
            link = find(served_);
        }
        Chunk* tail = *link;
        if (tail->earlier) {
            raise_first(tail->earlier);
            reading_ = tail->earlier;
            tail->earlier = reading_->later;
            prefetch(tail->earlier ? tail->earlier : tail, 8);
        } else {
            reading_ = tail;
            open_ = &closed_;
            *link = tail->next_in_slot;
            --tail_count_;
        }
        cursor_ = reading_->begin();
        end_ = reading_->end();
        return true;
    }

    REPRISE_EVENTS_INLINE void finish_reading(bool in_handler) {
        Chunk* read = reading_;
        reading_ = nullptr;
        if (in_handler) {
            read->later = spent_;
            spent_ = read;
            return;
        }
        memory_.release(read, read->size);
        if (spent_) [[unlikely]]
            release_spent();
    }

    [[gnu::noinline]] void release_spent() {
        while (Chunk* chunk = spent_) {
            spent_ = chunk->later;
            memory_.release(chunk, chunk->size);
        }
    }

    /// The first tick that has a record, or now if that is sooner.
    [[gnu::noinline]] Tick earliest_due() const {
        Tick earliest = now_;
        for (Chunk* tail = list_tails(); tail; tail = tail->later) {
            if (tail->due < earliest) earliest = tail->due;
        }
        return earliest;
    }

    /// The only chunk in the wheel that could hold this record. It is left as a tail or as the root below one.
    Chunk* chunk_for(EventId id, Tick due) {
        Chunk* tail = *find(due);
        if (!tail || !tail->earlier || id >= tail->first_id()) return tail;
        raise(tail->earlier, id);
        return tail->earlier;
    }

    void remove_chunk(EventId id, Tick due) {
        Chunk* chunk = chunk_for(id, due);
        Chunk** link = find(due);
        open_ = &closed_;
        if (chunk != *link) {
            remove_root((*link)->earlier);
        } else if (chunk->earlier) {
            raise_last(chunk->earlier);
            chunk->earlier->next_in_slot = chunk->next_in_slot;
            *link = chunk->earlier;
        } else {
            *link = chunk->next_in_slot;
            --tail_count_;
        }
        memory_.release(chunk, chunk->size);
    }

    void drop(Record& record) {
        abandon(record);
        record.destroy_event();
    }

    void drop_all(Record* first, Record* end) {
        for (Record* record = first; record != end; record = record->next()) {
            if (!record->has(Record::cancelled)) drop(*record);
        }
    }

    /// Every tail, linked by `later`.
    Chunk* list_tails() const {
        Chunk* tails = nullptr;
        for (std::size_t group = 0; group <= mask_ / group_size; ++group) {
            if (!group_used_[group]) continue;
            const Chunk* before = tails;
            for (std::size_t slot = group * group_size; slot < (group + 1) * group_size && slot <= mask_; ++slot) {
                for (Chunk* tail = slots_[slot].first; tail; tail = tail->next_in_slot) {
                    tail->later = tails;
                    tails = tail;
                }
            }
            group_used_[group] = tails != before;
        }
        return tails;
    }

    Chunk* sorted_tails() const {
        if (tail_count_ == 0) return nullptr;
        Chunk* tails = list_tails();
        return take_sorted<&Chunk::later>(tails, tail_count_, [](Chunk* a, Chunk* b) { return a->due < b->due; });
    }

    static constexpr std::size_t table_size(std::size_t slots) {
        return Memory::block_size(slots * sizeof(Slot) + slots / group_size + 1);
    }

    /// With no room for more slots, the wheel carries on with longer chains.
    [[gnu::noinline]] void resize(std::size_t slots) {
        grow_at_ = slots / 2;
        auto* table = static_cast<Slot*>(memory_.allocate(table_size(slots)));
        if (!table) return;
        Chunk* tails = list_tails();
        if (slots_ != &only_slot_) memory_.release(slots_, table_size(mask_ + 1));
        slots_ = table;
        group_used_ = reinterpret_cast<bool*>(table + slots);
        mask_ = slots - 1;
        for (std::size_t slot = 0; slot < slots; ++slot) new (slots_ + slot) Slot;
        for (std::size_t group = 0; group <= mask_ / group_size; ++group) new (group_used_ + group) bool(true);
        for (Chunk* tail = tails; tail; tail = tail->later) {
            Slot& slot = slots_[slot_of(tail->due)];
            tail->next_in_slot = slot.first;
            slot.first = tail;
        }
    }

    Tick now_ = 0;
    Tick served_ = 0; ///< No tail is due before this.
    Slot* slots_ = &only_slot_;
    std::size_t mask_ = 0;
    std::size_t size_ = 0;
    Chunk* open_ = &closed_;   ///< The current tick's tail, if that is known.
    Chunk* reading_ = nullptr; ///< Has left the wheel; its records from `cursor_` to `end_` come before all others.
    Record* cursor_ = nullptr;
    Record* end_ = nullptr;
    Chunk* spent_ = nullptr; ///< Read to the end, but may hold the event being handled. Linked by `later`.
    Memory& memory_;
    bool* group_used_ = &only_group_used_;
    std::size_t tail_count_ = 0;
    std::size_t grow_at_ = 0;
    std::size_t largest_chunk_ = Memory::largest_listed;
    Slot only_slot_; ///< Serves until the first event, so that an unused queue has no memory.
    bool only_group_used_ = false;
    Chunk closed_{}; ///< Has no room.
};

} // namespace reprise::detail::events
