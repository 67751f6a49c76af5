#include "light/frame_lights.hpp"
#include "light/shadow_quads.hpp"
#include "light/surfaces.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// The light map holds lights at this fraction of their value.
constexpr float stored_share = 0.5f;
/// Enough for the lights of a small screen to need one round.
constexpr int least_mask_side = 512;

int downscale_of(const Lighting& lighting, const LitPass& pass) {
    constexpr int most = 16, most_smooth_rows = 720;
    if (lighting.downscale > 0) return std::min(lighting.downscale, most);
    const int rows = pass.destination.target->texture.size.y;
    return pass.sharp ? 1 : std::min((rows + most_smooth_rows - 1) / most_smooth_rows, most);
}

Rect whole_pixels_around(Rect area) {
    const Vec2 low{std::floor(area.x), std::floor(area.y)};
    return Rect::at(low, Vec2{std::ceil(area.right()), std::ceil(area.bottom())} - low);
}

/// The values of `LightQuad::c` for the light's shader.
std::array<float, 4> cone_of(const PlacedLight& light, const Affine& view) {
    if (light.half_spread >= pi) return {0, 0, -1, 1};
    const Vec2 ahead = normalized(view.x * light.direction.x + view.y * light.direction.y);
    const float outer = cos(light.half_spread), inner = cos(light.half_spread * (1 - light.feather));
    return {ahead.x, ahead.y, outer, 1 / std::max(inner - outer, 1e-6f)};
}

class LightRenderer final : public LightResources {
public:
    explicit LightRenderer(const gl::Api& gl) : gl_(gl) {}

    void draw(const FrameLights& frame, const LitView& view, const LitPass& pass) {
        area_ = pass.destination.pixels_of(pass.state.clip);
        if (area_.empty()) return;
        pass_ = &pass;
        downscale_ = downscale_of(view.lighting, pass);
        surfaces_ = surface_renderer_.draw(frame, view, pass, area_, downscale_);
        draw_light_map(frame, view);
        combine(view);
        count_textures(pass.stats);
    }

private:
    Vec2i map_size() const { return downscaled(area_, downscale_); }

    void draw_light_map(const FrameLights& frame, const LitView& view) {
        stream_.clear(with_room(light_map_, gl_, map_size()), map_size(), {0, 0, 0, 0});
        const float shrink = 1 / static_cast<float>(downscale_);
        const Affine to_map =
            view_in(pass_->destination, pass_->state, pass_->sharp).then(-area_.position(), {shrink, shrink});
        open_lights_.clear();
        begin_round();
        for (const PlacedLight& light : std::span(frame.lights).subspan(view.first_light, view.light_count))
            add(light, std::span(frame.edges).subspan(light.first_edge, light.edge_count), to_map);
        end_round();
        draw_lights(open_lights_, false);
    }

    void add(const PlacedLight& light, std::span<const ShadowEdge> edges, const Affine& to_map) {
        const Rect area = intersection(whole_pixels_around(light.bounds(to_map)), Rect::at({}, Vec2(map_size())));
        if (area.empty()) return;
        const float density = length(to_map.x), radius = light.radius * density;
        const Vec2 center = to_map(light.center);
        const auto [red, green, blue] = light.color;
        LightQuad quad{corners_of(area),
                       {center.x, center.y, 1 / (radius * radius), light.height * density},
                       {red * stored_share, green * stored_share, blue * stored_share, 0},
                       cone_of(light, to_map),
                       {0, 0, static_cast<float>(downscale_) / static_cast<float>(surfaces_.downscale), 0}};
        if (edges.empty()) return open_lights_.push_back(quad);

        const Vec2 shift = find_cell(area.size()) - area.position();
        quad.d[0] = shift.x;
        quad.d[1] = shift.y;
        shadowed_lights_.push_back(quad);
        const ShadowCell cell{Rect::at(area.position() + shift, area.size()), center + shift,
                              light.source_radius * density, pass_->sharp ? 0.01f : 0.7f};
        const Affine turn{to_map.x, to_map.y};
        for (const ShadowEdge& edge : edges) shadows_.add(cell, {turn(edge.from), turn(edge.to), edge.depth * density});
    }

