#pragma once

#include <reprise/world/detail/chained.hpp>
#include <reprise/world/detail/rule.hpp>
#include <reprise/world/migrations.hpp>

#include <functional>
#include <list>
#include <memory>
#include <vector>

namespace reprise {

class Canvas;
class Rulebook;
class Steps;
class Ui;

namespace detail {

class RuleIndex;
class SequenceLibrary;

/// State that `Rules::state` declared.
struct StateRule {
    const TypeInfo* type = nullptr;
    std::vector<std::uint8_t> first_value{}; ///< encoded; empty for the default
    bool kept = false;
    void (*add_rules)(Rulebook&) = nullptr; ///< of an engine feature that this state turns on
};

StateRule make_state_rule(const TypeInfo& type, const void* first_value, bool kept);

template <class State>
StateRule state_rule_of(const State* first_value, bool kept) {
    StateRule rule = make_state_rule(type_of<State>(), first_value, kept);
    if constexpr (requires { rule.add_rules = &State::add_engine_rules; }) rule.add_rules = &State::add_engine_rules;
    return rule;
}

using Screen = void (*)(World&, Ui&);

struct DrawCallback {
    std::function<void(const World&, Canvas&)> draw{};
    SourceLine source{};
    bool of_game = false; ///< as in `Rule`
};

/// A component that does nothing on an entity that has none of some others.
struct Requirement {
    const TypeInfo* component = nullptr;
    std::vector<const TypeInfo*> any_of{}; ///< the first is the one to suggest
    std::string_view lacking{};            ///< what to suggest if there is none
};

struct Invariant {
    std::string claim{};
    /// Nothing if the claim holds; else an entity that breaks it, or an empty one if it is about the whole world.
    std::function<std::optional<Entity>(const World&)> find_violation{};
    SourceLine source{};
    Terms terms{};
};

template <class F, class... P>
Invariant make_invariant(std::string claim, F holds, Parameters<P...>, SourceLine source) {
    if constexpr (check_parameters(Parameters<P...>{})) {
        const auto find_violation = [holds](const World& world) {
            std::optional<Entity> violation;
            if constexpr (std::is_invocable_v<const F&, const World&>) {
                if (!holds(world)) violation.emplace();
            } else {
                world.each([&](Visited visited, P... parts) {
                    if (!violation && !holds(parts...)) violation = visited.entity;
                });
            }
            return violation;
        };
        return {std::move(claim), find_violation, source, terms_of<P...>};
    } else {
        return {};
    }
}

/// What `Rules::sequence` declared.
struct SequenceRule {
    const TypeInfo* locals = nullptr;
    std::shared_ptr<Steps> steps{};
    SourceLine source{};
};

/// How the engine reaches the `sequence` module, so that a game with no sequence does not link it.
struct SequenceHooks {
    /// Set wherever a sequence is declared.
    void (*add_rules)(Rulebook& book) = nullptr;
    /// `add_rules` sets this in the game-wide set. It fits a loaded world to this build's steps, and returns whether
    /// that took any change.
    bool (*after_load)(World& game_wide, std::vector<std::string>& losses) = nullptr;
    std::shared_ptr<const SequenceLibrary> library{};
};

/// All that was registered in one `Rules`.
struct RuleSet {
    const TypeInfo* scene = nullptr;
    std::vector<Rule> rules{};
    std::vector<StateRule> state{};
    std::vector<DrawCallback> draw_callbacks{};
    std::vector<Invariant> invariants{};
    std::vector<SequenceRule> sequences{};
    SequenceHooks sequence_hooks{};
};

} // namespace detail

/// The systems, listeners and draw callbacks of a scene, or of the whole game. Systems and listeners are functions, or
/// lambdas that capture nothing, so all state is in the world. query.hpp lists what their parameters can be.
class Rules {
public:
    /// Adds a listener: `(World&, const Event&, ...)`. With no more parameters but state, it is called for every such
    /// event. With components it runs for the event's target if that has them, or for each entity that does if there is
    /// no target. A listener to a question returns its `Answer`, or a `std::optional` of it.
    template <class F>
    Rules& on(F listener, RuleOptions options = {}, SourceLine source = SourceLine::here()) {
        if constexpr (detail::check_rule<F>()) {
            add(detail::make_listener(listener, detail::parameters_of<F>()), options, source);
        }
        return *this;
    }

    /// Adds a system that runs on each tick, for each entity that its parameters select.
    template <class F>
    Rules& each(F function, RuleOptions options = {}, SourceLine source = SourceLine::here()) {
        if constexpr (detail::check_rule<F>()) {
            add(detail::make_each_system(function, detail::parameters_of<F>()), options, source);
        }
        return *this;
    }

    /// Adds a system that runs once on each tick. It takes `World&`, state, or both.
    template <class F>
    Rules& system(F function, RuleOptions options = {}, SourceLine source = SourceLine::here()) {
        if constexpr (detail::check_rule<F>()) {
            add(detail::make_world_rule(function, detail::parameters_of<F>(), nullptr), options, source);
        }
        return *this;
    }

    /// Short for a listener to `SceneEntered` that takes what a `system` does.
    template <class F>
    Rules& on_enter(F listener, SourceLine source = SourceLine::here()) {
        if constexpr (detail::check_rule<F>()) {
            add(detail::make_world_rule(listener, detail::parameters_of<F>(), &detail::type_of<SceneEntered>()), {},
                source);
        }
        return *this;
    }

