#include "inspector/views.hpp"

#include "inspector/widgets.hpp"
#include "sim/internal.hpp"

#include <fmt/core.h>

namespace reprise::inspector {
namespace {

bool is_games_own(const detail::TypeInfo* type) { return !type->name.starts_with("reprise::"); }

/// The names of the game's own types, or of the engine's.
std::string names_of(std::span<const detail::TypeInfo* const> types, bool own) {
    std::string names;
    for (const detail::TypeInfo* type : types) {
        if (is_games_own(type) == own) (names += names.empty() ? "" : " ") += type->short_name;
    }
    return names;
}

std::string status_of(const detail::WorldData& world_data) {
    std::size_t count = 0;
    for (const detail::Table* table : world_data.tables()) count += table->size();
    return fmt::format("{} {}{}{}", count, count == 1 ? "entity" : "entities",
                       world_data.clock_state.ticks ? "" : ", stopped", world_data.allowed.drawn ? "" : ", hidden");
}

const detail::Universe& universe_of(const ViewContext& context) {
    return detail::universe_of(context.playback.simulation());
}

class WorldView {
public:
    explicit WorldView(ViewContext& context) : context_(context) {}

    void draw() {
        const auto worlds = universe_of(context_).scenes.all();
        if (context_.reveal_entity) filter_.Clear();
        filter_field(filter_, "Filter by component", -FLT_MIN);
        ImGui::BeginChild("scenes", {0, std::floor(ImGui::GetContentRegionAvail().y * 0.33f)});
        for (std::size_t depth = worlds.size(); depth-- > 0;) draw_scene_rows(*worlds[depth], depth);
        ImGui::EndChild();
        context_.reveal_entity = false;

        ImGui::Separator();
        if (!context_.edit_error.empty()) wrapped(context_.edit_error, palette::error);
        if (!context_.playback.editable() && context_.playback.can_take_over())
            label("To edit, take over (F8).", palette::past);
        ImGui::BeginChild("selected");
        context_.entity ? draw_entity() : draw_scene(*worlds[std::min(depth_, worlds.size() - 1)]);
        ImGui::EndChild();
    }

private:
    void draw_scene_rows(const detail::WorldData& world_data, std::size_t depth) {
        const std::size_t top = world_data.universe.scenes.stack().size();
        const std::optional selected = world_data.universe.entities.find(context_.entity);
        if (context_.reveal_entity && selected && &selected->table->world_data() == &world_data)
            ImGui::SetNextItemOpen(true);
        ImGuiTreeNodeFlags flags =
            ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_SpanAvailWidth;
        if (!context_.entity && depth == std::min(depth_, top)) flags |= ImGuiTreeNodeFlags_Selected;
        const bool open =
            ImGui::TreeNodeEx(std::to_string(depth).c_str(), flags, "%s", std::string{world_data.name()}.c_str());
        if (ImGui::IsItemClicked() && !ImGui::IsItemToggledOpen()) {
            context_.entity = {};
            depth_ = depth == top ? SIZE_MAX : depth;
        }
        ImGui::SameLine();
        label(status_of(world_data), palette::faint);
        if (!open) return;
        // Those that the game has given a component of its own are what one looks for.
        for (const bool own : {true, false}) {
            for (const detail::Table* table : world_data.tables()) {
                if (table->size() > 0 && std::ranges::any_of(table->types(), is_games_own) == own)
                    draw_entity_rows(*table);
            }
        }
        ImGui::TreePop();
    }

