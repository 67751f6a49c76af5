#pragma once

#include <reprise/events/detail/record.hpp>

namespace reprise::detail::events {

/// A block of records that are due on one tick, in order of id. It holds at least one, and they never move.
///
/// A tick's newest chunk, its tail, stands in the wheel. The others hang from the tail's `earlier` as a splay tree, so
/// that adding one and taking the first cost a constant on average, and finding an id to cancel costs a logarithm.
struct Chunk {
    Tick due;
    Chunk* next_in_slot;
    Chunk* earlier;
    Chunk* later; ///< A tail has nothing later, and lends this link to lists of tails.
    std::uint16_t size;
    std::uint16_t used;      ///< In bytes from the chunk's start.
    std::uint16_t scanned;   ///< Where `last_id` left off, in bytes from `begin`.
    std::uint16_t cancelled; ///< In bytes.

    Record* at(std::size_t offset) { return reinterpret_cast<Record*>(reinterpret_cast<std::byte*>(this) + offset); }
    Record* begin() { return at(sizeof(Chunk)); }
    Record* end() { return at(used); }

    EventId first_id() { return begin()->id; }
    EventId last_id() {
        Record* record = at(sizeof(Chunk) + scanned);
        for (; record->next() != end(); record = record->next()) scanned = std::uint16_t(scanned + record->size());
        return record->id;
    }

    /// Ends the chunk before the first record with at least this id, and has `drop` see each live one from there on.
    /// Returns how many bytes of records are left.
    template <class Drop>
    std::size_t cut(EventId first, const Drop& drop) {
        std::size_t kept = 0;
        for (Record* record = begin(); record != end(); record = record->next()) {
            if (record->id < first) {
                kept += record->size();
            } else if (record->has(Record::cancelled)) {
                cancelled = static_cast<std::uint16_t>(cancelled - record->size());
            } else {
                drop(*record);
            }
        }
        used = static_cast<std::uint16_t>(sizeof(Chunk) + kept);
        scanned = 0;
        return kept;
    }

    /// Room for one more record, or null.
    REPRISE_INLINE Record* extend(std::size_t bytes) {
        const std::size_t offset = used;
        if (offset + bytes > size) [[unlikely]]
            return nullptr;
        used = static_cast<std::uint16_t>(offset + bytes);
        return at(offset);
    }
};

/// Makes a tree's root of its `earlier`.
inline void rotate_right(Chunk*& root) {
    Chunk* child = root->earlier;
    root->earlier = child->later;
    child->later = root;
    root = child;
}

/// Turns a tree until its root is its first chunk.
inline void splay_first(Chunk*& root) {
    while (root->earlier) rotate_right(root);
}

/// Turns a tree until its root is the chunk whose ids span `id`, or else a neighbour of that id.
inline void splay(Chunk*& root, EventId id) {
    Chunk* before = nullptr;
    Chunk* after = nullptr;
    Chunk** before_end = &before;
    Chunk** after_start = &after;
    Chunk* top = root;
    for (;;) {
        if (id < top->first_id() && top->earlier) {
            if (Chunk* child = top->earlier; id < child->first_id() && child->earlier) {
                top->earlier = child->later;
                child->later = top;
                top = child;
            }
            *after_start = top;
            after_start = &top->earlier;
            top = top->earlier;
        } else if (id > top->last_id() && top->later) {
            if (Chunk* child = top->later; id > child->last_id() && child->later) {
                top->later = child->earlier;
                child->earlier = top;
                top = child;
            }
            *before_end = top;
            before_end = &top->later;
            top = top->later;
        } else {
            break;
        }
    }
    *before_end = top->earlier;
    *after_start = top->later;
    top->earlier = before;
    top->later = after;
    root = top;
}

/// Turns a tree until its root is its last chunk.
inline void splay_last(Chunk*& root) { splay(root, UINT64_MAX); }

/// Takes the root out of a tree.
inline void remove_root(Chunk*& root) {
    Chunk* later = root->later;
    root = root->earlier;
    if (root) {
        splay_last(root);
        root->later = later;
    } else {
        root = later;
    }
}

/// Takes from a tree its chunks up to the one after `id`'s, and gives the last of them with the others as its
/// `earlier`. Null if the tree has no such chunk. With the neighbour rebuilt too, no two chunks in a row are nearly
/// empty.
inline Chunk* split_off_front(Chunk*& root, EventId id) {
    if (!root) return nullptr;
    splay(root, id);
    if (!root->later) return nullptr;
    splay_first(root->later);
    Chunk* last = root->later;
    last->earlier = root;
    root = last->later;
    last->earlier->later = last->later = nullptr;
    return last;
}

/// The id of the first record of a tail's tick.
inline EventId first_id_of(Chunk& tail) {
    if (tail.earlier) splay(tail.earlier, 0);
    return (tail.earlier ? *tail.earlier : tail).first_id();
}

/// Calls `visit` with each chunk of a tail's tick, in order. `visit` may release the chunk.
template <class Visit>
void each_chunk(Chunk* tail, const Visit& visit) {
    for (Chunk** link = &tail->earlier; *link; link = &(*link)->later) splay_first(*link);
    for (Chunk* chunk = tail->earlier; chunk;) {
        Chunk* later = chunk->later;
        visit(chunk);
        chunk = later;
    }
    visit(tail);
}

template <class Visit>
void each_live(Record* first, Record* end, const Visit& visit) {
    for (Record* record = first; record != end; record = record->next()) {
        if (!record->has(Record::cancelled)) visit(*record);
    }
}

/// Calls `visit(record, due)` for each live record of a tail's tick, in order.
template <class Visit>
void each_record(Chunk* tail, const Visit& visit) {
    each_chunk(tail, [&](Chunk* chunk) {
        each_live(chunk->begin(), chunk->end(), [&](Record& record) { visit(record, chunk->due); });
    });
}

/// The live record of this id from `first` up to `end`, or null.
inline Record* find_record(Record* first, Record* end, EventId id) {
    while (first != end && first->id < id) first = first->next();
    return first != end && first->id == id && !first->has(Record::cancelled) ? first : nullptr;
}

} // namespace reprise::detail::events
