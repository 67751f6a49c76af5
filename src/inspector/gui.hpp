#pragma once

#include "inspector/timings.hpp"

#include <reprise/platform/device_event.hpp>

#include <bitset>
#include <deque>
#include <string>

struct ImGuiContext;

namespace reprise::inspector {

/// Dear ImGui in the window whose OpenGL context is current.
class Gui {
public:
    /// It enlarges a window that is too small for the panels, if the desktop has room.
    Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Queues an event of the keyboard or the mouse. Its pointer is in the drawable's pixels.
    void take(const DeviceEvent& event) { queue_.push_back(event); }
    /// Forgets what is queued and what is held down.
    void release_all();
    void begin_frame(Vec2i drawable);
    /// Draws the frame over what the window holds.
    void end_frame();

    /// The drawable's pixels to one of ImGui's.
    float scale() const { return scale_; }
    /// Whether a text field has the keyboard.
    bool typing() const { return typing_; }

private:
    using Controls = std::bitset<control_count>;

    void feed_input();
    /// False if the event must wait for the next frame.
    static bool feed(const DeviceEvent& event, float scale, Controls& moved);

    ImGuiContext* context_;
    float scale_ = 1;
    bool typing_ = false;
    std::deque<DeviceEvent> queue_;
    std::string clipboard_;
    Stopwatch frame_time_;
};

} // namespace reprise::inspector
