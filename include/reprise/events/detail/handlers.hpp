#pragma once

#include <reprise/events/detail/dispatcher.hpp>

#include <optional>

namespace reprise::detail::events {

/// What the listeners of a question are called with.
template <class Event>
struct QuestionCall {
    const Event& question;
    void* collector;
    bool (*collect)(void* collector, typename Event::Answer&& answer); ///< Returns whether more answers are wanted.
    mutable bool open = true;
};

/// Whether `Handler` can listen to `Event`. Where it cannot, the build fails with the reason.
template <class Event, class Handler>
constexpr bool check_handler() {
    constexpr bool callable = std::is_invocable_v<Handler&, const Event&>;
    static_assert(callable, "a handler of Event takes one parameter: const Event&");
    if constexpr (callable && Question<Event>) {
        using Result = std::invoke_result_t<Handler&, const Event&>;
        constexpr bool answers = std::is_convertible_v<Result, std::optional<typename Event::Answer>>;
        static_assert(answers, "a handler of a question returns its Answer, or a std::optional of it");
        return answers;
    }
    return callable;
}

template <class Handler>
Handler& handler_of(Listener& listener) {
    return *std::launder(reinterpret_cast<Handler*>(place_of<Handler>(listener.handler_storage())));
}

template <class Event, class Handler>
Listener* call_handler(Listener& listener, const void* argument, Serial limit) {
    if constexpr (Question<Event>) {
        const auto& question_call = *static_cast<const QuestionCall<Event>*>(argument);
        if (!question_call.open) return nullptr;
        std::optional<typename Event::Answer> answer = handler_of<Handler>(listener)(question_call.question);
        if (answer)
            question_call.open =
                question_call.collect(question_call.collector, static_cast<typename Event::Answer&&>(*answer));
    } else {
        static_cast<void>(handler_of<Handler>(listener)(*static_cast<const Event*>(argument)));
    }
    return listener.call_next(argument, limit);
}

template <class Handler>
void destroy_handler(Listener& listener) {
    handler_of<Handler>(listener).~Handler();
}

/// A handler that is a member function of an object.
template <class Event, auto method, class Object>
struct MemberHandler {
    Object* object;

    decltype(auto) operator()(const Event& event) const { return (object->*method)(event); }

    static void call_object(void* target, const void* argument) {
        static_cast<void>((static_cast<Object*>(target)->*method)(*static_cast<const Event*>(argument)));
    }
};

template <class Handler>
inline constexpr decltype(HandlerKind::call_object) call_object_of = nullptr;

template <class Event, auto method, class Object>
    requires(!Question<Event>)
inline constexpr auto call_object_of<MemberHandler<Event, method, Object>> =
    &MemberHandler<Event, method, Object>::call_object;

template <class Event, class Handler>
inline constexpr HandlerKind handler_kind{&call_handler<Event, Handler>, call_object_of<Handler>,
                                          &destroy_handler<Handler>,
                                          Memory::block_size(sizeof(Listener) + room_for<Handler>)};

/// Declared only: gives the event type that a member function takes.
template <class Result, class Class, class Event>
std::remove_cvref_t<Event> parameter_of(Result (Class::*)(Event));

template <class Result, class Class, class Event>
std::remove_cvref_t<Event> parameter_of(Result (Class::*)(Event) const);

} // namespace reprise::detail::events
