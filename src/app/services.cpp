#include "app/services.hpp"

#include <utility>

namespace reprise {

bool Mailbox::post_json(const detail::TypeInfo& type, std::string json) const {
    const std::scoped_lock lock{queue_->mutex};
    if (queue_->events.size() == max_events || json.size() > max_bytes - queue_->bytes) return false;
    queue_->bytes += json.size();
    queue_->events.push_back({.type = std::string{type.name}, .json = std::move(json)});
    return true;
}

bool has_services(const Game& game) {
    const detail::GameSetup& setup = detail::GameSetup::of(game);
    return setup.mailbox || !setup.live_listeners.empty();
}

Services::Services(const Game& game, const Simulation& simulation, bool keeps_posts)
    : setup_(detail::GameSetup::of(game)), listeners_(simulation, setup_.live_listeners), keeps_posts_(keeps_posts) {}

void Services::poll(const World& world) const {
    for (const auto& hook : setup_.frame_hooks) {
        Mailbox mailbox = detail::MailboxQueue::mailbox_of(setup_.mailbox);
        hook(world, mailbox);
    }
}

void Services::fill(Run& run, InputFrame& frame) {
    if (!setup_.mailbox) return;
    std::vector<Injection> events;
    {
        const std::scoped_lock lock{setup_.mailbox->mutex};
        events.swap(setup_.mailbox->events);
        setup_.mailbox->bytes = 0;
    }
    append_all(frame.injections, events);
    if (keeps_posts_ && !events.empty()) posts_[run.simulation().tick()].injections = std::move(events);
}

} // namespace reprise
