#include "world/rule_errors.hpp"

#include "core/internal.hpp"

#include <exception>
#include <new>
#include <stdexcept>

namespace reprise::detail {
namespace {

/// Changes the message in place, so that the exception keeps its type. False if that has a `what` of its own.
template <class Standard>
bool append_to(Standard& error, const std::string& suffix) {
    // A question may be asked by its own listener, many levels deep.
    const auto has_suffix = [&] { return std::string_view{error.what()}.find(suffix) != std::string_view::npos; };
    if (has_suffix()) return true;
    const Standard before = error;
    error = Standard(before.what() + suffix);
    if (has_suffix()) return true;
    error = before;
    return false;
}

std::string place_of(SourceLine source) { return fmt::format("{}:{}", source.file, source.line); }

} // namespace

std::string describe_rule(const Rule& rule) {
    std::string text = rule.screen ? "the screen" : rule.event ? "the listener" : "the system";
    if (!rule.options.name.empty()) text += fmt::format(" \"{}\"", rule.options.name.view());
    if (rule.event && !rule.screen) text += fmt::format(" to {}", rule.event->short_name);
    return text + " at " + place_of(rule.source);
}

std::string describe_draw_callback(const DrawCallback& callback) {
    return "the draw callback at " + place_of(callback.source);
}

std::string describe_invariant(const Invariant& invariant) {
    return fmt::format("the check of \"{}\" at {}", invariant.claim, place_of(invariant.source));
}

void rethrow_from(const Rule& rule) {
    // The engine's own rules name the entity concerned, and their source lines mean nothing to a game.
    if (!rule.of_game) throw;
    rethrow_from(describe_rule(rule));
}

void rethrow_from(events::Call listener) { throw ListenerThrew{listener, std::current_exception()}; }

void rethrow_from(const std::string& rule) {
    const std::string suffix = fmt::format(" (in {})", rule);
    try {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const QueueError& error) {
        const std::string message = error.what() + suffix;
        throw QueueError({.kind = error.kind(), .message = message.c_str()});
    } catch (std::runtime_error& error) {
        if (append_to(error, suffix)) throw;
        std::throw_with_nested(Error(error.what() + suffix));
    } catch (std::logic_error& error) {
        if (append_to(error, suffix)) throw;
        std::throw_with_nested(Error(error.what() + suffix));
    } catch (const std::exception& error) {
        std::throw_with_nested(Error(error.what() + suffix));
    } catch (const char* text) {
        std::throw_with_nested(Error(text + suffix));
    } catch (const std::string& text) {
        std::throw_with_nested(Error(text + suffix));
    } catch (...) {
        std::throw_with_nested(Error("an exception that is not a std::exception" + suffix));
    }
}

} // namespace reprise::detail
