#pragma once

// What the ROM leaves in memory for check.cpp to read. It is all 32-bit words, so both machines lay it out alike.

#include "rules.hpp"

namespace gba {

using Word = std::uint32_t;

/// One delivered event.
struct Entry {
    enum Type : Word { requested, began, blocked, ended, fall_requested, fall_ended, gem_taken, gem_grew, type_count };

    Word id, cause, tick, to, from;
    Type type;
    Word fields[3];

    bool operator==(const Entry&) const = default;
};

/// What measure.cpp finds.
struct Costs {
    Word queue_bytes, buffer_bytes, subscription_bytes;
    Word events, our_cycles, heap_cycles, our_checksum, heap_checksum;
};

struct Report {
    static constexpr Word address = 0x02000000;
    static constexpr Word most_entries = 512;

    Word ticks;
    Costs costs;
    Word entry_count;
    Entry entries[most_entries];
};

/// Records in `report` the first events that `events` delivers.
inline void keep_journal(EventQueue& events, Report& report) {
    const auto note = [&events, &report](Entry::Type type, Cell cell, int detail = 0) {
        if (report.entry_count == Report::most_entries) return;
        const reprise::Envelope sent = events.envelope();
        report.entries[report.entry_count++] = {Word(sent.id),
                                                Word(sent.cause),
                                                Word(events.now()),
                                                sent.to.index(),
                                                sent.from.index(),
                                                type,
                                                {Word(cell.x), Word(cell.y), Word(detail)}};
    };
    events.on<MoveRequested>([=](const MoveRequested& e) { note(Entry::requested, {}, int(e.direction)); }).detach();
    events.on<MoveBegan>([=](const MoveBegan& e) { note(Entry::began, e.to, e.stairs); }).detach();
    events.on<MoveBlocked>([=](const MoveBlocked& e) { note(Entry::blocked, e.by); }).detach();
    events.on<MoveEnded>([=](const MoveEnded& e) { note(Entry::ended, e.at); }).detach();
    events.on<FallRequested>([=](const FallRequested&) { note(Entry::fall_requested, {}); }).detach();
    events.on<FallEnded>([=](const FallEnded& e) { note(Entry::fall_ended, e.at); }).detach();
    events.on<GemTaken>([=](const GemTaken& e) { note(Entry::gem_taken, e.at); }).detach();
    events.on<GemGrew>([=](const GemGrew& e) { note(Entry::gem_grew, e.at); }).detach();
}

} // namespace gba
