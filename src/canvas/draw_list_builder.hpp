#pragma once

#include <reprise/canvas/canvas.hpp>
#include <reprise/components/camera.hpp>

#include "canvas/frame_canvas.hpp"

#include <bit>
#include <unordered_map>
#include <utility>

namespace reprise::detail {

/// What the `set_` functions of a `Canvas` change.
struct CanvasState {
    Space space = Space::world;
    int layer = 0;
    std::uint32_t y_key = 0; ///< As `DrawRun::y`.
    Blend blend = Blend::alpha;
    Effect effect{};
    std::optional<Rect> clip{}; ///< On the screen.
    float scale = 1;            ///< Of all that is drawn, about `scale_center`.
    Vec2 scale_center{};
    std::uint32_t mask = no_mask;
};

/// Where drawing goes, and how the world is seen there.
struct PassView {
    std::uint32_t pass = 0;
    std::optional<std::uint32_t> target{}; ///< Its slot; none for the screen.
    Vec2i size{};
    Rect viewport{};
    Affine view{};
    bool shows_screen_space = true;
    int first_layer = lowest_layer;
    int last_layer = highest_layer;
    bool shows_game_wide = false;
};

/// What drawing an image needs to know, found with no search.
struct CachedSlot {
    Image image{};
    std::uint64_t frame = 0;
    Rect whole{};
    std::uint32_t slot = 0;
};

/// The inside of a `Canvas`: records commands in a `DrawList`, under the current state and pass.
class DrawListBuilder {
public:
    DrawListBuilder(const Assets& its_assets, Vec2i size);

    void begin_frame(Color background);
    void look_through(const Camera& new_camera, bool last);
    void draw_to(const RenderTarget& target, std::optional<Color> clear, FunctionRef<void()> draw);

    /// Records what `draw` draws as a mask, and returns its index.
    std::uint32_t add_mask(MaskCommand mask, FunctionRef<void()> draw);
    /// Keeps the textures of those of its images that are render targets.
    void use_targets_of(const Effect& effect);

    /// Call it after changing `canvas_state` or `time`.
    void apply_state();
    void set_canvas_state(const CanvasState& state) {
        canvas_state = state;
        apply_state();
    }
    /// These change only the place in the order, which is much cheaper than `apply_state`.
    void set_layer(int layer);
    void set_sort_y(std::optional<float> y) {
        // Adding zero turns -0 into 0. Negative floats count downwards, so their bits are inverted.
        const auto bits = std::bit_cast<std::uint32_t>(y.value_or(0) + 0.0f);
        const std::uint32_t key = !y ? 0 : bits >> 31 ? ~bits : bits | 0x80000000;
        if (std::exchange(canvas_state.y_key, key) != key) open_run_ = nullptr;
    }

    /// Whether anything within these bounds could be seen. False if they are not numbers.
    bool shows(Rect bounds) const { return !hidden_ && bounds.overlaps(cull_bounds_); }

    /// Adds a quad if it can be seen, without the part whose source lies outside the image.
    void add(QuadCommand quad, std::uint32_t slot);
    /// Adds a quad for the caller to fill in.
    QuadCommand& add_unchecked(std::uint32_t slot) {
        if (!open_run_ || open_run_->slot != slot) {
            open_run_ = &start_run(DrawRun::Kind::quads, list.quads.size(), state_index());
            open_run_->slot = slot;
        }
        ++open_run_->count;
        return list.quads.emplace_back();
    }
    /// Whether `add_unchecked` can go on with the last run, in the memory that it has.
    bool is_ready_for(std::uint32_t slot) const {
        return open_run_ && open_run_->slot == slot && list.quads.size() != list.quads.capacity();
    }
    void add_shape(const Corners& corners, Color color) {
        add({.corners = corners, .source = {0, 0, 1, 1}, .tint = color, .is_joined = true}, white_slot);
    }
    /// Adds a shape that reaches no further than `margin` beyond its box, if it can be seen.
    void add_shape(ShapeCommand shape, std::span<const Vec2> points, float margin = 0);
    /// Adds a run of one command.
    void add_run(DrawRun::Kind kind, std::size_t command, std::uint32_t slot = white_slot) {
        start_run(kind, command, state_index()).slot = slot;
    }
    void add_text(std::string_view text, bool is_rich, const Affine& transform, const TextStyle& style);
    void add_filter(const Effect& effect);
    void add_lighting(std::uint32_t index, int layer);

    /// Null unless the image, not repeating, was among the last to be used in this frame.
    const CachedSlot* cached_slot(Image image) const {
        const CachedSlot& recent = slot_cache_[cache_index(image)];
        return recent.image == image && recent.frame == frame_ ? &recent : nullptr;
    }
    /// The slot of an image, with its size up to date.
    std::uint32_t slot_of(Image image, bool repeat = false) {
        const CachedSlot* recent = repeat ? nullptr : cached_slot(image);
        return recent ? recent->slot : use_slot(image, repeat);
    }
    /// `source`, or the slot's whole image if that is empty.
    Rect source_in(std::uint32_t slot, Rect source) const { return source.empty() ? list.slots[slot].whole : source; }

    const Assets& assets;
    DrawList list;
    double time = 0;
    bool antialiases = false;
    std::uint32_t language = 0; ///< In `DrawList::languages`.
    Camera camera;
    PassView pass_view;
    Interpolation interpolation;
    CanvasState canvas_state;
    std::vector<CanvasState> state_stack;
    std::vector<Vec2> scratch; ///< For the corners of a polygon.

    // `apply_state` works these out from the state and the pass.
    DrawState draw_state;
    Rect visible;
    float zoom = 1;                    ///< Screen pixels to one unit of the current space.
    std::array<float, 4> cull_edges{}; ///< A point is in view if x, y, -x and -y are each above these.

private:
    static std::uint8_t cache_index(Image image) { return static_cast<std::uint8_t>(image.id); }
    std::uint32_t find_slot(Image image, bool repeat);
    std::uint32_t use_slot(Image image, bool repeat);
    std::uint32_t start_pass(std::optional<std::uint32_t> target, std::optional<Color> clear, bool is_mask = false);
    std::uint32_t state_index() { return state_index_ ? *state_index_ : find_state(); }
    std::uint32_t find_state();
    DrawRun& start_run(DrawRun::Kind kind, std::size_t first, std::uint32_t state) {
        open_run_ = nullptr;
        DrawRun& run = list.passes[pass_view.pass].runs.emplace_back();
        run.y = canvas_state.y_key;
        run.layer = static_cast<std::uint16_t>(canvas_state.layer - lowest_layer);
        run.first = static_cast<std::uint32_t>(first);
        run.state = state;
        run.kind = kind;
        return run;
    }

    std::uint64_t frame_ = 0;
    int target_depth_ = 0;
    std::optional<std::uint32_t> state_index_;
    Rect cull_bounds_;
    bool hidden_ = false;
    Tessellation tessellation_;
    DrawRun* open_run_ = nullptr;
    std::unordered_map<AssetId, std::uint32_t> plain_slots_, repeating_slots_;
    std::array<CachedSlot, 256> slot_cache_{};
};

} // namespace reprise::detail
