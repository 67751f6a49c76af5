#include "inspector/timeline.hpp"

#include "save/vault.hpp"
#include "sim/simulation_state.hpp"

#include <algorithm>
#include <limits>

namespace reprise::inspector {
namespace {

template <class Item>
std::size_t heap_of(const std::vector<Item>& list) {
    return list.capacity() * sizeof(Item);
}

std::size_t heap_of(const detail::Values& values) { return values.type.capacity() + heap_of(values.bytes); }

std::size_t heap_of(const detail::SceneImage& scene) {
    std::size_t bytes = heap_of(scene.scene) + heap_of(scene.state) + heap_of(scene.tables) + heap_of(scene.events);
    for (const detail::Values& state : scene.state) bytes += heap_of(state);
    for (const detail::EventImage& event : scene.events) bytes += heap_of(event.event);
    for (const detail::TableImage& table : scene.tables) {
        bytes += heap_of(table.entities) + heap_of(table.inactive_rows) + heap_of(table.columns);
        for (const detail::Values& column : table.columns) bytes += heap_of(column);
    }
    return bytes;
}

std::size_t memory_of(const detail::StateImage& image) {
    std::size_t bytes = sizeof image + heap_of(image.generations) + heap_of(image.free_slots) + heap_of(image.scenes);
    for (const detail::SceneImage& scene : image.scenes) bytes += heap_of(scene);
    return bytes;
}

/// Visits the game's own checkpoints and slots, which a snapshot keeps alive and shares with others.
template <class F>
void each_kept_world(const Snapshot& snapshot, F visit) {
    const auto& vault = detail::SimulationState::image_of(snapshot).vault.value;
    if (!vault) return;
    for (const auto& [name, list] : vault->checkpoints) {
        for (const detail::Kept& world : list) visit(world->image);
    }
    for (const auto& [name, world] : vault->slots) visit(world->image);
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
    if (detail::hash_of(detail::SimulationState::image_of(earlier->second), scratch) != simulation_.hash()) {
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

std::size_t Timeline::memory() const { return snapshot_bytes_ + heap_of(inputs_) + heap_of(input_starts_); }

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
    snapshot_bytes_ += memory_of(detail::SimulationState::image_of(snapshot));
    each_kept_world(snapshot, [this](const detail::StateImage& world) {
        if (sharers_[&world]++ == 0) snapshot_bytes_ += memory_of(world);
    });
    snapshots_.emplace(simulation_.tick(), std::move(snapshot));
    while (memory() > memory_cap_ && snapshots_.size() > 1) drop(least_missed());
}

/// The one whose loss leaves the smallest gap for its distance from the simulation's tick. So they thin out with age.
Timeline::Snapshots::const_iterator Timeline::least_missed() const {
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
    snapshot_bytes_ -= memory_of(detail::SimulationState::image_of(snapshot->second));
    each_kept_world(snapshot->second, [this](const detail::StateImage& world) {
        if (--sharers_[&world] > 0) return;
        sharers_.erase(&world);
        snapshot_bytes_ -= memory_of(world);
    });
    snapshots_.erase(snapshot);
}

} // namespace reprise::inspector
