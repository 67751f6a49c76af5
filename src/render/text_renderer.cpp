#include "render/text_renderer.hpp"

#include "text/internal.hpp"

#include <array>
#include <cmath>

namespace reprise::detail {
namespace {

/// One copy of a text's glyphs.
struct TextLayer {
    Vec2 shift{};
    Color color{};
    int outline = 0;
};

/// The shadow, the outline and the text itself, for glyphs whose pixels are drawn `stretch` wide.
std::array<TextLayer, 3> text_layers(const TextStyle& style, float stretch) {
    // The built-in font's own pixels grow with its size, and its shadow and outline with them.
    const int width = style.font ? std::clamp(static_cast<int>(std::lround(1 / stretch)), 1, 16) : 1;
    const int outline = style.outline.a > 0 ? width : 0;
    const float drop = static_cast<float>(width) * stretch;
    const Color opacity{.a = style.color.a};
    return {
        {{{drop, drop}, style.shadow * opacity, outline}, {{}, style.outline * opacity, outline}, {{}, style.color}}};
}

/// Whether the layers of a text, or the outlines of its neighbouring glyphs, would show through each other.
bool shows_overlaps(const TextStyle& style, const DrawState& state) {
    if (style.color.a == 0) return false;
    if (style.outline.a == 0) return style.shadow.a > 0 && style.color.a < 255;
    const bool has_translucent_shadow = style.shadow.a > 0 && style.shadow.a < 255;
    return style.color.a < 255 || style.outline.a < 255 || has_translucent_shadow || state.blend != Blend::alpha;
}

} // namespace

void TextRenderer::draw(const DrawList& list, const TextCommand& command, const DrawState& state,
                        const DrawTarget& destination) {
    const TextStyle& style = command.style;
    const TextLayout layout(assets_, style);
    const Affine& transform = command.transform;
    const float zoom =
        length(state.to_screen.x) * destination.scale * std::max(length(transform.x), length(transform.y));
    const float raster_size = layout.face().raster_size(layout.size() * zoom);
    // Outlines look best just as they were rasterized, even if that is up to half a pixel off in size.
    const bool fits = style.font && std::abs(raster_size - layout.size() * zoom) <= 0.5f;
    const float stretch = fits ? 1 / zoom : layout.size() / raster_size;
    const bool is_undistorted = transform.x.y == 0 && transform.x.x == transform.y.y;
    const bool is_sharp = (fits && is_undistorted) || !style.font;
    const std::array layers = text_layers(style, stretch);

    const auto draw_glyphs = [&](const TextLayer& layer, int stencil, StencilWrite write) {
        if (layer.color.a == 0) return;
        batcher_.set_style({&state, is_sharp, false, stencil, write});
        layout.place(list.text_of(command), [&](Glyph glyph, Vec2 pen) {
            const AtlasEntry& entry = atlas_.glyph(style.font, layout.face(), glyph, raster_size, layer.outline);
            if (entry.regions.empty()) return;
            const Rect source = entry.regions[0].area;
            Corners corners = corners_of(Rect::at(layer.shift + pen + entry.offset * stretch, source.size() * stretch));
            for (Vec2& corner : corners) corner = transform(corner);
            batcher_.add({corners, source, layer.color}, entry.regions);
        });
    };
    if (!shows_overlaps(style, state)) {
        for (const TextLayer& layer : layers) draw_glyphs(layer, 0, StencilWrite::none);
        return;
    }
    // Each pixel takes the topmost layer that covers it fully, and then the anti-aliased edges of those above.
    batcher_.flush();
    const bool has_soft_edges = style.font || state.effect.shader;
    const int lowest = destination.target->new_stencil_values(3);
    for (int i = 2; i >= 0; --i) draw_glyphs(layers[i], has_soft_edges ? lowest + i : lowest, StencilWrite::solid);
    for (int i = 0; i <= 2 && has_soft_edges; ++i) draw_glyphs(layers[i], lowest + i, StencilWrite::none);
}

} // namespace reprise::detail
