#include <reprise/world/rules.hpp>

#include "core/internal.hpp"
#include "world/rule_errors.hpp"

#include <algorithm>

namespace reprise {

detail::StateRule detail::make_state_rule(const TypeInfo& type, const void* first_value, bool kept) {
    if (type.index == 0) fail("a game's rules cannot be registered before main starts");
    StateRule state{.type = &type, .kept = kept};
    if (first_value) encode(type, first_value, 1, state.first_value);
    return state;
}

void Rules::add(detail::Rule rule, const RuleOptions& options, SourceLine source) {
    rule.options = options;
    rule.source = source;
    set_.rules.push_back(rule);
}

void Rules::add(detail::Invariant invariant) {
    invariant.find_violation = [find = std::move(invariant.find_violation),
                                name = detail::describe_invariant(invariant)](const World& world) {
        try {
            return find(world);
        } catch (...) {
            detail::rethrow_from(name);
        }
    };
    set_.invariants.push_back(std::move(invariant));
}

Rules& Rules::draw(std::function<void(const World&, Canvas&)> callback, SourceLine source) {
    set_.draw_callbacks.push_back({std::move(callback), source});
    return *this;
}

Rules& Rules::declare(detail::StateRule state) {
    const auto earlier = std::ranges::find(set_.state, state.type, &detail::StateRule::type);
    if (earlier == set_.state.end()) {
        set_.state.push_back(std::move(state));
        return *this;
    }
    // Several files may each declare the state that they use.
    earlier->kept = earlier->kept || state.kept;
    if (!state.first_value.empty()) earlier->first_value = std::move(state.first_value);
    return *this;
}

Rulebook::Rulebook() {
    using namespace actions;
    for (const Action& button : {left, right, up, down, confirm, cancel, pause, click}) action(button);
}

Rules& Rulebook::rules_of(const detail::TypeInfo& scene) {
    for (Rules& rules : scenes_) {
        if (rules.set_.scene == &scene) return rules;
    }
    scenes_.emplace_back().set_.scene = &scene;
    return scenes_.back();
}

Rulebook& Rulebook::action(Action action, ActionKind kind) {
    const std::string_view name = action.name.view();
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    if (name.empty() || name.find_first_not_of(allowed) != std::string_view::npos) {
        fail("the action \"{}\" needs a name made of letters, digits and _", name);
    }
    for (const ActionInfo& known : actions_) {
        if (known.action == action && known.kind == kind) return *this;
        // Scripts ignore letter case.
        if (equal_ignoring_case(known.action.name.view(), name)) {
            fail(R"(the action "{}" clashes with "{}", which was declared before)", name, known.action.name.view());
        }
    }
    actions_.push_back({action, kind});
    return *this;
}

} // namespace reprise
