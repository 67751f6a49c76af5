#pragma once

#include <reprise/events/detail/chunk.hpp>

namespace reprise::detail::events {

/// The clock and the pending records: a hashed timing wheel. A slot chains the tails of the ticks that fall on it, and
/// the wheel grows with their number, so a far event costs what a near one does and nothing is ever moved inwards.
class Wheel {
public:
    explicit Wheel(Memory* memory) : memory_(*memory) {}
    Wheel(const Wheel&) = delete;
    Wheel& operator=(const Wheel&) = delete;

    /// Fixes the sizes of the wheel and its chunks to suit a buffer of `bytes`.
    void fit(std::size_t bytes) {
        std::size_t slots = 1;
        while (slots * 16 * sizeof(Slot) < bytes) slots *= 2;
        resize(slots);
        grow_at_ = SIZE_MAX;
        shares_chunks_ = bytes >= smallest_sharing_buffer;
        if (bytes / 64 < largest_chunk_) largest_chunk_ = Memory::block_size(bytes / 64);
    }

    Tick now() const { return now_; }
    Tick due_after(std::int64_t after) const { return now_ + static_cast<Tick>(after); }
    std::size_t size() const { return size_; }

    /// As `append` for the current tick, or null if that would take more than a few instructions.
    REPRISE_INLINE Record* try_append_now(std::size_t bytes) { return counted(open_->extend(bytes)); }

    /// The same, for another tick.
    REPRISE_INLINE Record* try_append(Tick due, std::size_t bytes) {
        Chunk* tail = slots_[slot_of(due)].first;
        return counted(REPRISE_LIKELY(tail && tail->due == due) ? tail->extend(bytes) : nullptr);
    }

    /// Room for a record behind all others on a tick other than the current one, or null. The caller fills it before
    /// any other call.
    REPRISE_INLINE Record* append(Tick due, std::size_t bytes) {
        if constexpr (small_machine) {
            return REPRISE_UNLIKELY(shares_chunks_) ? append_slowly(bytes, due) : append_alone(bytes, due);
        }
        Record* record = try_append(due, bytes);
        return REPRISE_LIKELY(record) ? record : append_slowly(bytes, due);
    }

    /// As `append` for the current tick.
    REPRISE_INLINE Record* append_now(std::size_t bytes) {
        Record* record = append_slowly(bytes, now_);
        if (record && shares_chunks_) open_ = *find(now_);
        return record;
    }

    /// Whether a record with this id and tick would keep the order if it were appended. If so, it is expected.
    bool expect(EventId id, Tick due) {
        if (Chunk* tail = *find(due); id <= (tail ? tail->last_id() : 0)) return false;
        if (reading_ && cursor_ != reading_->end() &&
            (due < reading_->due || (due == reading_->due && id <= reading_->last_id()))) {
            return false;
        }
        if (due < now_) fall_behind(due);
        return true;
    }

    /// False only if nothing is due; quicker than `front`.
    REPRISE_INLINE bool may_have_due() const {
        return REPRISE_UNLIKELY(reading_) || REPRISE_UNLIKELY(behind_) || slots_[slot_of(now_)].first;
    }

    /// Whether a chunk has left the wheel to be read. Its records come before all others.
    bool is_reading() const { return reading_ != nullptr; }

    /// Takes the first chunk that is due out of the wheel, to be read, or gives null. No other may be being read.
    REPRISE_INLINE Chunk* start_reading() {
        REPRISE_ASSERT(!reading_);
        Chunk** link = REPRISE_UNLIKELY(behind_) ? find_overdue() : find(now_);
        Chunk* chunk = *link;
        if (!chunk) return nullptr;
        if (Chunk* tail = chunk; REPRISE_UNLIKELY(tail->earlier)) {
            splay_first(tail->earlier);
            chunk = tail->earlier;
            tail->earlier = chunk->later;
            if (!small_machine) read_ahead(*tail);
        } else {
            open_ = closed();
            *link = tail->next_in_slot;
            --tail_count_;
        }
        reading_ = chunk;
        return chunk;
    }

    /// Says that the records before this one have been read.
    void read_up_to(Record* next) { cursor_ = next; }

    /// Lets go of the chunk from `start_reading`, which has been read and handled to its end.
    REPRISE_INLINE void finish_reading(Chunk& chunk) {
        REPRISE_ASSERT(reading_ == &chunk && cursor_ == chunk.end());
        reading_ = nullptr;
        memory_.release(&chunk, chunk.size);
    }

    /// Says that a record that has been read was live.
    void count_taken() {
        REPRISE_ASSERT(size_ != 0);
        --size_;
    }

