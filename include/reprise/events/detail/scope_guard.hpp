#pragma once

#include <reprise/events/detail/compiler.hpp>

namespace reprise::detail {

/// Calls a function at the end of its scope, also through an exception, unless it is dismissed.
template <class Function>
class ScopeGuard {
public:
    explicit ScopeGuard(Function function) : function_(function) {}
    ScopeGuard(const ScopeGuard&) = delete;
    ScopeGuard& operator=(const ScopeGuard&) = delete;

    REPRISE_INLINE ~ScopeGuard() {
        if (armed_) function_();
    }

    void dismiss() { armed_ = false; }

private:
    Function function_;
    bool armed_ = true;
};

} // namespace reprise::detail
