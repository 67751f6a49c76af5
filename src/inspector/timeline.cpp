#include "inspector/timeline.hpp"

#include "sim/internal.hpp"

#include <algorithm>
#include <limits>

namespace reprise::inspector {
namespace {

using RefCounts = std::unordered_map<const detail::SharedValue*, int>;

/// Counts a snapshot as one more, or one less, of those that share each of its nodes. Returns about how many bytes
/// are in the nodes that no other has.
std::size_t count_references(const Snapshot& snapshot, int change, RefCounts& ref_counts) {
    constexpr std::size_t node_overhead = 192, root_overhead = 2048;
    std::size_t size = root_overhead;
    const detail::StateTree& tree = detail::tree_of(snapshot);
    detail::each_shared(detail::type_of<detail::StateTree>(), &tree, [&](const detail::SharedPart& part, auto bytes) {
        const int count = ref_counts[&part.node()] += change;
        if (count == 0) ref_counts.erase(&part.node());
        if (count != (change > 0 ? 1 : 0)) return false;
        size += node_overhead + bytes().size();
        return true;
    });
    return size;
}

} // namespace

Timeline::Timeline(Simulation& simulation, std::size_t memory_cap)
    : simulation_(simulation), memory_cap_(memory_cap), present_(simulation.tick()) {
    keep_snapshot();
}

void Timeline::record(const InputFrame& input) {
    if (!input.empty()) {
        input_starts_.push_back({present_, inputs_.size()});
        detail::encode(detail::type_of<InputFrame>(), &input, 1, inputs_);
    }
    if (++present_ % interval == 0) keep_snapshot();
}

void Timeline::approach(Tick target) {
    const Tick now = simulation_.tick();
    if (now <= target && now >= last_before(target)->first) return;
    // The way back is then one load, and a repeat can be checked right up to the present.
    if (now == present_) keep_snapshot();
    reload(target);
}

void Timeline::reload(Tick target) { simulation_.restore(last_before(target)->second); }

void Timeline::repeat(FunctionRef<void(const InputFrame&)> run) {
    run(input_of(simulation_.tick()));
    const Tick now = simulation_.tick();
    const auto earlier = snapshots_.find(now);
    if (earlier == snapshots_.end()) {
        if (now % interval == 0 && !divergence_) keep_snapshot();
        return;
    }
    detail::Bytes scratch;
    if (detail::hash_of(detail::tree_of(earlier->second), scratch) != simulation_.hash()) {
        divergence_ = std::min(now, divergence_.value_or(now));
    }
}

void Timeline::cut() {
    present_ = simulation_.tick();
    while (snapshots_.rbegin()->first > present_) drop(std::prev(snapshots_.end()));
    const auto later = std::ranges::lower_bound(input_starts_, present_, {}, &InputStart::tick);
    if (later != input_starts_.end()) inputs_.resize(later->offset);
    input_starts_.erase(later, input_starts_.end());
    if (divergence_ > present_) divergence_.reset();
}

std::size_t Timeline::memory() const {
    return snapshot_bytes_ + inputs_.capacity() + input_starts_.capacity() * sizeof(InputStart);
}

InputFrame Timeline::input_of(Tick tick) const {
    InputFrame input;
    const auto start = std::ranges::lower_bound(input_starts_, tick, {}, &InputStart::tick);
    if (start != input_starts_.end() && start->tick == tick) {
        std::span<const std::uint8_t> bytes = std::span{inputs_}.subspan(start->offset);
        detail::decode(detail::type_of<InputFrame>(), &input, 1, bytes);
    }
    return input;
}

Timeline::Snapshots::const_iterator Timeline::last_before(Tick target) const {
    return std::prev(snapshots_.upper_bound(std::max(target, first())));
}

void Timeline::keep_snapshot() {
    if (snapshots_.contains(simulation_.tick())) return;
    Snapshot snapshot = simulation_.snapshot();
    snapshot_bytes_ += count_references(snapshot, 1, ref_counts_);
    snapshots_.emplace(simulation_.tick(), std::move(snapshot));
    while (memory() > memory_cap_ && snapshots_.size() > 1) drop(least_useful());
}

/// The one whose loss leaves the smallest gap for its distance from the simulation's tick. So they thin out with age.
Timeline::Snapshots::const_iterator Timeline::least_useful() const {
    const auto minute = static_cast<Tick>(simulation_.options().ticks_per_second) * 60;
    const auto now = static_cast<double>(simulation_.tick());
    auto least = snapshots_.end();
    std::pair least_loss{true, std::numeric_limits<double>::infinity()};
    for (auto one = std::next(snapshots_.begin()); one != snapshots_.end(); ++one) {
        const Tick next = std::next(one) == snapshots_.end() ? present_ : std::next(one)->first;
        const Tick gap = next - std::prev(one)->first;
        const bool serves_last_minute = one->first % interval == 0 && one->first + interval + minute > present_;
        const double distance = std::abs(static_cast<double>(one->first) - now) + interval;
        const std::pair loss{serves_last_minute, static_cast<double>(gap) / distance};
        if (loss < least_loss) std::tie(least, least_loss) = std::pair{one, loss};
    }
    return least;
}

void Timeline::drop(Snapshots::const_iterator snapshot) {
    snapshot_bytes_ -= count_references(snapshot->second, -1, ref_counts_);
    snapshots_.erase(snapshot);
}

} // namespace reprise::inspector
