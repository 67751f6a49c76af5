#include "render/scene_renderer.hpp"

namespace reprise::detail {

void SceneRenderer::draw_texts(const World& world, FrameCanvas& canvas) {
    canvas.reset(0);
    world.each([&](Entity entity, const Text& text, const Transform& transform) {
        canvas.set_layer(text.layer);
        const Transform place = transforms_.anchor(entity, transform);
        if (text.rich.empty())
            canvas.transformed_text(text.text, place, text.style);
        else
            canvas.transformed_text(text.rich, place, text.style);
    });
}

} // namespace reprise::detail
