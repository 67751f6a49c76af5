#include "world/rule_index.hpp"

#include "core/catalogue.hpp"
#include "core/encoding.hpp"
#include "core/fail.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

ActiveRule activate(const Rule& rule, bool game_wide) {
    constexpr std::size_t size = events::Memory::block_size(sizeof(events::Listener) + sizeof(BoundListener));
    return {&rule, game_wide, {rule.call_listener, nullptr, [](events::Listener&) {}, size}};
}

/// Higher priorities first, and equals in the order in which they come.
void insert_by_priority(std::vector<ActiveRule>& rules, ActiveRule added) {
    const auto lower = [&](const ActiveRule& one) { return one.rule->options.priority < added.rule->options.priority; };
    rules.insert(std::ranges::find_if(rules, lower), added);
}

void add_rules(SceneRules& kind, const RuleSet& set, bool game_wide) {
    // A scene shares the game-wide listeners; the rest of what is game-wide runs once, in its own world.
    const bool listeners_only = game_wide && kind.scene;
    for (const Rule& rule : set.rules) {
        const ActiveRule active = activate(rule, game_wide);
        if (!rule.options.name.empty()) kind.named.push_back(active);
        if (rule.event) {
            kind.listeners.push_back(active);
        } else if (!listeners_only) {
            insert_by_priority(kind.systems.at(static_cast<std::size_t>(rule.options.stage)), active);
        }
    }
    if (listeners_only) return;
    for (const Drawer& drawer : set.drawers) kind.drawers.push_back(&drawer);
    for (const Invariant& invariant : set.invariants) kind.invariants.push_back(&invariant);
    for (const StateRule& state : set.state) {
        // The first set to declare a type decides its first value, so a scene can differ from `everywhere`.
        if (std::ranges::find(kind.state, state.type, &StateRule::type) == kind.state.end())
            kind.state.push_back(&state);
    }
}

} // namespace

RuleIndex::RuleIndex(Rulebook book) : book_(std::move(book)), scenes_hear_(all_types().size() + 1) {
    add_kind(nullptr);
    for (const Rules& scene : book_.scenes_) add_kind(&scene.set_);
}

void RuleIndex::add_kind(const RuleSet* own) {
    SceneRules& kind = kinds_.emplace_back();
    kind.scene = own ? own->scene : nullptr;
    add_rules(kind, own ? *own : book_.set_, !own);
    add_rules(kind, book_.everywhere_.set_, false);
    if (own) add_rules(kind, book_.set_, true);
    for (const ActiveRule& listener : kind.listeners) {
        if (own && !listener.game_wide) scenes_hear_[listener.rule->event->index] = true;
    }
    std::ranges::sort(kind.state, {}, [](const StateRule* state) { return state->type->name; });
}

const SceneRules* RuleIndex::find(const TypeInfo& scene) const {
    const auto found = std::ranges::find(kinds_, &scene, &SceneRules::scene);
    return found != kinds_.end() ? &*found : nullptr;
}

const SceneRules& RuleIndex::of(const TypeInfo& scene) const {
    if (const SceneRules* rules = find(scene)) return *rules;
    fail("{0} is not a scene of this game; give it rules with scene<{0}>()", scene.short_name);
}

AnyValue first_value_of(const StateRule& state) {
    AnyValue value{*state.type};
    std::span<const std::uint8_t> bytes = state.first_value;
    if (!bytes.empty()) decode(*state.type, value.get(), 1, bytes);
    return value;
}

} // namespace reprise::detail
