#pragma once

#include <reprise/sequence/detail/step_function.hpp>
#include <reprise/sequence/dialogue.hpp>
#include <reprise/sequence/sequence.hpp>
#include <reprise/world/rules.hpp>

#include <initializer_list>
#include <vector>

// A sequence is code that is registered once, as steps. Each running instance is an entity, with its place in a
// `Sequence` and its locals in a struct of the game's:
//
//     scene.sequence<Greeting>()
//         .run("approach", [](rp::World& world, Greeting& it) { walk_to(world, it.guard, gate); })
//         .until<Arrived>()
//         .wait(0.5f)
//         .say(guard, rp::tr("Who goes there?"));
//
// A step's function captures nothing, and takes any of these, in any order:
//
//     World&                        the scene
//     Greeting&, Handle<Greeting>   the locals, and the instance
//     Entity                        the owner; empty if it runs on the scene
//     Health&, Health*              a component of the owner, or else state
//     const Hit&                    in `until`, the event; after `call`, the locals of the sequence that was called
namespace reprise {

namespace detail {
struct SequenceStep;
class StepList;
} // namespace detail

/// An argument of a step: a constant, or a function that computes it when the step begins.
template <class Value>
struct Computed {
    /// A constant.
    Computed(Value constant) : value(std::move(constant)) {}
    /// A string that is neither markup nor translated.
    Computed(const char* text)
        requires std::is_same_v<Value, RichText>
        : value(rich("{text}").with("text", std::string_view{text})) {}
    /// A function, which takes what a step's does.
    template <detail::StepCallable F>
    Computed(F compute) : function(detail::value_function<Value>(compute)) {}

    Value value{};
    detail::StepFunction function{};
};

/// Whose events `Steps::until` waits for. By default a sequence on the scene hears all, and one with an owner hears
/// those that have no target or are addressed to the owner or to the instance.
class Addressee {
public:
    constexpr Addressee() = default;
    /// Only events addressed to the entity in this field of the locals: `until<Arrived>(&Greeting::guard)`.
    template <class Locals, class Field>
        requires std::is_base_of_v<Entity, Field>
    Addressee(Field Locals::* field) : locals_(&detail::type_of<Locals>()) {
        const Locals sample{};
        const Entity* entity = &(sample.*field);
        offset_ =
            static_cast<std::size_t>(reinterpret_cast<const char*>(entity) - reinterpret_cast<const char*>(&sample));
    }
    /// Events with any target.
    static constexpr Addressee anyone() {
        Addressee addressee;
        addressee.anyone_ = true;
        return addressee;
    }

private:
    friend class detail::StepList;
    const detail::TypeInfo* locals_ = nullptr;
    std::size_t offset_ = 0;
    bool anyone_ = false;
};

/// For `Steps::until`: events with any target.
inline constexpr Addressee anyone = Addressee::anyone();

class Choice;

/// The steps of a sequence, from `Rules::sequence`, or of a block in one, from `rp::Steps{}`. Each call appends a step.
/// Steps follow each other within one tick, until one waits.
class Steps {
public:
    Steps();
    Steps(const Steps&);
    Steps(Steps&&) noexcept;
    Steps& operator=(const Steps&);
    Steps& operator=(Steps&&) noexcept;
    ~Steps();

    // Actions

    /// Calls a function. If that returns a step's name, and it is not empty, the sequence goes on there.
    template <class F>
    Steps& run(Name name, F function, SourceLine source = SourceLine::here()) {
        return add_run(name, detail::action_function<false>(function), source);
    }
    /// The same, for a step with no name.
    template <class F>
    Steps& run(F function, SourceLine source = SourceLine::here()) {
        return add_run({}, detail::action_function<false>(function), source);
    }
    /// Sends an event, with the owner as its sender.
    template <class Event>
    Steps& send(const Event& event, SourceLine source = SourceLine::here()) {
        return add_send(detail::make_state_rule(detail::type_of<Event>(), &event, false), source);
    }
    /// A named step that does nothing: a place to jump to, and by which a save finds the steps after it.
    Steps& label(Name name, SourceLine source = SourceLine::here());

    // Waits

