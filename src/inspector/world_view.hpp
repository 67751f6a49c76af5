#pragma once

#include "inspector/views.hpp"
#include "inspector/widgets.hpp"

namespace reprise::detail {
class Table;
}

namespace reprise::inspector {

/// The scenes with their entities, and under them the fields of the selected entity or scene.
class WorldView {
public:
    explicit WorldView(ViewContext& context) : context_(context) {}

    void draw();

private:
    void draw_scene_rows(const detail::WorldData& world_data, std::size_t depth);
    void draw_entity_rows(const detail::Table& table);
    void draw_entity();
    void draw_scene(const detail::WorldData& world_data);
    void draw_part(std::string_view title, const EditTarget& target, bool open, bool editable);

    ViewContext& context_;
    ImGuiTextFilter filter_;
    /// The scene that is shown while no entity is: 0 is the game-wide world. By default, the top.
    std::size_t depth_ = SIZE_MAX;
};

} // namespace reprise::inspector
