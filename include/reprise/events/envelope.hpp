#pragma once

#include <reprise/events/detail/compiler.hpp>
#include <reprise/events/ticket.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace reprise {

/// Names an event's target or sender. An `Endpoint` makes one, or make it from your own entity's slot and generation.
class Address {
public:
    /// An empty address.
    constexpr Address() = default;

    /// `index` is a slot, below 2^32 - 1. Listening at an address takes memory in proportion to it.
    constexpr explicit Address(std::uint32_t index, std::uint32_t generation = 0)
        : number_(index + 1), generation_(generation) {}

    /// The slot.
    constexpr std::uint32_t index() const { return number_ - 1; }
    /// Distinguishes the objects that have used the same slot.
    constexpr std::uint32_t generation() const { return generation_; }

    constexpr explicit operator bool() const { return number_ != 0; }
    constexpr bool operator==(const Address&) const = default;

private:
    std::uint32_t number_ = 0;
    std::uint32_t generation_ = 0;
};

/// A typed address, which is a weak handle. `EventQueue::find` gives the object, or null once it is destroyed.
template <class Object>
class AddressOf : public Address {
public:
    constexpr AddressOf() = default;
    /// Asserts the type of an address.
    constexpr explicit AddressOf(Address address) : Address(address) {}
};

/// What a queue knows of an event besides its fields.
struct Envelope {
    EventId id = 0;
    EventId cause = 0;
    Tick due = 0;
    Address to{};
    Address from{};

    constexpr bool operator==(const Envelope&) const = default;
};

/// A number of ticks, written as an integer of any type.
class Delay {
public:
    constexpr Delay() = default;

    /// Converts from any integer type.
    template <class Integer>
        requires std::is_integral_v<Integer>
    constexpr Delay(Integer ticks) : ticks_(static_cast<std::int64_t>(ticks)) {}

    /// The number of ticks.
    constexpr std::int64_t ticks() const { return ticks_; }

private:
    std::int64_t ticks_ = 0;
};

/// The options of `EventQueue::send`.
struct SendOptions {
    Delay after{};     ///< Ticks from now, from 0 to 2^63 - 1.
    Address to{};      ///< The target. Listeners without a `to` receive the event too.
    Address from{};    ///< The sender.
    EventId cause = 0; ///< By default the event being handled.
};

/// The options of `send_now` and `ask`: as `SendOptions`, with no delay.
struct SendNowOptions {
    Address to{};
    Address from{};
    EventId cause = 0;
};

/// The options of `EventQueue::on`.
struct ListenOptions {
    Address to{};     ///< Receive only events sent to this address. By default, every event of the type.
    int priority = 0; ///< Higher runs first; equals run in order of subscription.
};

/// The limits beyond which a queue reports a `QueueFault`.
struct QueueLimits {
    /// The most memory that it takes from the heap.
    std::size_t max_bytes = std::size_t{1} << 30;

    /// How many undelayed events the handlers of undelayed events may send in one delivery, on top of 16 for each
    /// event that was pending when it began.
    std::uint32_t max_replies = 1'000'000;

    /// How deep `send_now` and `ask` may nest, from 1 to 250.
    std::uint32_t max_depth = 200;
};

/// The line of code that sent an event. `file` is null where that is unknown.
struct SourceLine {
    const char* file = nullptr;
    int line = 0;

    /// As a default argument, the caller's line.
    static constexpr SourceLine here(const char* file = REPRISE_CALLER_FILE(), int line = REPRISE_CALLER_LINE()) {
        return {file, line};
    }
};

/// Sends events that declare `using Publisher = Owner`. Only code inside `Owner` can make one.
template <class Owner>
class PublisherKey {
    friend Owner;
    constexpr PublisherKey() = default;
};

} // namespace reprise
