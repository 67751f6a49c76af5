#pragma once

#include <reprise/core/json.hpp>
#include <reprise/events/event_type.hpp>

#include <cstddef>
#include <memory>
#include <string>

namespace reprise {

namespace detail {
struct MailboxQueue;
} // namespace detail

/// Brings events from outside, such as a store's callbacks or a server's answers, into a game. They are input: the
/// next tick sends them game-wide, and the run's recording holds them. `Game::mailbox` gives one.
///
/// Copies share one queue. Any thread may use one, also before the run starts and after it has ended.
class Mailbox {
public:
    /// The most events, and the most bytes of them as JSON, that can wait for a tick.
    static constexpr std::size_t max_events = 65536;
    static constexpr std::size_t max_bytes = std::size_t{16} << 20;

    /// Queues an event. Returns false, and drops it, if the queue is full.
    template <class Event>
    bool post(const Event& event) const {
        static_assert(std::is_aggregate_v<Event>, "reprise: a posted event is a plain struct");
        static_assert(!detail::events::Guarded<Event>, "reprise: an event that has a Publisher cannot be posted");
        static_assert(!requires { typename Event::Answer; }, "reprise: a question cannot be posted");
        return post_json(detail::type_of<Event>(), to_json(event));
    }

private:
    friend struct detail::MailboxQueue;
    explicit Mailbox(std::shared_ptr<detail::MailboxQueue> queue) : queue_(std::move(queue)) {}
    bool post_json(const detail::TypeInfo& type, std::string json) const;

    std::shared_ptr<detail::MailboxQueue> queue_;
};

} // namespace reprise
