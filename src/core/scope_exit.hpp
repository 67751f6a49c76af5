#pragma once

namespace reprise {

/// Calls a function when it goes out of scope, also through an exception.
template <class F>
class ScopeExit {
public:
    explicit ScopeExit(F function) : function_(function) {}
    ScopeExit(const ScopeExit&) = delete;
    ScopeExit& operator=(const ScopeExit&) = delete;
    ~ScopeExit() { function_(); }

private:
    F function_;
};

} // namespace reprise
