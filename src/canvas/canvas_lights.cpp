#include "canvas/draw_list_builder.hpp"
#include "canvas/frame_canvas.hpp"

namespace reprise::detail {

void FrameCanvas::mark_surface(std::size_t first_quad, const NormalMap* normal_map, bool unlit) {
    DrawList& list = builder_->list;
    if (first_quad == list.quads.size()) return;
    list.surfaces.push_back({static_cast<std::uint32_t>(first_quad), static_cast<std::uint32_t>(list.quads.size()),
                             normal_map ? *normal_map : NormalMap{}, unlit});
}

std::unique_ptr<LightList>& FrameCanvas::lights() { return builder_->list.lights; }
void FrameCanvas::add_lighting(std::uint32_t index, int layer) { builder_->add_lighting(index, layer); }
void FrameCanvas::set_shows_game_wide(bool shows) { builder_->pass_view.shows_game_wide = shows; }
bool FrameCanvas::shows_game_wide() const { return builder_->pass_view.shows_game_wide; }
std::optional<std::uint32_t> FrameCanvas::target_slot() const { return builder_->pass_view.target; }

void DrawListBuilder::add_lighting(std::uint32_t index, int layer) {
    set_canvas_state({.layer = layer});
    start_run(DrawRun::Kind::lighting, index, state_index()).y = ~std::uint32_t{0};
}

} // namespace reprise::detail