    /// Fills the mask row by row. When it is full, the lights so far are drawn, and it starts again.
    Vec2 find_cell(Vec2 size) {
        const Vec2i least{std::max(map_size().x, least_mask_side), std::max(map_size().y, least_mask_side)};
        const Vec2 room(with_room(mask_, gl_, least).texture.size);
        if (next_cell_.x + size.x > room.x) next_cell_ = {0, used_.y};
        if (next_cell_.y + size.y > room.y) {
            end_round();
            begin_round();
        }
        const Vec2 cell = std::exchange(next_cell_, next_cell_ + Vec2{size.x, 0});
        used_ = {std::max(used_.x, cell.x + size.x), std::max(used_.y, cell.y + size.y)};
        return cell;
    }

    void begin_round() {
        next_cell_ = used_ = {};
        shadowed_lights_.clear();
        shadows_.shadows.clear();
        shadows_.rims.clear();
    }

    void end_round() {
        if (shadowed_lights_.empty()) return;
        const gl::RenderTexture& mask = mask_.value();
        const Rect used = Rect::at({}, used_);
        stream_.clear(mask, downscaled(used, 1), {0, 0, 0, 0});
        gl_.blend_func(GL_ONE, GL_ONE);
        stream_.draw(shadows_.shadows, {&mask, used, shadow_shader}, pass_->stats);
        gl_.blend_equation(GL_MAX);
        stream_.draw(shadows_.rims, {&mask, used, rim_shader}, pass_->stats);
        gl_.blend_equation(GL_FUNC_ADD);
        draw_lights(shadowed_lights_, true);
    }

    void draw_lights(std::span<const LightQuad> quads, bool shadowed) {
        LightCall call{&light_map_.value(), Rect::at({}, Vec2(map_size())), light_shader};
        if (shadowed) {
            call.shader |= with_shadows;
            call.textures[0] = &mask_.value().texture;
        }
        if (surfaces_.has_normals) {
            call.shader |= with_surfaces;
            call.textures[1] = surfaces_.texture;
            if (surfaces_.downscale != downscale_) call.filter = GL_LINEAR;
        }
        gl_.blend_func(GL_ONE, GL_ONE);
        stream_.draw(quads, call, pass_->stats);
    }

    void combine(const LitView& view) {
        const Color ambient = view.lighting.ambient;
        const Vec2 last_texel = Vec2(map_size()) - Vec2{0.5f, 0.5f};
        LightQuad quad{corners_of(area_),
                       {area_.x, area_.y, 1 / static_cast<float>(downscale_), 0},
                       {last_texel.x, last_texel.y, 1 / stored_share, 0},
                       {ambient.r / 255.0f, ambient.g / 255.0f, ambient.b / 255.0f, 0}};
        LightCall call{pass_->destination.target,
                       area_,
                       combine_shader,
                       {&light_map_.value().texture},
                       downscale_ == 1 ? GL_NEAREST : GL_LINEAR};
        if (surfaces_.has_unlit) {
            call.shader |= with_surfaces;
            call.textures[1] = surfaces_.texture;
        }
        gl_.blend_func_separate(GL_DST_COLOR, GL_SRC_ALPHA, GL_ZERO, GL_ONE);
        stream_.draw({&quad, 1}, call, pass_->stats);

        if (!(view.lighting.haze > 0) || view.light_count == 0) return;
        quad.b[2] *= view.lighting.haze;
        quad.c = {};
        call.shader |= with_haze;
        gl_.blend_func(GL_ONE, GL_ONE);
        stream_.draw({&quad, 1}, call, pass_->stats);
    }

    void count_textures(RenderStats& stats) const {
        stats.textures = 0;
        stats.texture_bytes = 0;
        for (const std::optional<gl::RenderTexture>* target : {&light_map_, &mask_, &surface_renderer_.buffer()}) {
            if (!*target) continue;
            ++stats.textures;
            stats.texture_bytes += sizeof(Color) * (*target)->texture.size.x * (*target)->texture.size.y;
        }
    }

    const gl::Api& gl_;
    QuadStream stream_{gl_};
    SurfaceRenderer surface_renderer_{stream_};
    std::optional<gl::RenderTexture> light_map_, mask_;
    std::vector<LightQuad> open_lights_, shadowed_lights_;
    ShadowQuads shadows_;

    // Of the view that is being drawn
    const LitPass* pass_ = nullptr;
    Rect area_; ///< In pixels of its target.
    int downscale_ = 1;
    Surfaces surfaces_;
    Vec2 next_cell_, used_; ///< In the mask.
};

} // namespace

void FrameLights::draw(std::uint32_t index, const LitPass& pass) const {
    if (!pass.resources) pass.resources = std::make_unique<LightRenderer>(pass.gl);
    static_cast<LightRenderer&>(*pass.resources).draw(*this, views[index], pass);
}

} // namespace reprise::detail
