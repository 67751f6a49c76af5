#include "app/live_events.hpp"

#include <utility>

namespace reprise {

LiveEvents::LiveEvents(const Simulation& simulation, std::span<const detail::LiveListener> listeners) {
    for (const detail::LiveListener& listener : listeners) {
        observers_.push_back(std::make_shared<detail::Observer>(
            [this, bind = listener.bind](const World&, const detail::AnyEvent& event) {
                if (listening_) calls_.push_back(bind(event.value));
            }));
        detail::observe(simulation, *listener.event, observers_.back());
    }
}

void LiveEvents::before_tick(Run&) {
    deliver_start();
    calls_.clear();
    listening_ = true;
}

void LiveEvents::deliver() {
    for (const auto& call : std::exchange(calls_, {})) call();
}

void LiveEvents::deliver_start() {
    if (!std::exchange(started_, true)) deliver();
}

void LiveEvents::leave_present() {
    deliver_start();
    calls_.clear();
    listening_ = false;
}

} // namespace reprise
