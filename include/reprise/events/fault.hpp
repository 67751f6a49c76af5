#pragma once

#include <reprise/events/detail/compiler.hpp>

#include <cstddef>
#include <initializer_list>

#if REPRISE_EXCEPTIONS
#include <exception>
#elif REPRISE_HOSTED
#include <cstdio>
#endif

namespace reprise {

/// An operation that a queue rejected. No queued event was lost.
struct QueueFault {
    /// The cause.
    enum class Kind {
        full,         ///< No memory is left within the buffer or the cap.
        runaway,      ///< Listeners trigger each other in an infinite loop.
        bad_delay,    ///< A delay is negative.
        out_of_order, ///< An event was restored behind one that it must precede, or with no id.
        reentered,    ///< A listener tried to deliver events or to advance the clock.
    };

    Kind kind{};
    const char* event = "";    ///< The name of the type that was refused, or "".
    const char* handling = ""; ///< The name of the type that was being handled, or "".
    const char* message = "";  ///< A one-line description. Valid until the error handler returns.
};

namespace detail::events {

/// A line of text built without a heap. What does not fit is cut off.
class Message {
public:
    void add(std::initializer_list<const char*> parts) {
        for (const char* part : parts) {
            for (; *part != '\0' && length_ + 1 < sizeof text_; ++part) text_[length_++] = *part;
        }
    }

    const char* text() const { return text_; }

private:
    char text_[384] = {};
    std::size_t length_ = 0;
};

} // namespace detail::events

#if REPRISE_EXCEPTIONS
/// Thrown for a `QueueFault` when the queue has no error handler.
class QueueError : public std::exception {
public:
    /// Copies the kind and the message.
    explicit QueueError(const QueueFault& fault) : kind_(fault.kind) { message_.add({fault.message}); }

    /// What was refused; `what` gives the message.
    QueueFault::Kind kind() const { return kind_; }
    /// The message.
    const char* what() const noexcept override { return message_.text(); }

private:
    QueueFault::Kind kind_;
    detail::events::Message message_;
};
#endif

namespace detail::events {

/// Handles an error for a queue in a buffer, which may have no runtime library to call.
[[noreturn]] inline void stop([[maybe_unused]] const QueueFault& fault) {
#if REPRISE_EXCEPTIONS
    throw QueueError(fault);
#else
    REPRISE_TRAP();
#endif
}

/// Handles an error for a queue on the heap.
[[noreturn]] inline void explain_and_stop(const QueueFault& fault) {
#if !REPRISE_EXCEPTIONS && REPRISE_HOSTED
    std::fprintf(stderr, "%s\n", fault.message);
#endif
    stop(fault);
}

} // namespace detail::events
} // namespace reprise
