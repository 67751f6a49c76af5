#pragma once

#include "core/internal.hpp"

#include <reprise/core/function_ref.hpp>
#include <reprise/sim/simulation.hpp>

#include <map>
#include <optional>
#include <unordered_map>

namespace reprise::inspector {

/// The past of a simulation: the input of every tick, and snapshots from which to run those ticks again.
///
/// It takes a snapshot every `interval` ticks. Past its memory cap it drops them, sparing those of the last minute for
/// as long as there are others. The first one and the input are never dropped.
class Timeline {
public:
    static constexpr Tick interval = 60;

    using Snapshots = std::map<Tick, Snapshot>;

    /// Begins at the simulation's tick. `simulation` must have started, and must outlive it.
    Timeline(Simulation& simulation, std::size_t memory_cap);

    Tick first() const { return snapshots_.begin()->first; }
    /// The tick after the newest that was recorded.
    Tick present() const { return present_; }
    bool in_past() const { return simulation_.tick() < present_; }

    /// Notes the input with which the present tick has just run.
    void record(const InputFrame& input);
    /// Restores the last snapshot at or before `target`, unless running on from where the simulation stands is shorter.
    void approach(Tick target);
    /// Restores it whatever state the simulation is in.
    void reload(Tick target);
    /// In the past: has `run` run the simulation's next tick with the input that it had.
    void repeat(FunctionRef<void(const InputFrame&)> run);
    /// Forgets all after the simulation's tick, which becomes the present.
    void cut();

    /// The earliest tick by which a repeat has come to another state than the first time.
    std::optional<Tick> divergence() const { return divergence_; }
    const Snapshots& snapshots() const { return snapshots_; }
    std::size_t memory() const;
    std::size_t memory_cap() const { return memory_cap_; }

private:
    struct InputStart {
        Tick tick = 0;
        std::size_t offset = 0;
    };

    InputFrame input_of(Tick tick) const;
    Snapshots::const_iterator last_before(Tick target) const;
    void keep_snapshot();
    Snapshots::const_iterator least_useful() const;
    void drop(Snapshots::const_iterator snapshot);

    Simulation& simulation_;
    std::size_t memory_cap_;
    Tick present_;
    Snapshots snapshots_;
    std::size_t snapshot_bytes_ = 0;
    /// For each node of the snapshots' trees: how many others, or snapshots, hold it.
    std::unordered_map<const detail::SharedValue*, int> ref_counts_;
    /// Of the ticks that had input, in `inputs_`.
    std::vector<InputStart> input_starts_;
    detail::Bytes inputs_;
    std::optional<Tick> divergence_;
};

} // namespace reprise::inspector
