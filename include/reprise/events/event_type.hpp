#pragma once

#include <reprise/events/detail/signature.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace reprise {

/// The largest event, in bytes. Put more than this behind a vector or a smart pointer.
inline constexpr std::size_t max_event_size = 1024;

/// The strictest alignment that an event may ask for.
inline constexpr std::size_t max_event_alignment = 64;

namespace detail::events {

/// Has another address in each shared library.
REPRISE_HIDDEN inline constexpr char this_binary = 0;

/// Tells types apart without RTTI.
struct Type {
    const char* name;
    std::uint64_t hash;
    const char* binary; ///< Null for a type that no other binary can name.
    void (*destroy)(void*);

    /// One binary has one description of a type, and may have two types of one name. Between binaries, names decide.
    constexpr bool is(const Type& other) const {
        return this == &other || (hash == other.hash && binary && other.binary && binary != other.binary);
    }
};

/// The compiler's spelling of `T`.
template <class T>
struct Spelling {
    static constexpr std::size_t length = REPRISE_STRLEN(spell_type<T>()) - spelled_type_start - 1;

    char text[length + 1] = {};
    std::uint64_t hash = 0xcbf29ce484222325 ^ sizeof(T);
    bool is_local = false;

    constexpr Spelling() {
        const char* name = spell_type<T>() + spelled_type_start;
        for (std::size_t i = 0; i < length; ++i) {
            text[i] = name[i];
            hash = (hash ^ static_cast<unsigned char>(name[i])) * 0x100000001b3;
            // As in "{anonymous}::Hit", "(anonymous namespace)::Hit" and "main()::Hit".
            if ((name[i] == '}' || name[i] == ')') && name[i + 1] == ':') is_local = true;
        }
    }
};

template <class T>
inline constexpr Spelling<T> spelling{};

template <class T>
void destroy(void* object) {
    if constexpr (std::is_destructible_v<T>) static_cast<T*>(object)->~T();
}

template <class T>
inline constexpr Type described{spelling<T>.text, spelling<T>.hash, spelling<T>.is_local ? nullptr : &this_binary,
                                &destroy<T>};

template <class Event>
concept Question = requires { typename Event::Answer; };

template <class Event>
concept Guarded = requires { typename Event::Publisher; };

/// Whether `Event` can be an event. Where it cannot, the build fails with the reason, and callers add no more errors.
template <class Event>
constexpr bool check_event() {
    constexpr bool is_struct = std::is_class_v<Event> && !std::is_const_v<Event>;
    static_assert(is_struct, "an event is a struct: name it without const, & or *");
    if constexpr (is_struct) {
        constexpr bool fits = sizeof(Event) <= max_event_size && alignof(Event) <= max_event_alignment;
        static_assert(fits, "an event is at most 1024 bytes, aligned to at most 64: keep large data in a vector");
        return fits;
    }
    return false;
}

/// As `check_event`, for an event that must wait in a queue, made from an argument of type `Argument`.
template <class Argument>
constexpr bool check_queued() {
    using Event = std::remove_cvref_t<Argument>;
    constexpr bool storable = std::is_constructible_v<Event, Argument>;
    static_assert(storable, "a queued event is moved or copied: pass one that cannot be copied with std::move");
    static_assert(!Question<Event>, "an event with an Answer is a question: use ask");
    return check_event<Event>() && storable && !Question<Event>;
}

/// Whether `Event` may be sent by the holder of a `PublisherKey<Owner>`; `Owner` is void where no key was given.
template <class Event, class Owner>
constexpr bool check_key() {
    if constexpr (Guarded<Event>) {
        static_assert(std::is_same_v<typename Event::Publisher, Owner>,
                      "only this event's Publisher may send it: pass its PublisherKey first");
    }
    return true;
}

} // namespace detail::events
} // namespace reprise
