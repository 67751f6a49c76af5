#pragma once

namespace reprise {

/// Calls a function when it goes out of scope, also through an exception.
template <class F>
class AtExit {
public:
    explicit AtExit(F function) : function_(function) {}
    AtExit(const AtExit&) = delete;
    AtExit& operator=(const AtExit&) = delete;
    ~AtExit() { function_(); }

private:
    F function_;
};

} // namespace reprise
