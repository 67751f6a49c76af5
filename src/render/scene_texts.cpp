#include "render/scene_renderer.hpp"

namespace reprise::detail {

void SceneRenderer::draw_texts(const World& world, FrameCanvas& canvas) {
    canvas.reset(0);
    world.each([&](Entity entity, const Text& text, const Transform& transform) {
        canvas.set_layer(text.layer);
        canvas.transformed_text(text.text, transforms_.anchor(entity, transform), text.style);
    });
}

} // namespace reprise::detail