    /// The next live record that is due, or null. While `in_handler`, records already read stay where they are.
    Record* front(bool in_handler) {
        for (;;) {
            if (Record* record = front_of_reading(in_handler)) return record;
            if (!start_reading()) return nullptr;
            cursor_ = reading_->begin();
        }
    }

    /// As `front`, within the chunk being read, which it lets go of at its end.
    Record* front_of_reading(bool in_handler) {
        if (reading_) {
            for (; cursor_ != reading_->end(); cursor_ = cursor_->next()) {
                if (!cursor_->has(Record::cancelled)) return cursor_;
            }
            reading_->later = finished_;
            finished_ = reading_;
            reading_ = nullptr;
        }
        while (Chunk* chunk = in_handler ? nullptr : finished_) {
            finished_ = chunk->later;
            memory_.release(chunk, chunk->size);
        }
        return nullptr;
    }

    /// Moves the clock. What is still due stays first in line.
    void advance() {
        fall_behind(now_++);
        open_ = closed();
    }

    /// Moves the clock when nothing is due.
    REPRISE_INLINE void advance_drained() {
        REPRISE_ASSERT(!behind_ && !*find(now_) && open_ == closed());
        ++now_;
        // Only a wheel that has grown holds more than the cache does.
        if (!small_machine && mask_ >= first_slot_count) prefetch(slots_[slot_of(now_ + 4)].first, 2);
    }

    /// Sets the clock, and keeps the records. None is due before `first_due`.
    void set_clock(Tick now, Tick first_due) {
        REPRISE_ASSERT(!reading_);
        now_ = now;
        behind_ = false;
        open_ = closed();
        if (first_due < now) fall_behind(first_due);
    }

    /// The tick on which the record being handled was due.
    Tick due_of(const Record& taken) const {
        const auto place = reinterpret_cast<std::uintptr_t>(&taken);
        for (const Chunk* chunk = finished_; chunk; chunk = chunk->later) {
            if (place - reinterpret_cast<std::uintptr_t>(chunk) < chunk->size) return chunk->due;
        }
        return reading_->due;
    }

    /// The live record that a ticket names, or null.
    Record* record_of(EventId id, Tick due) {
        if (Record* record = unread(id, due)) return record;
        Chunk* chunk = chunk_for(id, due);
        return chunk ? find_record(chunk->begin(), chunk->end(), id) : nullptr;
    }

