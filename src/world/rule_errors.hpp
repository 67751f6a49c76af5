#pragma once

#include <reprise/world/rules.hpp>

#include <exception>
#include <string>

// Says in which of a game's rules something went wrong.
namespace reprise::detail {

/// For messages: `the listener "wounds" to Hit at hero.cpp:12`.
std::string describe_rule(const Rule& rule);
std::string describe_draw_callback(const DrawCallback& callback);
std::string describe_invariant(const Invariant& invariant);

/// Carries what a lambda's listener threw to the router.
struct ListenerThrew {
    events::Call listener;
    std::exception_ptr error;
};

/// In a `catch`: throws what was caught again, with `rule` added to its message. An exception whose message cannot be
/// changed is nested in an `Error`, but for `std::bad_alloc`, which goes on as it is.
[[noreturn]] void rethrow_from(const std::string& rule);

} // namespace reprise::detail
