#include "render/text_renderer.hpp"

#include "render/text_effects.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

constexpr float max_outline_width = 256;
/// Glyphs with a wider outline than this on the display are rasterized smaller, and stretched.
constexpr float max_raster_outline = 32;

/// The copies of a text's glyphs, from the lowest up.
enum class TextLayer { shadow, outline, fill };
constexpr TextLayer text_layers[] = {TextLayer::shadow, TextLayer::outline, TextLayer::fill};

/// How the glyphs of one look get to the display.
struct GlyphPlan {
    GlyphVariant variant{}; ///< With the outline, if the style has one.
    float stretch = 1;      ///< The text's pixels to one of a bitmap.
    Vec2 shadow_offset{};
    bool is_sharp = true;
    bool is_one_to_one = false; ///< A bitmap's pixels are those of the display.
};

/// `zoom` is the display's pixels to one of the text.
GlyphPlan plan_glyphs(const GlyphLook& look, const TextStyle& style, float zoom, bool is_undistorted) {
    const Face& face = *look.face.face;
    const bool is_pixel_art = face.is_pixel_art();
    const float size = look.size * look.face.scale;
    const float width = style.outline_width > 0 ? std::min(style.outline_width, max_outline_width) : 0;
    const float raster_size =
        face.raster_size(size * (width * zoom > max_raster_outline ? max_raster_outline / width : zoom));
    // Outlines look best just as they were rasterized, even if that is up to half a pixel off in size.
    const bool fits = !is_pixel_art && std::abs(raster_size - size * zoom) <= 0.5f;

    GlyphPlan plan{.stretch = fits ? 1 / zoom : size / raster_size, .is_one_to_one = fits && is_undistorted};
    plan.is_sharp = is_pixel_art || plan.is_one_to_one;
    const auto in_bitmap = [&](float pixels, float most) {
        return std::clamp(std::round(pixels / plan.stretch), 1.0f, most);
    };
    // A pixel font's own pixels grow with its size, and its shadow and outline with them.
    const float thin = is_pixel_art ? 1 : in_bitmap(1, 16);
    const bool is_round = width > 0 && !is_pixel_art;
    const float outline = is_round ? in_bitmap(width * subpixel_steps, 2 * max_raster_outline * subpixel_steps)
                                   : (width > 0 ? in_bitmap(width, 2 * max_raster_outline) : thin) * subpixel_steps;
    plan.variant = {.size = static_cast<std::uint16_t>(raster_size),
                    .outline = static_cast<std::uint16_t>(style.outline.a > 0 ? outline : 0),
                    .thickening = static_cast<std::uint8_t>(look.thickening > 0 ? in_bitmap(look.thickening, 255) : 0),
                    .is_slanted = look.face.lacks_italic,
                    .has_round_outline = is_round && style.outline.a > 0,
                    .is_padded = !plan.is_sharp};
    plan.shadow_offset = style.shadow_offset == Vec2{} ? Vec2{thin, thin} * plan.stretch : style.shadow_offset;
    return plan;
}

/// Moves a pen onto a pixel of the display, and gives the subpixel steps that its glyph must make up for. Whole pixels
/// alone would space the letters unevenly. They count from the text's origin, so moving text keeps its shape.
std::uint8_t snap_pen(Vec2& pen, float zoom) {
    const float steps = std::round(pen.x * zoom * subpixel_steps), whole = std::floor(steps / subpixel_steps);
    pen = Vec2{whole, std::floor(pen.y * zoom + 0.5f)} / zoom;
    const float rest = steps - whole * subpixel_steps;
    return rest > 0 && rest < subpixel_steps ? static_cast<std::uint8_t>(rest) : 0;
}

/// Whether the layers of a text, or the outlines of its neighbouring glyphs, would show through each other.
bool shows_overlaps(const TextStyle& style, bool fades, const DrawState& state) {
    if (style.color.a == 0) return false;
    if (style.outline.a == 0) return style.shadow.a > 0 && fades;
    const bool has_translucent_shadow = style.shadow.a > 0 && style.shadow.a < 255;
    return fades || style.outline.a < 255 || has_translucent_shadow || state.blend != Blend::alpha;
}

Corners mapped_corners(Rect area, const Affine& transform) {
    Corners corners = corners_of(area);
    for (Vec2& corner : corners) corner = transform(corner);
    return corners;
}

} // namespace

