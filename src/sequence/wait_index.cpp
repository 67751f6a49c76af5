#include "sequence/wait_index.hpp"

#include "core/internal.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

std::size_t chain_of(const TypeInfo& event, bool addressed) {
    return 2 * std::size_t{event.index} + (addressed ? 1 : 0);
}
std::size_t chain_of(Entity entity) { return 2 * (all_types().size() + 1) + entity.index; }

bool is_waiting(const ActiveStep& step) {
    return step.kind == StepKind::until && step.phase == ActiveStep::Phase::waits;
}

} // namespace

WaitIndex& WaitIndex::of(World& world) {
    WaitIndex& index = scratch<WaitIndex>(world);
    const Universe& universe = WorldData::of(world).universe;
    // Between ticks, a restore or a load may have replaced anything.
    if (index.tick_ != universe.ticks_begun || !universe.in_tick()) index.built_ = false;
    index.tick_ = universe.ticks_begun;
    return index;
}

void WaitIndex::link(std::size_t chain, Match match, const TypeInfo* event, Entity to) {
    if (chain >= heads_.size()) heads_.resize(chain + 1, none);
    entries_.push_back({match, event, to, chain, heads_[chain]});
    heads_[chain] = static_cast<std::uint32_t>(entries_.size() - 1);
}

void WaitIndex::add_instance(Entity instance, const Sequence& state) {
    if (!built_ || !state.owner || state.caller || state.owner.index >= Entities::max_count) return;
    link(chain_of(state.owner), {state.started, instance}, nullptr, state.owner);
}

void WaitIndex::add_wait(Entity instance, const Sequence& state, const ActiveStep& active, const SequenceStep& step) {
    if (!built_ || !step.value.type) return;
    const Match match{active.began, instance};
    const TypeInfo& event = *step.value.type;
    const auto hear = [&](Entity to) {
        if (to && to.index < Entities::max_count) link(chain_of(to), match, &event, to);
    };
    if (step.addressee_in) return hear(active.child);
    link(chain_of(event, false), match, &event, {});
    if (step.hears_anyone || !state.owner) return link(chain_of(event, true), match, &event, {});
    hear(state.owner);
    hear(instance);
}

void WaitIndex::refresh(World& world) {
    if (std::exchange(built_, true)) return;
    for (const Entry& entry : entries_) heads_[entry.chain] = none;
    entries_.clear();
    const SequenceLibrary& library = SequenceLibrary::of(world);
    for (int depth = 0; depth <= scene_count(world); ++depth) {
        world_at_depth(world, depth).each([&](Entity instance, const Sequence& state) {
            add_instance(instance, state);
            for (const ActiveStep& step : state.steps) {
                if (is_waiting(step)) add_wait(instance, state, step, library.of(state)[step.index]);
            }
        });
    }
}

void WaitIndex::collect(const World& world, std::size_t chain, const TypeInfo* event, Entity to,
                        std::vector<Match>& found) {
    if (chain >= heads_.size()) return;
    for (std::uint32_t* at = &heads_[chain]; *at != none;) {
        Entry& entry = entries_[*at];
        const auto* state = world.try_get<Sequence>(entry.match.instance);
        const auto is_it = [&](const ActiveStep& step) { return step.began == entry.match.order && is_waiting(step); };
        if (!state || (entry.event && std::ranges::none_of(state->steps, is_it))) {
            *at = entry.next;
            continue;
        }
        if (entry.event == event && entry.to == to) found.push_back(entry.match);
        at = &entry.next;
    }
}

std::span<const WaitIndex::Match> WaitIndex::waiting_for(World& world, const TypeInfo& event, Entity to) {
    refresh(world);
    waiting_.clear();
    collect(world, chain_of(event, static_cast<bool>(to)), &event, {}, waiting_);
    if (to) collect(world, chain_of(to), &event, to, waiting_);
    std::ranges::sort(waiting_, {}, &Match::order);
    return waiting_;
}

std::span<const WaitIndex::Match> WaitIndex::owned_by(World& world, Entity owner) {
    refresh(world);
    owned_.clear();
    collect(world, chain_of(owner), nullptr, owner, owned_);
    std::ranges::sort(owned_, {}, &Match::order);
    return owned_;
}

} // namespace reprise::detail
