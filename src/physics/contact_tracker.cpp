#include "physics/contact_tracker.hpp"

#include "world/internal.hpp"

#include <reprise/physics/contact.hpp>
#include <reprise/world/world.hpp>

#include <algorithm>

namespace reprise::physics {
namespace {

/// Returns the event's id, or 0 if its entity cannot hear it.
template <class Event>
EventId send_to_self(World& world, const Event& event, SourceLine source) {
    return world.active(event.self) ? world.send(event, {.to = event.self, .from = event.other}, source).id() : 0;
}

template <class Event>
void send_to_both(World& world, const Event& to_a, const Event& to_b, SourceLine source = SourceLine::here()) {
    const EventId first = send_to_self(world, to_a, source);
    const EventId second = send_to_self(world, to_b, source);
    if (first != 0 && second != 0) detail::pair_events(world, first);
}

void send_ends(World& world, const Pair& pair) {
    const bool sensor = pair.kind == PairKind::sensor;
    send_to_both(world, ContactEnded{pair.a, pair.b, sensor, pair.collider_a, pair.collider_b},
                 ContactEnded{pair.b, pair.a, sensor, pair.collider_b, pair.collider_a});
}

void send_begins(World& world, const ContactReport& seen) {
    const Pair& pair = seen.pair;
    const bool sensor = pair.kind == PairKind::sensor;
    send_to_both(
        world,
        ContactBegan{pair.a, pair.b, seen.point, seen.normal, seen.impulse, sensor, pair.collider_a, pair.collider_b},
        ContactBegan{pair.b, pair.a, seen.point, Vec2{} - seen.normal, seen.impulse, sensor, pair.collider_b,
                     pair.collider_a});
}

bool is_absent(const World& world, const ContactTracker::Entry& entry) {
    return entry.pieces == 0 && !(world.active(entry.pair.a) && world.active(entry.pair.b));
}

} // namespace

bool operator<(const Pair& x, const Pair& y) {
    if (x.a != y.a) return x.a < y.a;
    if (x.b != y.b) return x.b < y.b;
    if (x.collider_a != y.collider_a) return x.collider_a < y.collider_a;
    return x.collider_b != y.collider_b ? x.collider_b < y.collider_b : x.kind < y.kind;
}

bool ContactTracker::contains(const Pair& pair) const {
    return std::binary_search(entries_.begin(), entries_.end(), Entry{pair});
}

bool ContactTracker::count(const Pair& pair, int pieces) {
    const auto found = std::lower_bound(entries_.begin(), entries_.end(), Entry{pair});
    if (found == entries_.end() || found->pair != pair) return false;
    found->pieces += pieces;
    return true;
}

void ContactTracker::add(ContactReport report) {
    report.order = static_cast<std::uint32_t>(reports_.size());
    reports_.push_back(report);
}

void ContactTracker::send_events(World& world) {
    std::size_t kept = 0;
    for (const Entry& entry : entries_) {
        if (entry.pieces == 0) {
            send_ends(world, entry.pair);
        } else {
            entries_[kept++] = {entry.pair, entry.pair.kind == PairKind::solid ? entry.pieces : 0};
        }
    }
    entries_.resize(kept);
    if (reports_.empty()) return;

    std::sort(reports_.begin(), reports_.end(), [](const ContactReport& x, const ContactReport& y) {
        if (x.pair != y.pair) return x.pair < y.pair;
        return x.swept != y.swept ? x.swept : x.order < y.order;
    });
    begun_.clear();
    for (auto next = reports_.begin(); next != reports_.end();) {
        ContactReport sum = *next;
        for (++next; next != reports_.end() && next->pair == sum.pair; ++next) {
            sum.pieces += next->pieces;
            sum.impulse += next->impulse;
        }
        send_begins(world, sum);
        begun_.push_back({sum.pair, sum.pair.kind == PairKind::solid ? sum.pieces : 0});
    }
    reports_.clear();
    merged_.resize(entries_.size() + begun_.size());
    std::merge(entries_.begin(), entries_.end(), begun_.begin(), begun_.end(), merged_.begin());
    entries_.swap(merged_);
}

bool ContactTracker::has_absent(const World& world) const {
    return std::ranges::any_of(entries_, [&](const Entry& entry) { return is_absent(world, entry); });
}

void ContactTracker::end_absent(World& world) {
    std::erase_if(entries_, [&](const Entry& entry) {
        if (!is_absent(world, entry)) return false;
        send_ends(world, entry.pair);
        return true;
    });
}

void ContactTracker::reset(std::span<const Pair> pairs) {
    entries_.clear();
    reports_.clear();
    entries_.reserve(pairs.size());
    for (const Pair& pair : pairs) entries_.push_back({pair});
    if (!std::is_sorted(pairs.begin(), pairs.end())) std::sort(entries_.begin(), entries_.end());
    entries_.erase(std::ranges::unique(entries_, {}, &Entry::pair).begin(), entries_.end());
}

} // namespace reprise::physics
