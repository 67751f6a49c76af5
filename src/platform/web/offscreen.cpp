#include <reprise/platform/offscreen.hpp>

#include "platform/web/gl_window.hpp"

namespace reprise {

OffscreenContext::OffscreenContext(Vec2i) : window_(std::make_unique<detail::GlWindow>()) {}
OffscreenContext::~OffscreenContext() = default;

} // namespace reprise
