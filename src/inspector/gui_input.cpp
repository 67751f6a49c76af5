#include "inspector/gui_input.hpp"

#include "platform/internal.hpp"

#include <imgui.h>

#include <algorithm>
#include <utility>

namespace reprise::inspector {
namespace {

#if IMGUI_VERSION_NUM >= 18700
constexpr ImGuiKey imgui_keypad_enter = ImGuiKey_KeypadEnter;
#else
constexpr ImGuiKey imgui_keypad_enter = ImGuiKey_KeyPadEnter;
#endif

constexpr std::pair<ImGuiKey, Control> editing_keys[] = {{ImGuiKey_Tab, Control::tab},
                                                         {ImGuiKey_LeftArrow, Control::left},
                                                         {ImGuiKey_RightArrow, Control::right},
                                                         {ImGuiKey_UpArrow, Control::up},
                                                         {ImGuiKey_DownArrow, Control::down},
                                                         {ImGuiKey_Home, Control::home},
                                                         {ImGuiKey_End, Control::end},
                                                         {ImGuiKey_Delete, Control::forward_delete},
                                                         {ImGuiKey_Backspace, Control::backspace},
                                                         {ImGuiKey_Enter, Control::enter},
                                                         {ImGuiKey_Escape, Control::escape},
                                                         {imgui_keypad_enter, Control::keypad_enter},
                                                         {ImGuiKey_A, Control::a},
                                                         {ImGuiKey_C, Control::c},
                                                         {ImGuiKey_V, Control::v},
                                                         {ImGuiKey_X, Control::x},
                                                         {ImGuiKey_Y, Control::y},
                                                         {ImGuiKey_Z, Control::z}};

const char* pasted_text(void* clipboard) {
    return static_cast<std::string*>(clipboard)->assign(current_window::clipboard()).c_str();
}

} // namespace

void set_up_input(ImGuiIO& io, std::string& clipboard) {
#if IMGUI_VERSION_NUM >= 18700
    // `Gui` spreads input over frames itself.
    io.ConfigInputTrickleEventQueue = false;
#else
    for (const auto& [key, control] : editing_keys) io.KeyMap[key] = static_cast<int>(control);
#endif

#if IMGUI_VERSION_NUM >= 19110
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Platform_ClipboardUserData = &clipboard;
    platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { current_window::set_clipboard(text); };
    platform.Platform_GetClipboardTextFn = [](ImGuiContext*) {
        return pasted_text(ImGui::GetPlatformIO().Platform_ClipboardUserData);
    };
#else
    io.ClipboardUserData = &clipboard;
    io.SetClipboardTextFn = [](void*, const char* text) { current_window::set_clipboard(text); };
    io.GetClipboardTextFn = pasted_text;
#endif
}

void submit_input(ImGuiIO& io, const GuiInput& input) {
    const auto down = [&](Control control) { return input.held[static_cast<std::size_t>(control)]; };
    const bool ctrl = down(Control::left_ctrl) || down(Control::right_ctrl);
    const bool shift = down(Control::left_shift) || down(Control::right_shift);
    const bool alt = down(Control::left_alt);

#if IMGUI_VERSION_NUM >= 18900
    io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    io.AddKeyEvent(ImGuiMod_Alt, alt);
#elif IMGUI_VERSION_NUM >= 18700
    io.AddKeyEvent(ImGuiKey_ModCtrl, ctrl);
    io.AddKeyEvent(ImGuiKey_ModShift, shift);
    io.AddKeyEvent(ImGuiKey_ModAlt, alt);
#else
    io.KeyCtrl = ctrl;
    io.KeyShift = shift;
    io.KeyAlt = alt;
#endif

#if IMGUI_VERSION_NUM >= 18700
    for (const auto& [key, control] : editing_keys) io.AddKeyEvent(key, down(control));
    if (input.pointer) io.AddMousePosEvent(input.pointer->x, input.pointer->y);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, down(Control::mouse_left));
    io.AddMouseButtonEvent(ImGuiMouseButton_Right, down(Control::mouse_right));
    io.AddMouseWheelEvent(-input.scroll.x, -input.scroll.y);
#else
    for (const auto& [key, control] : editing_keys) io.KeysDown[static_cast<int>(control)] = down(control);
    if (input.pointer) io.MousePos = {input.pointer->x, input.pointer->y};
    io.MouseDown[ImGuiMouseButton_Left] = down(Control::mouse_left);
    io.MouseDown[ImGuiMouseButton_Right] = down(Control::mouse_right);
    io.MouseWheelH = -input.scroll.x;
    io.MouseWheel = -input.scroll.y;
#endif
    io.AddInputCharactersUTF8(input.text.c_str());
}

bool is_editing_key(Control control) {
    return std::ranges::count(editing_keys, control, &std::pair<ImGuiKey, Control>::second) > 0;
}

} // namespace reprise::inspector
