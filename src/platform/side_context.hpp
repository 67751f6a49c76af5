#pragma once

#include <reprise/core/function_ref.hpp>
#include <reprise/platform/offscreen.hpp>

namespace reprise {

/// An unseen OpenGL context that leaves whichever was current as it is, so that it can work beside a window or alone.
class SideContext {
public:
    /// Throws an `Error` if there is no OpenGL.
    SideContext();
    ~SideContext();

    /// Makes it current while `draw` runs.
    void use(FunctionRef<void()> draw) const;

private:
    std::unique_ptr<detail::GlWindow> window_;
};

} // namespace reprise
