#include "inspector/views.hpp"

#include "inspector/widgets.hpp"
#include "sim/internal.hpp"
#include "world/internal.hpp"

namespace reprise::inspector {
namespace {

class ImGuiPanel final : public Panel {
public:
    explicit ImGuiPanel(ViewContext& context) : context_(context) {}

    void text(std::string_view text) override { wrapped(text); }
    void plot(std::string_view title, std::span<const float> values) override { line_plot(title, values); }
    void checkbox(std::string_view title, bool& on) override { ImGui::Checkbox(std::string{title}.c_str(), &on); }

    bool button(std::string_view title) override {
        ImGui::BeginDisabled(!context_.playback.editable());
        const bool clicked = ImGui::Button(std::string{title}.c_str());
        ImGui::EndDisabled();
        return clicked;
    }

private:
    void show_value(std::string_view title, const detail::TypeInfo& type, const void* value) override {
        if (type.kind == detail::Kind::structure && !is_one_line(type)) heading(title);
        ImGui::PushID(std::string{title}.c_str());
        show_fields(context_, title, type, value);
        ImGui::PopID();
    }

    void send_value(const detail::TypeInfo& type, const void* event, Entity to) override {
        if (context_.playback.editable()) context_.playback.edits().send(type, event, to);
    }

    void edit_value(const detail::TypeInfo& type, Entity entity) override {
        const Simulation& simulation = context_.playback.simulation();
        const detail::Universe& universe = detail::universe_of(simulation);
        const void* value =
            entity ? detail::find_component(simulation.world(), entity, type) : universe.scenes.top().find_state(type);
        if (!value) return;
        heading(type.short_name);
        ImGui::PushID(&type);
        ImGui::PushID(static_cast<int>(entity.index));
        edit_fields(context_, {type, value, entity});
        ImGui::PopID();
        ImGui::PopID();
    }

    ViewContext& context_;
};

} // namespace

void draw_game_panel(ViewContext& context, const detail::GamePanel& panel) {
    ImGuiPanel drawn{context};
    try {
        panel.fill(context.playback.simulation().world(), drawn);
    } catch (const std::exception& error) {
        wrapped(error.what(), palette::error);
    }
    if (!context.edit_error.empty()) wrapped(context.edit_error, palette::error);
}

} // namespace reprise::inspector
