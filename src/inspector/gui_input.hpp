#pragma once

#include <reprise/core/math.hpp>
#include <reprise/platform/control.hpp>

#include <bitset>
#include <optional>
#include <string>

struct ImGuiIO;

// Dear ImGui takes input in another way from version 1.87, and the clipboard from 1.91.1. These serve each of them.
namespace reprise::inspector {

/// The keyboard and the mouse, as one frame is to see them.
struct GuiInput {
    std::bitset<detail::control_count> held{};
    /// In ImGui's pixels; nothing until it has moved.
    std::optional<Vec2> pointer{};
    /// Since the last frame.
    Vec2 scroll{};
    std::string text{};
};

/// Prepares the current context. `clipboard` holds what is pasted, and must outlive it.
void set_up_input(ImGuiIO& io, std::string& clipboard);
/// Call it before each frame begins.
void submit_input(ImGuiIO& io, const GuiInput& input);
/// Whether it is a key that edits text or moves in it.
bool is_editing_key(Control control);

} // namespace reprise::inspector
