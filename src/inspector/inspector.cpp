#include "inspector/internal.hpp"

#include "inspector/gui.hpp"
#include "inspector/views.hpp"
#include "inspector/widgets.hpp"

#include <reprise/render/presenter.hpp>

namespace reprise {
namespace inspector {
namespace {

constexpr float gutter = 4;

void begin_pane(const char* id, Rect area, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos(to_imgui(area.position()));
    ImGui::SetNextWindowSize(to_imgui(area.size()));
    flags |= ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
             ImGuiWindowFlags_NoBringToFrontOnFocus;
    ImGui::Begin(id, nullptr, flags);
}

/// A line between two panes that can be dragged. Returns how far it was, in this frame.
Vec2 draw_divider(const char* id, Rect area) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, 0);
    begin_pane(id, area);
    ImGui::Button("##drag", to_imgui(area.size()));
    const Vec2 moved = ImGui::IsItemActive() ? from_imgui(ImGui::GetIO().MouseDelta) : Vec2{};
    ImGui::End();
    ImGui::PopStyleVar(3);
    return moved;
}

/// Lays the views out around the game, and shares the player's devices between them and it.
class ImGuiInspector final : public Inspector {
public:
    ImGuiInspector(InspectedRun& run, Presenter& presenter, const ScreenOptions& screen,
                   const InspectorOptions& options)
        : context_{{run, options.rewind_bytes}}, presenter_(presenter), screen_(screen), game_panels_(options.panels) {
        set_open(options.open);
    }

    void begin() override { context_.playback.begin(); }
    Transport& transport() override { return context_.playback; }
    void take_over() override { context_.take_over(); }

    bool take(DeviceEvent& event) override {
        using EventKind = DeviceEvent::Kind;
        if (event.kind == EventKind::pointer) pointer_ = event.position;
        if (event.kind == EventKind::control && use_key(event.control, event.level > 0)) return true;
        const bool is_typing = event.kind == EventKind::text || event.kind == EventKind::paste ||
                               event.kind == EventKind::edit ||
                               (event.kind == EventKind::composition && !event.text.empty());
        const bool is_pointing = event.kind == EventKind::pointer || event.kind == EventKind::scroll;
        const bool is_key = event.kind == EventKind::control && !on_gamepad(event.control);
        if (!open() || !(is_typing || is_pointing || is_key)) return false;
        const bool captured = captures(event);
        gui_->take(event);
        // The first finger is the mouse.
        if (event.finger == 0 && std::exchange(finger_level_, event.level) != event.level)
            gui_->take({.control = Control::mouse_left, .level = event.level});
        if (event.kind == EventKind::pointer) event.position -= game_area_.position();
        // The game must hear the end of all that it heard begin.
        const bool ends = (is_key || event.finger) && event.level == 0;
        return captured && !ends;
    }

    Rect game_area(Vec2i drawable) const override {
        return open() ? Rect::at(game_area_.position(), Vec2(game_pixels())) : Rect::at({}, Vec2(drawable));
    }
    bool is_open() const override { return open(); }

    double speed() const override { return halted() ? 0 : context_.playback.speed; }

    void advance(int due_ticks) override {
        const Stopwatch time;
        context_.playback.advance(due_ticks, [&] { return time.seconds() > seconds_for_ticks; });
        if (const EventId stop = context_.playback.take_stop_event()) {
            set_open(true);
            if (const LoggedEvent* event = context_.playback.log().find(stop)) context_.select(*event);
        }
    }

    void draw(Vec2i drawable, float fraction) override {
        if (halted()) fraction = 1;
        if (!open()) {
            show_game(drawable, {}, fraction);
            if (off_normal_time() && !context_.playback.has_bar) draw_badge(drawable);
            return;
        }
        gui_->begin_frame(drawable);
        const Vec2 size = from_imgui(ImGui::GetIO().DisplaySize);
        const Rect middle = draw_panes(size);
        game_area_ = Rect::at(middle.position() * gui_->scale(), middle.size() * gui_->scale());
        show_game(drawable, game_area_, fraction);
        draw_over_game(middle);
        popup_open_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
        gui_->end_frame();
    }

    bool finished() const override { return !open() && context_.playback.at_end(); }
    void leave() override { context_.playback.leave(); }

private:
    bool open() const { return context_.playback.watched; }
    bool halted() const { return context_.playback.halted(); }
    /// Whether time goes otherwise than a player expects.
    bool off_normal_time() const { return speed() != 1 || context_.playback.timeline().in_past(); }
    Vec2i game_pixels() const { return {static_cast<int>(game_area_.width), static_cast<int>(game_area_.height)}; }
    bool points_at_game() const { return game_area_.contains(pointer_) && !popup_open_; }
    bool picking() const { return context_.playback.paused || ctrl_; }

    bool captures(const DeviceEvent& event) const {
        if (event.kind == DeviceEvent::Kind::pointer || event.kind == DeviceEvent::Kind::scroll)
            return !points_at_game();
        if (event.control >= Control::mouse_left) return !points_at_game() || picking();
        return gui_->typing() || (gui_->click_waits() && !points_at_game());
    }

    void set_open(bool open) {
        context_.playback.watched = open;
        if (open && !gui_) gui_.emplace();
        if (gui_) gui_->release_all();
        if (open) gui_->take({.kind = DeviceEvent::Kind::pointer, .position = pointer_});
    }

    bool use_key(Control key, bool pressed) {
        if (key == Control::left_ctrl || key == Control::right_ctrl) ctrl_ = pressed;
        if (!pressed) return false;
        if (key == Control::f1) set_open(!open());
        return key == Control::f1 || ((open() || off_normal_time()) && use_time_key(context_, key));
    }