void TextRenderer::draw(const DrawList& list, const TextCommand& command, const DrawState& state,
                        const DrawTarget& destination) {
    const TextStyle& style = command.style;
    const std::string_view language = list.languages[command.language];
    if (command.is_rich) Describe<RichText>::set_text(rich_, list.text_of(command));
    const TextLayout layout = command.is_rich ? TextLayout(assets_, rich_, style, language)
                                              : TextLayout(assets_, list.text_of(command), style, language);
    const Affine& transform = command.transform;
    const float zoom =
        length(state.to_screen.x) * destination.scale * std::max(length(transform.x), length(transform.y));
    if (!std::isnormal(zoom)) return;
    const bool is_undistorted = transform.x.y == 0 && transform.x.x == transform.y.y;

    bool has_pictures = false;
    const GlyphLook* planned = nullptr;
    GlyphPlan plan;
    const auto draw_layer = [&](TextLayer layer, int stencil, StencilWrite write) {
        const Color opacity{.a = style.color.a};
        const Color beneath = (layer == TextLayer::shadow ? style.shadow : style.outline) * opacity;
        if ((layer == TextLayer::fill ? style.color.a : beneath.a) == 0) return;
        std::optional<bool> is_sharp;
        layout.for_each_glyph([&](const PlacedGlyph& glyph, const GlyphLook& look, Vec2 pen) {
            has_pictures |= static_cast<bool>(look.picture);
            if (look.picture) return;
            if (std::exchange(planned, &look) != &look) plan = plan_glyphs(look, style, zoom, is_undistorted);
            if (std::exchange(is_sharp, plan.is_sharp) != plan.is_sharp)
                batcher_.set_style({&state, plan.is_sharp, false, stencil, write});

            GlyphVariant variant = plan.variant;
            Color color = style.color;
            if (command.is_rich) {
                pen += effect_offset(look, glyph.grapheme, command.time);
                color = effect_color(look, color, glyph.grapheme, command.time);
            }
            if (plan.is_one_to_one) variant.shift = snap_pen(pen, zoom);
            if (layer == TextLayer::shadow) pen += plan.shadow_offset;
            if (layer == TextLayer::fill) {
                variant.outline = 0;
                variant.has_round_outline = false;
            } else {
                color = (layer == TextLayer::shadow ? style.shadow : style.outline) * Color{.a = color.a};
            }
            const AtlasEntry& entry = atlas_.glyph(look.face, glyph.glyph, variant);
            if (entry.regions.empty()) return;
            const Rect source = entry.regions[0].area;
            const Rect area = Rect::at(pen + entry.offset * plan.stretch, source.size() * plan.stretch);
            batcher_.add({mapped_corners(area, transform), source, color}, entry.regions);
        });
    };

    bool fades = style.color.a < 255;
    if (command.is_rich && (style.outline.a > 0 || style.shadow.a > 0)) {
        layout.for_each_glyph([&](const PlacedGlyph&, const GlyphLook& look, Vec2) {
            fades |= look.effects.pulse > 0 || look.color.value_or(Color{}).a < 255;
        });
    }
    if (shows_overlaps(style, fades, state)) {
        bool has_soft_edges = static_cast<bool>(state.effect.shader);
        layout.for_each_glyph(
            [&](const PlacedGlyph&, const GlyphLook& look, Vec2) { has_soft_edges |= !!look.face.font; });
        // Each pixel takes the topmost layer that covers it fully, and then the anti-aliased edges of those above.
        batcher_.flush();
        const int lowest = destination.target->new_stencil_values(3);
        for (int i = 2; i >= 0; --i)
            draw_layer(text_layers[i], has_soft_edges ? lowest + i : lowest, StencilWrite::solid);
        for (int i = 0; i <= 2 && has_soft_edges; ++i) draw_layer(text_layers[i], lowest + i, StencilWrite::none);
    } else {
        for (const TextLayer layer : text_layers) draw_layer(layer, 0, StencilWrite::none);
    }
    if (has_pictures) draw_pictures(layout, command, state, zoom);
}

void TextRenderer::draw_pictures(const TextLayout& layout, const TextCommand& command, const DrawState& state,
                                 float zoom) {
    layout.for_each_glyph([&](const PlacedGlyph& glyph, const GlyphLook& look, Vec2 pen) {
        if (!look.picture || look.picture_source.empty()) return;
        // Small pictures are pixel art, as the built-in prompts are.
        const float enlargement = look.picture_area.height * zoom / look.picture_source.height;
        const bool is_sharp = enlargement == 1 || (enlargement > 1 && look.picture_source.height <= 32);
        batcher_.set_style({.state = &state, .sharp = is_sharp, .mipmaps = !is_sharp});
        pen += effect_offset(look, glyph.grapheme, command.time);
        const Color tint{.a = effect_color(look, command.style.color, glyph.grapheme, command.time).a};
        const Rect area = Rect::at(pen + look.picture_area.position(), look.picture_area.size());
        batcher_.add({mapped_corners(area, command.transform), look.picture_source, tint},
                     atlas_.image(look.picture, false).regions);
    });
}

} // namespace reprise::detail