    void draw_entity_rows(const detail::Table& table) {
        const std::string own = names_of(table.types(), true), engines = names_of(table.types(), false);
        if (!passes(filter_, own + ' ' + engines)) return;
        const std::optional selected = table.world_data().universe.entities.find(context_.entity);
        if (context_.reveal_entity && selected && selected->table == &table) {
            const float above = static_cast<float>(selected->row) * ImGui::GetTextLineHeightWithSpacing();
            ImGui::SetScrollY(ImGui::GetCursorPosY() + above - ImGui::GetWindowHeight() / 2);
        }
        each_in_view(table.size(), [&](std::size_t i) {
            const Entity entity = table.entity(i);
            const bool active = !table.absent(i);
            if (row(static_cast<int>(entity.index), entity == context_.entity)) context_.entity = entity;
            label(fmt::format("{:<5}{}{}{}", name_of(entity), active ? "" : "(inactive) ", own, own.empty() ? "" : " "),
                  active ? palette::text : palette::faint);
            ImGui::SameLine(0, 0);
            label(engines, palette::faint);
        });
    }

    void draw_entity() {
        const Entity entity = context_.entity;
        const std::optional slot = universe_of(context_).entities.find(entity);
        label("Entity " + name_of(entity));
        ImGui::SameLine();
        if (!slot) return label("does not live at this tick", palette::faint);
        const detail::Table& table = *slot->table;
        label(fmt::format("in {}, generation {}", table.world_data().name(), entity.generation), palette::faint);
        for (const bool own : {true, false}) {
            for (const detail::TypeInfo* type : table.types()) {
                if (is_games_own(type) != own) continue;
                draw_part(type->short_name, {*type, table.cell(*type, slot->row), entity},
                          own || type->short_name == "Transform" || table.types().size() == 1, true);
            }
        }
    }

    void draw_scene(const detail::WorldData& world_data) {
        label(world_data.scene ? fmt::format("Scene {}", world_data.name()) : "Game-wide state");
        ImGui::SameLine();
        label(fmt::format("clock at {}{}", world_data.queue.now(),
                          world_data.clock.scale == 1 ? "" : fmt::format(", scale {}", world_data.clock.scale)),
              palette::faint);
        for (const Name& rule : world_data.paused)
            label(fmt::format("The rule \"{}\" is paused", rule.view()), palette::past);
        const auto draw_state = [&](const detail::AnyValue& state) {
            // An edit reaches state as the top scene sees it.
            const bool reached = world_data.universe.scenes.top().find_state(state.type()) == state.get();
            draw_part(state.type().short_name, {state.type(), state.get()}, is_games_own(&state.type()), reached);
        };
        if (world_data.scene) draw_state(world_data.scene);
        for (const bool own : {true, false}) {
            for (const detail::AnyValue& state : world_data.state) {
                if (is_games_own(&state.type()) == own) draw_state(state);
            }
        }
        const auto draw_fixed = [&]<class T>(const char* title, const T& value) {
            draw_part(title, {detail::type_of<T>(), &value}, false, false);
        };
        draw_fixed("Clock", world_data.clock);
        if (world_data.scene) return draw_fixed("Lets those below", world_data.lets_below);
        detail::InputNode input;
        world_data.universe.input.capture(input);
        draw_fixed("Held input", input);
        draw_fixed("Random streams", world_data.universe.random);
    }

    void draw_part(std::string_view title, const EditTarget& target, bool open, bool editable) {
        const detail::TypeInfo& type = target.type;
        const bool empty = type.kind == detail::Kind::structure && type.fields.empty();
        ImGui::PushID(&type);
        ImGui::PushStyleColor(ImGuiCol_Header, packed(palette::raised));
        const ImGuiTreeNodeFlags flags = empty ? ImGuiTreeNodeFlags_Leaf : open ? ImGuiTreeNodeFlags_DefaultOpen : 0;
        open = ImGui::CollapsingHeader(std::string{title}.c_str(), flags);
        ImGui::PopStyleColor();
        if (open && !empty)
            editable ? edit_fields(context_, target) : show_fields(context_, "value", type, target.value);
        ImGui::PopID();
    }

    ViewContext& context_;
    ImGuiTextFilter filter_;
    /// The scene that is shown while no entity is: 0 is the game-wide world. By default, the top.
    std::size_t depth_ = SIZE_MAX;
};

} // namespace

View make_world_view(ViewContext& context) {
    return [view = std::make_shared<WorldView>(context)] { view->draw(); };
}

} // namespace reprise::inspector