    bool cancel(EventId id, Tick due) {
        if (Record* record = unread(id, due)) {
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

    /// Drops a tick's records from an id on, so that others can be put before them. `take(record)` first sees each
    /// live one, in no order.
    template <class Take>
    void cut(Tick due, EventId first, const Take& take) {
        while (Chunk* tail = *find(due)) {
            const std::size_t kept = tail->cut(first, [&](Record& record) {
                take(record);
                drop(record);
            });
            if (kept != tail->cancelled) return;
            remove_chunk(tail->first_id(), due);
        }
    }

    /// Sets aside all of a tick's chunks but those up to the one after `id`'s, so that `cut` has little to take. Gives
    /// their tail, or null if there are none. Nothing but `cut` and appending to that tick may precede `join_tail`.
    Chunk* split_tail(Tick due, EventId id) {
        Chunk** link = find(due);
        Chunk* tail = *link;
        Chunk* last_kept = tail ? split_off_front(tail->earlier, id) : nullptr;
        if (!last_kept) return nullptr;
        last_kept->next_in_slot = tail->next_in_slot;
        *link = last_kept;
        open_ = closed();
        return tail;
    }

    void join_tail(Chunk& tail) {
        Chunk** link = find(tail.due);
        tail.next_in_slot = *link ? (*link)->next_in_slot : nullptr;
        if (Chunk* front = *link) {
            front->later = tail.earlier;
            tail.earlier = front;
        } else {
            ++tail_count_;
        }
        *link = &tail;
        open_ = closed();
    }

    /// Drops the cancelled records that a tick ends with.
    void trim(Tick due) {
        Chunk* tail = *find(due);
        if (!tail || tail->cancelled == 0) return;
        EventId last = 0;
        each_live(tail->begin(), tail->end(), [&](const Record& record) { last = record.id; });
        cut(due, last + 1, [](Record&) {});
    }

    /// Marks a live record as cancelled without destroying its event, which was never made.
    void abandon(Record& record) {
        REPRISE_ASSERT(!record.has(Record::cancelled) && size_ != 0);
        record.shape.flags |= Record::cancelled;
        --size_;
    }

    /// Calls `visit(record, due)` for each live record, in order of delivery.
    template <class Visit>
    void each(const Visit& visit) const {
        if (reading_) each_live(cursor_, reading_->end(), [&](Record& record) { visit(record, reading_->due); });
        for (Chunk* tail = sorted_tails(); tail; tail = tail->later) each_record(tail, visit);
    }

    /// The same, for those that are due, while none is being read. It takes a step for each tick that is overdue.
    template <class Visit>
    void each_due(const Visit& visit) {
        for (Tick due = behind_ ? overdue_ : now_; due <= now_; ++due) {
            if (Chunk* tail = *find(due)) each_record(tail, visit);
        }
    }

    /// Drops every record and sets the clock.
    void reset(Tick now) {
        // Events' destructors may use the queue, so the wheel lets go of everything first.
        Chunk* tails = list_tails();
        for (Chunk* tail = tails; tail; tail = tail->later) slots_[slot_of(tail->due)].first = nullptr;
        tail_count_ = 0;
        now_ = now;
        behind_ = false;
        open_ = closed();
        if (reading_) {
            Record* unread = cursor_;
            cursor_ = reading_->end();
            drop_all(unread, cursor_);
        }
        while (Chunk* tail = tails) {
            tails = tail->later;
            each_chunk(tail, [this](Chunk* chunk) {
                drop_all(chunk->begin(), chunk->end());
                memory_.release(chunk, chunk->size);
            });
        }
    }

    /// Gives back all memory. It is not used again.
    void release() {
        reset(now_);
        front_of_reading(false);
        if (slots_ != &only_slot_) memory_.release(slots_, table_size(mask_ + 1));
    }

private:
    struct Slot {
        Chunk* first = nullptr;
    };

    /// Listing looks only at groups of slots that have been used since they were last found empty.
    static constexpr std::size_t group_size = 16;
    static constexpr std::size_t first_slot_count = 1024;
    static constexpr std::size_t first_chunk_size = 128; ///< Has room for a second small event.
    static constexpr std::size_t smallest_sharing_buffer = 16384;

    /// A chunk that has no room, and so is never written.
    static Chunk* closed() {
        static constexpr Chunk none{};
        return const_cast<Chunk*>(&none);
    }

    /// High bits are folded in so that ticks a power of two apart do not share a slot.
    REPRISE_INLINE std::size_t slot_of(Tick due) const {
        const auto low = static_cast<std::uint32_t>(due);
        return (low ^ (low >> 16)) & mask_;
    }

    REPRISE_INLINE static void prefetch(Chunk* chunk, std::size_t lines) {
        const auto start = reinterpret_cast<std::uintptr_t>(chunk);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): `chunk` may be null, and a test for that would be mispredicted
        for (std::size_t line = 0; line < lines; ++line) REPRISE_PREFETCH(reinterpret_cast<void*>(start + line * 64));
    }

    REPRISE_INLINE Record* counted(Record* record) {
        if (record) ++size_;
        return record;
    }

    /// The link to a tick's tail; the null one at the end of its slot if it has none.
    REPRISE_INLINE Chunk** find(Tick due) {
        Chunk** link = &slots_[slot_of(due)].first;
        while (*link && REPRISE_UNLIKELY(((*link)->due ^ due) != 0)) link = &(*link)->next_in_slot;
        return link;
    }

    /// Whether ticks have many events each, and there is the memory to plan for that.
    bool is_dense() const { return size_ > 4 * tail_count_ && largest_chunk_ == Memory::largest_listed; }

    /// A tick's chunks double in size. The first is small unless the queue is dense.
    std::size_t shared_chunk_size(const Chunk* tail) const {
        if (tail)
            return tail->size < largest_chunk_ / 2 ? Memory::block_size(tail->size * 3u / 2 + 64) : largest_chunk_;
        if (!is_dense()) return first_chunk_size;
        return size_ <= 32 * tail_count_ ? Memory::block_size(1024) : largest_chunk_;
    }

    REPRISE_INLINE Record* append_alone(std::size_t bytes, Tick due) {
        return append_chunk(find(due), due, bytes, Memory::block_size(sizeof(Chunk) + bytes));
    }

    REPRISE_NOINLINE Record* append_slowly(std::size_t bytes, Tick due) {
        if (REPRISE_LIKELY(shares_chunks_)) {
            if (REPRISE_UNLIKELY(tail_count_ >= grow_at_)) resize(mask_ == 0 ? first_slot_count : 2 * (mask_ + 1));
            Chunk** link = find(due);
            if (Record* record = *link ? (*link)->extend(bytes) : nullptr) return counted(record);
            group_used_[slot_of(due) / group_size] = true;
            const std::size_t size = shared_chunk_size(*link);
            Record* record = sizeof(Chunk) + bytes <= size ? append_chunk(link, due, bytes, size) : nullptr;
            if (REPRISE_LIKELY(record)) return record;
        }
        return append_alone(bytes, due);
    }

    /// Gives a tick a new tail of `size` bytes, with one record in it. `link` is from `find`.
    REPRISE_INLINE Record* append_chunk(Chunk** link, Tick due, std::size_t bytes, std::size_t size) {
        void* block = memory_.allocate(size);
        if (REPRISE_UNLIKELY(!block)) return nullptr;

        Chunk* tail = *link;
        const auto used = static_cast<std::uint16_t>(sizeof(Chunk) + bytes);
        auto* chunk = new (block) Chunk{due, tail, tail, nullptr, static_cast<std::uint16_t>(size), used, 0, 0};
        *link = chunk;
        ++size_;
        if (REPRISE_UNLIKELY(tail)) {
            chunk->next_in_slot = tail->next_in_slot;
            tail->later = nullptr;
        } else {
            ++tail_count_;
        }
        return chunk->begin();
    }

    /// Fetches the next chunk, and takes a step towards the next tick's first. All at once, each would wait for memory.
    REPRISE_INLINE void read_ahead(Chunk& tail) {
        prefetch(tail.earlier ? tail.earlier : &tail, 8);
        Chunk* coming = slots_[slot_of(now_ + 1)].first;
        if (!coming || !coming->earlier || !coming->earlier->earlier) return;
        rotate_right(coming->earlier);
        prefetch(coming->earlier->earlier, 1);
    }

    void fall_behind(Tick due) {
        if (!behind_ || due < overdue_) overdue_ = due;
        behind_ = true;
    }

    /// As `find`, for the first tick up to now that has a tail.
    REPRISE_NOINLINE Chunk** find_overdue() {
        while (overdue_ != now_ && !*find(overdue_)) overdue_ = now_ - overdue_ > mask_ ? earliest_due() : overdue_ + 1;
        behind_ = overdue_ != now_;
        return find(overdue_);
    }

    /// The first tick that has a record, or now if that is sooner.
    REPRISE_NOINLINE Tick earliest_due() const {
        Tick earliest = now_;
        for (Chunk* tail = list_tails(); tail; tail = tail->later) {
            if (tail->due < earliest) earliest = tail->due;
        }
        return earliest;
    }

    Record* unread(EventId id, Tick due) const {
        return reading_ && reading_->due == due ? find_record(cursor_, reading_->end(), id) : nullptr;
    }

    /// The only chunk in the wheel that could hold this record. It is left as a tail or as the root below one.
    Chunk* chunk_for(EventId id, Tick due) {
        Chunk* tail = *find(due);
        if (!tail || !tail->earlier || id >= tail->first_id()) return tail;
        splay(tail->earlier, id);
        return tail->earlier;
    }

    void remove_chunk(EventId id, Tick due) {
        Chunk* chunk = chunk_for(id, due);
        Chunk** link = find(due);
        open_ = closed();
        if (chunk != *link) {
            remove_root((*link)->earlier);
        } else if (chunk->earlier) {
            splay_last(chunk->earlier);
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
        each_live(first, end, [this](Record& record) { drop(record); });
    }

    /// Every tail, linked by `later`.
    Chunk* list_tails() const {
        Chunk* tails = nullptr;
        for (std::size_t group = 0; group <= mask_ / group_size; ++group) {
            if (shares_chunks_ && !group_used_[group]) continue;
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
    REPRISE_NOINLINE void resize(std::size_t slots) {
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
    Slot* slots_ = &only_slot_;
    std::size_t mask_ = 0;
    bool behind_ = false;       ///< Whether a tail may be due before now.
    bool shares_chunks_ = true; ///< In a small buffer, a chunk has room for one record only.
    bool only_group_used_ = false;
    std::size_t size_ = 0;
    Chunk* open_ = closed();   ///< The current tick's tail, if that is known.
    Chunk* reading_ = nullptr; ///< Has left the wheel; its records from `cursor_` on come before all others.
    Record* cursor_ = nullptr;
    Chunk* finished_ = nullptr; ///< Read to the end, but may hold the event being handled. Linked by `later`.
    Memory& memory_;
    std::size_t tail_count_ = 0;
    bool* group_used_ = &only_group_used_;
    std::size_t grow_at_ = 0;
    std::size_t largest_chunk_ = Memory::largest_listed;
    Tick overdue_ = 0; ///< While `behind_`, no tail is due before this.
    Slot only_slot_;   ///< Serves until the first event, so that an unused queue has no memory.
};

} // namespace reprise::detail::events
