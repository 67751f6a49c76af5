#pragma once

#include <reprise/core/detail/reflect.hpp>
#include <reprise/world/detail/parameters.hpp>

#include <functional>
#include <memory>

// What `Game::on_live` keeps of a listener.
namespace reprise::detail {

struct LiveListener {
    const TypeInfo* event = nullptr;
    /// Copies an event, and returns the call of the listener with that copy.
    std::function<std::function<void()>(const void* event)> bind{};
};

template <class F, class Parameter>
LiveListener live_listener(F listener, Parameters<Parameter> /*of the listener*/) {
    using Event = std::remove_cvref_t<Parameter>;
    static_assert(std::is_aggregate_v<Event>, "reprise: a live listener takes one event, and no World");
    static_assert(std::is_invocable_v<F&, const Event&>,
                  "reprise: a live listener takes its event as a const reference");
    return {&type_of<Event>(), [shared = std::make_shared<F>(std::move(listener))](const void* event) {
                return std::function<void()>{[shared, copy = as<Event>(event)] { (*shared)(copy); }};
            }};
}

template <class F, class Others>
LiveListener live_listener(F /*listener*/, Others /*of the listener*/) {
    static_assert(sizeof(F) == 0, "reprise: a live listener takes one event, by its type, and no World");
    return {};
}

template <class F>
LiveListener live_listener(F listener) {
    return live_listener(std::move(listener), parameters_of<F>());
}

} // namespace reprise::detail
