#pragma once

#include <reprise/events/envelope.hpp>
#include <reprise/world/rule_options.hpp>

#include <functional>
#include <string>
#include <utility>

namespace reprise {
class Canvas;
class World;
} // namespace reprise

namespace reprise::detail {

/// Stands between `Base`, which is `Rules` or derives from it, and a class `Self`. It repeats the calls of `Rules` so
/// that they return a `Self`, whose own calls can then follow in a chain: `game.state<A>().stored<B>()`.
template <class Self, class Base>
class ChainedRules : public Base { // NOLINT(bugprone-crtp-constructor-accessibility): `ChainedRulebook` derives too
public:
    template <class F>
    Self& on(F listener, RuleOptions options = {}, SourceLine source = SourceLine::here()) {
        return static_cast<Self&>(Base::on(listener, options, source));
    }
    template <class F>
    Self& each(F function, RuleOptions options = {}, SourceLine source = SourceLine::here()) {
        return static_cast<Self&>(Base::each(function, options, source));
    }
    template <class F>
    Self& system(F function, RuleOptions options = {}, SourceLine source = SourceLine::here()) {
        return static_cast<Self&>(Base::system(function, options, source));
    }
    template <class F>
    Self& on_enter(F listener, SourceLine source = SourceLine::here()) {
        return static_cast<Self&>(Base::on_enter(listener, source));
    }
    template <class F>
    Self& on_leave(F listener, SourceLine source = SourceLine::here()) {
        return static_cast<Self&>(Base::on_leave(listener, source));
    }
    template <class F>
    Self& ui(F screen, Name name = {}, SourceLine source = SourceLine::here()) {
        return static_cast<Self&>(Base::ui(screen, name, source));
    }
    Self& draw(std::function<void(const World&, Canvas&)> callback, SourceLine source = SourceLine::here()) {
        return static_cast<Self&>(Base::draw(std::move(callback), source));
    }
    template <class F>
    Self& invariant(std::string claim, F holds, SourceLine source = SourceLine::here()) {
        return static_cast<Self&>(Base::invariant(std::move(claim), std::move(holds), source));
    }
    template <class State>
    Self& state() {
        return static_cast<Self&>(Base::template state<State>());
    }
    template <class State>
    Self& state(const State& first_value) {
        return static_cast<Self&>(Base::state(first_value));
    }
};

} // namespace reprise::detail