    /// Waits on the scene's clock, for the nearest whole number of ticks and at least one.
    Steps& wait(const Computed<float>& seconds, SourceLine source = SourceLine::here());
    /// Waits for so many ticks of the scene's clock, and at least one.
    Steps& wait_ticks(const Computed<int>& ticks, SourceLine source = SourceLine::here());
    /// Waits for a function to return true. It is asked at once, and then on each tick after the scene's systems.
    template <class F>
    Steps& wait_until(F condition, SourceLine source = SourceLine::here()) {
        return add_condition(detail::value_function<bool>(condition), source);
    }
    /// Waits for an event.
    template <class Event>
    Steps& until(Addressee to = {}, SourceLine source = SourceLine::here()) {
        static_assert(!detail::events::Question<Event>, "reprise: a sequence cannot wait for a question");
        return add_until(&detail::type_of<Event>(), {}, to, source);
    }
    /// Waits for an event that `filter` accepts. That returns a `bool`; or the name of the step to go on with, which is
    /// empty to keep waiting; or nothing, to accept all. Unless `Event` is given, it is the first of the parameters
    /// that is not the world, the owner or the locals.
    template <class Event = void, detail::StepCallable F>
    Steps& until(F filter, Addressee to = {}, SourceLine source = SourceLine::here()) {
        static_assert(!detail::takes_question(detail::parameters_of<F>()),
                      "reprise: a sequence cannot wait for a question");
        const detail::TypeInfo* event = nullptr;
        if constexpr (!std::is_void_v<Event>) event = &detail::type_of<Event>();
        return add_until(event, detail::action_function<true>(filter), to, source);
    }
    /// Starts another sequence with the same owner, and waits for its end. `locals` is its struct, or a function that
    /// returns one. The two are cancelled and skipped together.
    template <class Locals>
    Steps& call(Locals locals, SourceLine source = SourceLine::here()) {
        return add_call(locals, {}, source);
    }
    /// The same, followed by `then`, which is like the function of `run` and may take the other's locals.
    template <class Locals, detail::StepCallable F>
    Steps& call(Locals locals, F then, SourceLine source = SourceLine::here()) {
        return add_call(locals, detail::action_function<false>(then), source);
    }

    // Branches and loops

    /// Goes on at the step with this name. A jump out of `together` or `race` cancels the other branches.
    Steps& go_to(Name step, SourceLine source = SourceLine::here());
    /// Ends the sequence.
    Steps& end(SourceLine source = SourceLine::here());
    /// Runs `then` if `condition` returns true, and else `otherwise`.
    template <class F>
    Steps& when(F condition, const Steps& then, const Steps& otherwise = {}, SourceLine source = SourceLine::here()) {
        return add_when(detail::value_function<bool>(condition), then, otherwise, source);
    }
    /// Jumps to `step` if `condition` returns true.
    template <class F>
    Steps& when(F condition, Name step, SourceLine source = SourceLine::here()) {
        return when(condition, Steps{}.go_to(step, source), {}, source);
    }
    /// Runs `body` so many times.
    Steps& repeat(const Computed<int>& times, const Steps& body, SourceLine source = SourceLine::here());
    /// Runs `body` again and again, until a jump, a race or a cancellation ends it.
    Steps& loop(const Steps& body, SourceLine source = SourceLine::here());
    /// Runs `body` for as long as `condition`, which is asked before each round, returns true.
    template <class F>
    Steps& loop_while(F condition, const Steps& body, SourceLine source = SourceLine::here()) {
        return add_loop(detail::value_function<bool>(condition), body, source);
    }
    /// Runs the branches side by side, until all have ended.
    Steps& together(std::initializer_list<Steps> branches, SourceLine source = SourceLine::here());
    /// Runs the branches side by side until one has ended, and cancels the others.
    Steps& race(std::initializer_list<Steps> branches, SourceLine source = SourceLine::here());
    /// Appends the steps of a block, so that several sequences can share them.
    Steps& then(const Steps& block, SourceLine source = SourceLine::here());

    // Dialogue

