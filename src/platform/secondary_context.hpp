#pragma once

#include <reprise/core/function_ref.hpp>
#include <reprise/platform/offscreen.hpp>

namespace reprise {

/// A hidden OpenGL context that leaves whichever was current as it is, so that it can work beside a window or alone.
class SecondaryContext {
public:
    /// Throws an `Error` if there is no OpenGL.
    SecondaryContext();
    ~SecondaryContext();

    /// Makes it current while `draw` runs.
    void use(FunctionRef<void()> draw) const;

private:
    std::unique_ptr<detail::GlWindow> window_;
};

} // namespace reprise
