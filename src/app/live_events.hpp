#pragma once

#include "app/run.hpp"
#include "sim/internal.hpp"

#include <reprise/app/detail/live_listener.hpp>

namespace reprise {

/// Calls listeners outside the simulation, once for each event of a new tick, when that tick is over. It hears nothing
/// of a tick that is repeated, and drops what it heard of one that threw.
class LiveEvents final : public TickConsumer {
public:
    /// Make it before the simulation starts. It must not move.
    LiveEvents(const Simulation& simulation, std::span<const detail::LiveListener> listeners);

    void before_tick(Run&) override;
    void after_tick(Run&) override { deliver(); }
    void before_repeat(Run&) override { leave_present(); }
    void cut(Run&) override { leave_present(); }
    void finish(Run&) override { deliver_start(); }

private:
    void deliver();
    /// The events of the start come before any tick.
    void deliver_start();
    void leave_present();

    std::vector<std::shared_ptr<detail::Observer>> observers_;
    std::vector<std::function<void()>> calls_;
    bool started_ = false;
    bool listening_ = true;
};

} // namespace reprise