    /// Short for a listener to `SceneLeft` that takes what a `system` does.
    template <class F>
    Rules& on_leave(F listener, SourceLine source = SourceLine::here()) {
        if constexpr (detail::check_rule<F>()) {
            add(detail::make_world_rule(listener, detail::parameters_of<F>(), &detail::type_of<SceneLeft>()), {},
                source);
        }
        return *this;
    }

    /// Adds a screen of widgets, `(World&, Ui&)`; see ui/ui.hpp. Pausing its `name` hides it.
    template <class F>
    Rules& ui(F screen, Name name = {}, SourceLine source = SourceLine::here()) {
        constexpr bool fits = std::is_convertible_v<F, detail::Screen>;
        static_assert(fits, "reprise: a screen takes (World&, Ui&) and captures nothing");
        if constexpr (fits)
            add({.function = detail::erase_function<detail::Screen>(screen), .screen = true}, {.name = name}, source);
        return *this;
    }

    /// Declares a sequence, which is named by its struct of `Locals`, and returns its steps to append to; see
    /// sequence/steps.hpp. One that is declared on the game can be started in every scene.
    template <class Locals, class Result = Steps>
    Result& sequence(SourceLine source = SourceLine::here()) {
        return Result::declare(set_, detail::component_type<Locals>(), source);
    }

    /// Adds a draw callback, `(const World&, Canvas&)`. It may capture, and cannot change the game.
    Rules& draw(std::function<void(const World&, Canvas&)> callback, SourceLine source = SourceLine::here());

    /// Adds an assertion that is checked after every tick. `holds` returns a `bool`, and takes `const World&`, const
    /// state, or const components, to be checked for each entity that has them. If it is false, `Simulation::step`
    /// throws `BrokenInvariant`.
    template <class F>
    Rules& invariant(std::string claim, F holds, SourceLine source = SourceLine::here()) {
        constexpr auto parameters = detail::parameters_of<F>();
        static_assert(parameters.known, "reprise: an invariant names each parameter's type (no auto)");
        if constexpr (parameters.known) add(detail::make_invariant(std::move(claim), holds, parameters, source));
        return *this;
    }

    /// Declares state, for parameters and `World::get<State>()`. Each scene with these rules starts with a new one.
    template <class State>
    Rules& state() {
        return declare(detail::state_rule_of<State>(nullptr, false));
    }
    /// The same, starting from this value.
    template <class State>
    Rules& state(const State& first_value) {
        return declare(detail::state_rule_of(&first_value, false));
    }

protected:
    Rules& declare(detail::StateRule state);

private:
    friend class Rulebook;
    friend class detail::RuleIndex;
    void add(detail::Rule rule, const RuleOptions& options, SourceLine source);
    void add(detail::Invariant invariant);

    detail::RuleSet set_;
};

/// An action, as declared.
struct ActionInfo {
    Action action{};
    ActionKind kind = ActionKind::button;
};

namespace detail {

/// How a game finds its language. A `Game` sets it; any other rulebook stays in its source language.
struct LanguageRule {
    std::string source = "en";
    std::string_view (*current)(const World&) = nullptr;
};

} // namespace detail

/// A whole game's code: its scenes and actions, and, as `Rules`, what is game-wide. A game-wide listener receives the
/// events of every scene, and gets that scene's world; a game-wide system runs once a tick, in `World::game_wide()`.
class Rulebook : public detail::ChainedRules<Rulebook, Rules> {
public:
    Rulebook();

    /// The rules of a scene. Each call with the same `Scene` gives the same rules, so many files can add to them.
    template <class Scene>
    Rules& scene() {
        return rules_of(detail::type_of<Scene>());
    }

    /// Rules that every scene has after its own, and the game-wide world too.
    Rules& everywhere() { return everywhere_; }

    /// Sets the scene in which a run starts.
    template <class Scene>
    Rulebook& first_scene(const Scene& scene = {}) {
        first_scene_ = detail::make_state_rule(detail::type_of<Scene>(), &scene, false);
        return *this;
    }

    /// Declares game-wide state that stays as it is when the game loads a slot or restores a checkpoint.
    template <class State>
    Rulebook& kept(const State& first_value = {}) {
        declare(detail::state_rule_of(&first_value, true));
        return *this;
    }

    /// Declares an action beside those in `rp::actions`. Its name is made of letters, digits and `_`.
    Rulebook& action(Action action, ActionKind kind = ActionKind::button);
    /// The declared actions, in order.
    std::span<const ActionInfo> actions() const { return actions_; }

    /// The migrations for saves that earlier versions of the game wrote.
    Migrations& migrations() { return migrations_; }
    const Migrations& migrations() const { return migrations_; }

private:
    friend class detail::RuleIndex;
    Rules& rules_of(const detail::TypeInfo& scene);

    Rules everywhere_;
    std::list<Rules> scenes_;
    detail::StateRule first_scene_;
    std::vector<ActionInfo> actions_;
    Migrations migrations_;
    std::vector<detail::Requirement> requirements_;
    detail::LanguageRule language_;
};

namespace detail {

/// As `ChainedRules`, with the calls of `Rulebook` too.
template <class Self>
class ChainedRulebook : public ChainedRules<Self, Rulebook> { // NOLINT(bugprone-crtp-constructor-accessibility)
public:
    template <class Scene>
    Self& first_scene(const Scene& scene = {}) {
        return static_cast<Self&>(Rulebook::first_scene(scene));
    }
    template <class State>
    Self& kept(const State& first_value = {}) {
        return static_cast<Self&>(Rulebook::kept(first_value));
    }
    Self& action(Action action, ActionKind kind = ActionKind::button) {
        return static_cast<Self&>(Rulebook::action(action, kind));
    }
};

} // namespace detail

} // namespace reprise
