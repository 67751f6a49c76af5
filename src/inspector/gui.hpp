#pragma once

#include "core/internal.hpp"
#include "inspector/gui_input.hpp"
#include "inspector/timings.hpp"
#include "render/internal.hpp"

#include <reprise/platform/device_event.hpp>

#include <deque>
#include <string>

struct ImGuiContext;

namespace reprise::inspector {

/// Dear ImGui in the window whose OpenGL context is current.
class Gui : NonCopyable {
public:
    /// It enlarges a window that is too small for the panels, if the desktop has room.
    Gui();
    ~Gui();

    /// Queues an event of the keyboard or the mouse. Its pointer is in the drawable's pixels.
    void take(const DeviceEvent& event);
    /// Forgets what is queued and what is held down.
    void release_all();
    void begin_frame(Vec2i drawable);
    /// Draws the frame over what the window holds.
    void end_frame();

    /// The drawable's pixels to one of ImGui's.
    float scale() const { return scale_; }
    /// Whether a text field has the keyboard.
    bool typing() const { return typing_; }
    /// Whether a click is still queued, which may give it to one.
    bool click_waits() const;

private:
    void feed_input();

    gl::Api gl_;
    ImGuiContext* context_;
    int context_restores_ = gl::context_restores();
    float scale_ = 1;
    bool typing_ = false;
    float pointer_rest_ = 0; ///< in seconds
    std::deque<DeviceEvent> queue_;
    GuiInput input_;
    std::string clipboard_;
    Stopwatch frame_time_;
};

/// During a frame: whether the pointer has stood still for a moment.
bool pointer_rests();

} // namespace reprise::inspector
