#include "inspector/gui.hpp"

#include "inspector/widgets.hpp"
#include "platform/internal.hpp"

#include <reprise/core/error.hpp>

#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

namespace reprise::inspector {
namespace {

void set_style(ImGuiStyle& style) {
    style.WindowPadding = {8, 8};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 4};
    style.CellPadding = {5, 2};
    style.IndentSpacing = 14;
    style.ScrollbarSize = 11;
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 3;

    const auto paint = [&](Color color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor{packed(color)};
    };
    paint(palette::text, {ImGuiCol_Text});
    paint(palette::faint, {ImGuiCol_TextDisabled});
    paint(palette::panel, {ImGuiCol_WindowBg});
    paint(palette::raised, {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg, ImGuiCol_Tab});
    paint(palette::control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator,
                             ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong, ImGuiCol_ScrollbarGrab});
    paint(palette::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                             ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrabHovered});
    paint(palette::chosen, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TabActive});
    paint(palette::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram});
    paint(Color{}.faded(0.025f), {ImGuiCol_TableRowBgAlt});
    paint(Color{.a = 0}, {ImGuiCol_ScrollbarBg});
}

bool start_backend(const gl::Api& gl) {
    return ImGui_ImplOpenGL3_Init(gl.is_es() ? "#version 300 es" : "#version 330 core");
}

void feed(const DeviceEvent& event, float scale, GuiInput& input) {
    switch (event.kind) {
    case DeviceEvent::Kind::pointer:
        input.pointer = Vec2{std::floor(event.position.x / scale), std::floor(event.position.y / scale)};
        break;
    case DeviceEvent::Kind::scroll: input.scroll += event.position; break;
    case DeviceEvent::Kind::text:
        if (event.text != "\b") input.text += event.text;
        break;
    case DeviceEvent::Kind::control: input.held[static_cast<std::size_t>(event.control)] = event.level > 0; break;
    default: break;
    }
}

} // namespace

Gui::Gui() : context_(ImGui::CreateContext()), scale_(current_window::pixel_ratio()) {
    current_window::enlarge();
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.UserData = &pointer_rest_;
    io.ConfigDragClickToInputText = true;
    set_up_input(io, clipboard_);
    set_style(ImGui::GetStyle());

    ImFontConfig font;
    font.OversampleH = 1;
    font.PixelSnapH = true;
    font.SizePixels = 13;
#if IMGUI_VERSION_NUM < 19200
    // Later versions rasterize the font for the screen's density themselves.
    font.SizePixels *= std::ceil(scale_);
    io.FontGlobalScale = 1 / std::ceil(scale_);
#endif
    io.Fonts->AddFontDefault(&font);
    if (!start_backend(gl_)) {
        ImGui::DestroyContext(context_);
        throw Error("the inspector cannot load OpenGL; on Debian, install libgl1");
    }
}

Gui::~Gui() {
    ImGui::SetCurrentContext(context_);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(context_);
}

void Gui::release_all() {
    queue_.clear();
    typing_ = false;
    input_.held.reset();
}

void Gui::begin_frame(Vec2i drawable) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    scale_ = current_window::pixel_ratio();
    io.DisplaySize = to_imgui(Vec2(drawable) / scale_);
    io.DisplayFramebufferScale = {scale_, scale_};
    // A slow frame must not make a key that is down for that one frame repeat.
    io.DeltaTime = static_cast<float>(std::clamp(frame_time_.seconds(), 1e-4, 0.05));
    frame_time_.start();
    feed_input();
    if (std::exchange(context_restores_, gl::context_restores()) != gl::context_restores()) {
        // Making its objects again is not enough, for the backend also remembers the sizes of its buffers.
        ImGui_ImplOpenGL3_Shutdown();
        start_backend(gl_);
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void Gui::end_frame() {
    ImGui::Render();
    typing_ = context_->WantTextInputNextFrame == 1;
    // Drawing that failed half way may have left a target of its own bound.
    gl_.bind_framebuffer(GL_FRAMEBUFFER, 0);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

/// ImGui sees only what is down when a frame begins, so a click or a key shorter than a frame would be lost. A frame
/// therefore gets one press or release, or else any moves and text.
void Gui::feed_input() {
    ImGuiIO& io = ImGui::GetIO();
    const std::optional<Vec2> pointer = input_.pointer;
    input_.scroll = {};
    input_.text.clear();
    while (!queue_.empty()) {
        const DeviceEvent event = queue_.front();
        const bool press = event.kind == DeviceEvent::Kind::control;
        if (press && (input_.pointer != pointer || !input_.text.empty())) break;
        queue_.pop_front();
        feed(event, scale_, input_);
        if (press) break;
    }
    pointer_rest_ = input_.pointer == pointer ? pointer_rest_ + io.DeltaTime : 0;
    submit_input(io, input_);
}

void Gui::take(const DeviceEvent& event) {
    // Each key takes a frame, and most of those that a player hammers mean nothing here.
    const bool key = event.kind == DeviceEvent::Kind::control && event.control < Control::left_ctrl;
    if (!key || is_editing_key(event.control)) queue_.push_back(event);
}

bool Gui::click_waits() const { return std::ranges::count(queue_, Control::mouse_left, &DeviceEvent::control) > 0; }

bool pointer_rests() { return *static_cast<const float*>(ImGui::GetIO().UserData) > 0.4f; }

} // namespace reprise::inspector
