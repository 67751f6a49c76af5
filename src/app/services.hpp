#pragma once

#include "app/live_events.hpp"

#include <reprise/app/game.hpp>

#include <map>
#include <mutex>

namespace reprise {

/// What all copies of a `Mailbox` share.
struct detail::MailboxQueue {
    static Mailbox mailbox_of(std::shared_ptr<MailboxQueue> queue) { return Mailbox{std::move(queue)}; }

    std::mutex mutex;
    std::vector<Injection> events;
    std::size_t bytes = 0;
};

/// Whether a game has live listeners, frame hooks or a mailbox.
bool has_services(const Game& game);

/// A game's ties to the world outside, in a live run: its frame hooks, its mailbox as a source of input, and its live
/// listeners.
class Services final : public InputSource {
public:
    /// `game` must outlive it. If it `keeps_posts`, it has all that was posted in `posts`.
    Services(const Game& game, const Simulation& simulation, bool keeps_posts);

    /// Calls the frame hooks.
    void poll(const World& world) const;
    TickConsumer& listeners() { return listeners_; }
    const std::map<Tick, InputFrame>& posts() const { return posts_; }

    void fill(Run& run, InputFrame& frame) override;
    bool take_over(Run&) override { return true; }

private:
    const detail::GameSetup& setup_;
    LiveEvents listeners_;
    bool keeps_posts_;
    std::map<Tick, InputFrame> posts_;
};

} // namespace reprise
