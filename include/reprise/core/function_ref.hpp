#pragma once

#include <type_traits>

namespace reprise {

/// A non-owning reference to a callable, for a callback that is called before the function returns.
template <class Signature>
class FunctionRef;

/// A lambda passed to a function that calls it before returning. It neither owns nor allocates.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
public:
    template <class F>
        requires(!std::is_same_v<F, FunctionRef> && std::is_invocable_r_v<Result, const F&, Args...>)
    FunctionRef(const F& function)
        : function_(&function), call_([](const void* f, Args... args) -> Result {
              return (*static_cast<const F*>(f))(static_cast<Args&&>(args)...);
          }) {}

    Result operator()(Args... args) const { return call_(function_, static_cast<Args&&>(args)...); }

private:
    const void* function_;
    Result (*call_)(const void*, Args...);
};

} // namespace reprise