    /// Draws the game into `area` of the drawable, or into all of it if that is empty. While the inspector is open, an
    /// error in the game's drawing is shown instead of thrown.
    void show_game(Vec2i drawable, Rect area, float fraction) {
        const Stopwatch time;
        draw_error_.clear();
        try {
            presenter_.compose(fraction);
            presenter_.show(drawable, area);
        } catch (const Error& error) {
            if (!open()) throw;
            draw_error_ = error.what();
            context_.playback.paused = true;
        }
        draw_seconds_ += (time.seconds() - draw_seconds_) / 16;
    }

    void draw_over_game(Rect pane) {
        begin_pane("game", pane, ImGuiWindowFlags_NoBackground);
        const Rect box = letterbox(screen_.size, game_pixels(), screen_.scaling);
        if (!draw_error_.empty()) {
            ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, IM_COL32_BLACK);
            wrapped("The game cannot be drawn: " + draw_error_, palette::error);
        } else if (!box.empty()) {
            const Rect picture =
                Rect::at((game_area_.position() + box.position()) / gui_->scale(), box.size() / gui_->scale());
            draw_selection(context_, picture, screen_.size, context_.playback.paused || ImGui::GetIO().KeyCtrl);
        }
        ImGui::End();
    }

    /// Returns the room that is left for the game.
    Rect draw_panes(Vec2 size) {
        begin_pane("time", {0, 0, size.x, bar_height_});
        draw_time_bar(context_);
        const float top = std::exchange(bar_height_, ImGui::GetCursorPosY());
        ImGui::End();

        const float left = std::floor(size.x * width_share_);
        const float height_share =
            height_share_.value_or(fitting_share({std::max(left, 1.f), std::max(size.y - top, 1.f)}));
        const float bottom = std::round(top + (size.y - top) * height_share);
        begin_pane("side", {left + gutter, top, size.x - left - gutter, size.y - top});
        draw_side();
        ImGui::End();
        begin_pane("events", {0, bottom + gutter, left, size.y - bottom - gutter});
        draw_events_();
        ImGui::End();

        const float across = draw_divider("vertical", {left, top, gutter, size.y - top}).x;
        const float down = draw_divider("horizontal", {0, bottom, left, gutter}).y;
        width_share_ = std::clamp(width_share_ + across / size.x, 0.2f, 0.9f);
        if (down != 0) height_share_ = std::clamp(height_share + down / std::max(size.y - top, 1.f), 0.1f, 0.9f);
        return {0, top, std::max(left, 1.f), std::max(bottom - top, 1.f)};
    }

    /// A little over half of the height of `room`, or more if pixel art then fits at a larger whole factor.
    float fitting_share(Vec2 room) const {
        constexpr float usual = 0.57f, most = 0.68f;
        const Vec2 step = Vec2(screen_.size) / gui_->scale() / room;
        return std::max(usual, std::floor(std::min(1 / step.x, most / step.y)) * step.y);
    }

    void draw_side() {
        if (!ImGui::BeginTabBar("side", ImGuiTabBarFlags_FittingPolicyScroll)) return;
        const auto tab = [](const std::string& title, bool select, FunctionRef<void()> fill) {
            if (!ImGui::BeginTabItem(title.c_str(), nullptr, select ? ImGuiTabItemFlags_SetSelected : 0)) return;
            ImGui::BeginChild("view");
            fill();
            ImGui::EndChild();
            ImGui::EndTabItem();
        };
        tab("World", context_.reveal_entity, draw_world_);
        tab("Time", false, [&] { draw_time_view(context_.playback.timings(), presenter_.stats(), draw_seconds_); });
        tab("Assets", false, [&] { draw_assets_view(context_.assets(), presenter_.stats()); });
        for (std::size_t i = 0; i < game_panels_.size(); ++i) {
            tab(game_panels_[i].title + "###" + std::to_string(i), false,
                [&] { draw_game_panel(context_, game_panels_[i]); });
        }
        ImGui::EndTabBar();
    }

    void draw_badge(Vec2i drawable) {
        gui_->begin_frame(drawable);
        ImGui::SetNextWindowPos({8, 8});
        ImGui::Begin("badge", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
        draw_status(context_.playback);
        ImGui::SameLine();
        label("(F1)", palette::faint);
        ImGui::End();
        gui_->end_frame();
    }

    ViewContext context_;
    Presenter& presenter_;
    ScreenOptions screen_;
    View draw_world_ = make_world_view(context_);
    View draw_events_ = make_events_view(context_);
    std::span<const detail::GamePanel> game_panels_;
    /// Made when the inspector is first opened.
    std::optional<Gui> gui_;

    /// What composing and submitting a frame has taken of late.
    double draw_seconds_ = 0;
    std::string draw_error_;
    float bar_height_ = 56;
    /// The game's share of the window's width, and, once the user has set it, of its height under the bar.
    float width_share_ = 0.7f;
    std::optional<float> height_share_;
    /// In the drawable's pixels, as is the pointer.
    Rect game_area_;
    Vec2 pointer_;
    float finger_level_ = 0;
    bool ctrl_ = false;
    bool popup_open_ = false;
};

} // namespace
} // namespace inspector

bool is_shipped() { return false; }

std::unique_ptr<Inspector> make_inspector(InspectedRun& run, Presenter& presenter, const ScreenOptions& screen,
                                          const InspectorOptions& options) {
    return std::make_unique<inspector::ImGuiInspector>(run, presenter, screen, options);
}

} // namespace reprise