    /// Shows a line in the dialogue box, until the player advances.
    Steps& say(const Computed<Speaker>& speaker, const Computed<RichText>& text,
               SourceLine source = SourceLine::here());
    /// The same with no speaker.
    Steps& say(const Computed<RichText>& text, SourceLine source = SourceLine::here());
    /// Shows a line with up to 32 choices, and runs the steps of the one that the player picks. If their conditions
    /// hide all of them, it is like `say`.
    Steps& choose(const Computed<Speaker>& speaker, const Computed<RichText>& text,
                  std::initializer_list<Choice> choices, SourceLine source = SourceLine::here());
    /// The same with no line.
    Steps& choose(std::initializer_list<Choice> choices, SourceLine source = SourceLine::here());
    /// Ends a skip here: before a choice that the game presents by itself.
    Steps& stop_skipping(SourceLine source = SourceLine::here());

    // Clean-up. It belongs to the whole block or sequence, wherever it is written, and runs innermost and last first.
    // A function that takes a component of an owner that has died is not called.

    /// Calls a function if these steps have begun and are then cancelled, or lose a race.
    template <class F>
    Steps& on_cancel(F function, SourceLine source = SourceLine::here()) {
        return add_cleanup(cleanup_function(function), false, source);
    }
    /// Calls a function when these steps have begun and then end in any way.
    template <class F>
    Steps& finally(F function, SourceLine source = SourceLine::here()) {
        return add_cleanup(cleanup_function(function), true, source);
    }

private:
    friend class Rules;
    friend class detail::StepList;

    static Steps& declare(detail::RuleSet& set, const detail::TypeInfo& locals, SourceLine source);

    template <class F>
    static detail::StepFunction cleanup_function(F function) {
        static_assert(std::is_void_v<detail::ResultOf<F>>, "reprise: a clean-up function returns nothing");
        return detail::action_function<false>(function);
    }

    template <class Locals>
    Steps& add_call(const Locals& locals, detail::StepFunction after, SourceLine source) {
        if constexpr (detail::StepCallable<Locals>) {
            using Made = detail::ResultOf<Locals>;
            return add_call({.type = &detail::component_type<Made>()}, detail::value_function<Made>(locals), after,
                            source);
        } else {
            return add_call(detail::make_state_rule(detail::component_type<Locals>(), &locals, false), {}, after,
                            source);
        }
    }

    Steps& add_run(Name name, detail::StepFunction function, SourceLine source);
    Steps& add_send(detail::StateRule event, SourceLine source);
    Steps& add_condition(detail::StepFunction condition, SourceLine source);
    Steps& add_until(const detail::TypeInfo* event, detail::StepFunction filter, Addressee to, SourceLine source);
    Steps& add_call(detail::StateRule locals, detail::StepFunction make, detail::StepFunction after, SourceLine source);
    Steps& add_when(detail::StepFunction condition, const Steps& then, const Steps& otherwise, SourceLine source);
    Steps& add_loop(detail::StepFunction condition, const Steps& body, SourceLine source);
    Steps& add_cleanup(detail::StepFunction function, bool always, SourceLine source);

    std::vector<detail::SequenceStep> steps_; ///< the block itself, then each step followed by what it holds
};

/// One of the answers of `Steps::choose`: `{text}`, `{text, "step"}` or `{text, rp::Steps{}...}`. A condition may come
/// last; the choice is hidden while that returns false.
class Choice {
public:
    /// Runs `steps`, and goes on after the `choose`.
    Choice(Computed<RichText> text, Steps steps = {}) : text_(std::move(text)), steps_(std::move(steps)) {}
    /// Jumps to a step.
    Choice(Computed<RichText> text, Name step, SourceLine source = SourceLine::here())
        : Choice(std::move(text), Steps{}.go_to(step, source)) {}
    /// Runs `steps`, and is offered only if `condition` returns true.
    template <detail::StepCallable F>
    Choice(Computed<RichText> text, Steps steps, F condition)
        : text_(std::move(text)), steps_(std::move(steps)), condition_(detail::value_function<bool>(condition)) {}
    /// Jumps to a step, and is offered only if `condition` returns true.
    template <detail::StepCallable F>
    Choice(Computed<RichText> text, Name step, F condition, SourceLine source = SourceLine::here())
        : Choice(std::move(text), Steps{}.go_to(step, source), condition) {}

private:
    friend class Steps;
    Computed<RichText> text_;
    Steps steps_;
    detail::StepFunction condition_{};
};

} // namespace reprise
