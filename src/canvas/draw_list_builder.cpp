#include "canvas/draw_list_builder.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>

#include "components/internal.hpp"

#include <cmath>
#include <iterator>
#include <limits>

namespace reprise::detail {
namespace {

constexpr int max_target_side = 8192;
constexpr int max_target_depth = 16;

bool reads_own_target(const DrawPass& pass) {
    return std::ranges::any_of(pass.runs, [&](const DrawRun& run) { return run.slot == pass.target; });
}

} // namespace

DrawListBuilder::DrawListBuilder(const Assets& its_assets, Vec2i size) : assets(its_assets) {
    if (size.x <= 0 || size.y <= 0) fail("a screen of {} x {} pixels is empty", size.x, size.y);
    list.size = size;
    find_slot({}, false);
    begin_frame({0, 0, 0});
}

void DrawListBuilder::begin_frame(Color background) {
    ++frame_;
    target_depth_ = 0;
    list.background = background;
    list.quads.clear();
    list.shapes.clear();
    list.points.clear();
    list.meshes.clear();
    list.vertices.clear();
    list.indices.clear();
    list.masks.clear();
    list.texts.clear();
    list.characters.clear();
    language = 0;
    list.states.clear();
    list.used_slots.clear();
    list.order.clear();
    list.surfaces.clear();
    if (list.lights) list.lights->clear();
    pass_view = {.size = list.size};
    use_slot({}, false);
    look_through({.center = Vec2(list.size) / 2}, true);
}

std::uint32_t DrawListBuilder::start_pass(std::optional<std::uint32_t> target, std::optional<Color> clear,
                                          bool is_mask) {
    const auto index = static_cast<std::uint32_t>(list.order.size());
    if (index == list.passes.size()) list.passes.emplace_back();
    DrawPass& pass = list.passes[index];
    pass.target = target;
    pass.clear = clear;
    pass.runs.clear();
    pass.layer_masks.clear();
    pass.is_mask = is_mask;
    open_run_ = nullptr;
    // A target must be ready before the pass that is under way, which may show it.
    // That pass is followed only by those around it, so the search starts from the end.
    const auto current = std::find(list.order.rbegin(), list.order.rend(), pass_view.pass);
    auto place = current == list.order.rend() ? list.order.end() : std::prev(current.base());
    if (place != list.order.end() && target == pass_view.target && !is_mask) ++place;
    list.order.insert(place, index);
    return index;
}

void DrawListBuilder::look_through(const Camera& new_camera, bool last) {
    const Affine view = view_of(new_camera, Vec2(pass_view.size));
    camera = new_camera;
    pass_view = {.pass = start_pass(pass_view.target, {}),
                 .target = pass_view.target,
                 .size = pass_view.size,
                 .viewport = camera.screen_area(Vec2(pass_view.size)),
                 .view = view,
                 .shows_screen_space = last};
    if (camera.background.a > 0) {
        set_canvas_state({.space = Space::viewport, .layer = lowest_layer});
        add_shape(corners_of(visible), camera.background);
    }
    pass_view.first_layer = camera.first_layer;
    pass_view.last_layer = camera.last_layer;
    set_canvas_state({});
}

void DrawListBuilder::draw_to(const RenderTarget& target, std::optional<Color> clear, FunctionRef<void()> draw) {
    const Vec2i size = target.size == Vec2i{} ? list.size : target.size;
    if (std::min(size.x, size.y) <= 0 || std::max(size.x, size.y) > max_target_side)
        fail("render target \"{}\" is {} x {} pixels, but a side must be from 1 to {}", target.name, size.x, size.y,
             max_target_side);
    if (++target_depth_ > max_target_depth)
        fail("render targets and insets lie more than {} deep in each other; does an Inset show a scene that makes "
             "another?",
             max_target_depth);
    const std::uint32_t slot = find_slot(target.image(), false);
    list.slots[slot].is_target = true;
    list.slots[slot].whole = Rect::at({}, Vec2(size));
    use_slot(target.image(), false);

    const PassView outer = pass_view;
    const CanvasState outer_state = canvas_state;
    const Camera outer_camera = camera;
    const Interpolation outer_interpolation = interpolation;
    const double outer_time = time;
    const std::uint32_t outer_language = language;
    const std::size_t first_pass = list.order.size();
    pass_view = {.pass = start_pass(slot, clear),
                 .target = slot,
                 .size = size,
                 .viewport = Rect::at({}, Vec2(size)),
                 .view = outer.view.then(-outer.viewport.position(), Vec2(size) / outer.viewport.size())};
    set_canvas_state({.space = outer_state.space});
    draw();
    --target_depth_;
    for (std::size_t pass = first_pass; pass < list.order.size(); ++pass) {
        if (reads_own_target(list.passes[pass])) fail("render target \"{}\" cannot be drawn into itself", target.name);
    }
    pass_view = outer;
    camera = outer_camera;
    interpolation = outer_interpolation;
    time = outer_time;
    language = outer_language;
    set_canvas_state(outer_state);
}

std::uint32_t DrawListBuilder::add_mask(MaskCommand mask, FunctionRef<void()> draw) {
    const PassView outer = pass_view;
    const CanvasState outer_state = canvas_state;
    mask.pass = pass_view.pass = start_pass(pass_view.target, {}, true);
    // What it masks may lie in another space and on other layers, which this camera does show.
    pass_view.shows_screen_space = true;
    pass_view.first_layer = lowest_layer;
    pass_view.last_layer = highest_layer;
    canvas_state.blend = Blend::alpha;
    canvas_state.effect = {};
    canvas_state.mask = no_mask;
    apply_state();
    draw();
    pass_view = outer;
    set_canvas_state(outer_state);
    list.masks.push_back(mask);
    return static_cast<std::uint32_t>(list.masks.size() - 1);
}

void DrawListBuilder::use_targets_of(const Effect& effect) {
    for (const Image image : effect.images) {
        const auto found = image ? plain_slots_.find(image.id) : plain_slots_.end();
        if (found != plain_slots_.end() && list.slots[found->second].is_target) slot_of(image);
    }
}

void DrawListBuilder::apply_state() {
    const CanvasState& state = canvas_state;
    draw_state = {.clip = Rect::at({}, Vec2(pass_view.size)),
                  .blend = state.blend,
                  .effect = state.effect,
                  .time = state.effect.shader ? static_cast<float>(time) : 0,
                  .mask = state.mask};
    if (state.space == Space::world) draw_state.to_screen = pass_view.view;
    if (state.space == Space::viewport) draw_state.to_screen.offset = pass_view.viewport.position();
    if (state.scale != 1) {
        Affine& map = draw_state.to_screen;
        map = {map.x * state.scale, map.y * state.scale, map(state.scale_center * (1 - state.scale))};
    }
    if (state.space != Space::screen) draw_state.clip = intersection(draw_state.clip, pass_view.viewport);
    if (state.clip) draw_state.clip = intersection(draw_state.clip, *state.clip);
    state_index_.reset();

    zoom = length(draw_state.to_screen.x);
    visible = draw_state.to_screen.inverse()(draw_state.clip);
    // The renderer moves both the view and each quad by up to half a pixel.
    cull_bounds_ = visible.grown(1 / zoom);
    set_layer(state.layer);
}

void DrawListBuilder::set_layer(int layer) {
    canvas_state.layer = std::clamp(layer, lowest_layer, highest_layer);
    open_run_ = nullptr;
    const bool seen = canvas_state.space == Space::screen
                          ? pass_view.shows_screen_space
                          : canvas_state.layer >= pass_view.first_layer && canvas_state.layer <= pass_view.last_layer;
    hidden_ = !seen || draw_state.clip.empty();
    cull_edges = {cull_bounds_.x, cull_bounds_.y, -cull_bounds_.right(), -cull_bounds_.bottom()};
    if (hidden_) cull_edges.fill(std::numeric_limits<float>::infinity());
}

std::uint32_t DrawListBuilder::find_state() {
    // Drawing tends to go back and forth among a few states.
    constexpr std::size_t search_depth = 8;
    std::vector<DrawState>& states = list.states;
    const auto recent = states.end() - static_cast<std::ptrdiff_t>(std::min(states.size(), search_depth));
    state_index_ = static_cast<std::uint32_t>(std::find(recent, states.end(), draw_state) - states.begin());
    if (*state_index_ == states.size()) states.push_back(draw_state);
    return *state_index_;
}

void DrawListBuilder::add(QuadCommand quad, std::uint32_t slot) {
    if (!shows(bounds_of(quad.corners))) return;
    if (!list.slots[slot].repeat && !lies_within(quad.source, list.slots[slot].whole.size())) {
        quad = quad.cut_to(list.slots[slot].whole);
        if (quad.source.empty()) return;
    }
    add_unchecked(slot) = quad;
}

void DrawListBuilder::add_shape(ShapeCommand shape, std::span<const Vec2> points, float margin) {
    const Rect bounds = shape.box(Rect{0, 0, 1, 1}).grown(margin);
    if (!std::isfinite(bounds.width + bounds.height) || !shows(bounds)) return;
    if (antialiases) {
        shape.first = static_cast<std::uint32_t>(list.points.size());
        shape.count = static_cast<std::uint32_t>(points.size());
        list.points.insert(list.points.end(), points.begin(), points.end());
        add_run(DrawRun::Kind::shape, list.shapes.size());
        list.shapes.push_back(shape);
        return;
    }
    // With hard edges its pieces are plain quads, which share draw calls with images.
    tessellation_.pixel = 1 / zoom;
    tessellation_.quads.clear();
    const bool needs_union = shape.tessellate(shape, points, tessellation_) != Overlap::none &&
                             !hides_overlaps(shape.color, canvas_state.blend, canvas_state.effect);
    if (needs_union) open_run_ = &start_run(DrawRun::Kind::quad_union, list.quads.size(), state_index());
    for (const ShapeQuad& quad : tessellation_.quads) add_shape(quad.corners, shape.color);
    if (needs_union) open_run_ = nullptr;
}

void DrawListBuilder::add_filter(const Effect& effect) {
    if (hidden_ || !effect.shader) return;
    use_targets_of(effect);
    start_run(DrawRun::Kind::filter, 0, static_cast<std::uint32_t>(list.states.size()));
    list.states.push_back(
        {.clip = draw_state.clip, .effect = effect, .time = static_cast<float>(time), .mask = canvas_state.mask});
}

std::uint32_t DrawListBuilder::find_slot(Image image, bool repeat) {
    auto& slots = repeat ? repeating_slots_ : plain_slots_;
    const auto [found, is_new] = slots.try_emplace(image.id, static_cast<std::uint32_t>(list.slots.size()));
    if (is_new) list.slots.push_back({.image = image, .repeat = repeat});
    return found->second;
}

std::uint32_t DrawListBuilder::use_slot(Image image, bool repeat) {
    const std::uint32_t index = find_slot(image, repeat);
    TextureSlot& slot = list.slots[index];
    if (slot.last_frame != frame_) {
        if (image && !slot.is_target) {
            const Pixels& pixels = assets.get(image);
            slot.whole = Rect::at({}, Vec2(Vec2i{pixels.width, pixels.height}));
        }
        slot.last_frame = frame_;
        list.used_slots.push_back(index);
    }
    if (!repeat) slot_cache_[cache_index(image)] = {image, frame_, slot.whole, index};
    return index;
}

} // namespace reprise::detail
