#pragma once

#include <reprise/components/camera.hpp>
#include <reprise/components/canvas.hpp>

#include "components/draw_list.hpp"

#include <unordered_map>

namespace reprise::detail {

/// What the `set_` functions of a `Canvas` change.
struct Pen {
    Space space = Space::world;
    int layer = 0;
    std::optional<float> sort_y{};
    Blend blend = Blend::alpha;
    Effect effect{};
    std::optional<Rect> clip{}; ///< On the screen.
};

/// Where drawing goes, and how the world is seen there.
struct Surface {
    std::uint32_t pass = 0;
    std::optional<std::uint32_t> target{}; ///< Its slot; none for the screen.
    Vec2i size{};
    Rect viewport{};
    Affine view{};
    bool shows_screen_space = true;
    int first_layer = lowest_layer;
    int last_layer = highest_layer;
};

/// The inside of a `Canvas`: files commands into a `DrawList`, under the current pen and surface.
class Recorder {
public:
    Recorder(const Assets& assets, Vec2i size);

    void begin_frame(Color background);
    void look_through(const Camera& camera, bool last);
    void draw_to(const RenderTarget& target, std::optional<Color> clear, FunctionRef<void()> draw);

    void set_pen(const Pen& pen);
    /// Changes only the place in the order, which is much cheaper than `set_pen`.
    void set_order(int layer, std::optional<float> sort_y);
    void set_time(double seconds);
    void save_pen() { saved_pens_.push_back(pen_); }
    void restore_pen();

    /// Whether anything within these bounds could be seen. False if they are not numbers.
    bool shows(Rect bounds) const { return !hidden_ && bounds.overlaps(reach_); }

    /// Adds a quad if it can be seen.
    void add(const QuadCommand& quad) {
        if (shows(bounds_of(quad.corners))) add_unchecked(quad);
    }
    void add_unchecked(const QuadCommand& quad) {
        if (!open_run_) open_run_ = &start_run(DrawRun::Kind::quads, list_.quads.size(), state_index());
        ++open_run_->count;
        list_.quads.push_back(quad);
    }
    void add_shape(const Corners& corners, Color color) { add({corners, {0, 0, 1, 1}, color}); }
    void add_text(std::string_view text, Vec2 position, const TextStyle& style);
    void add_filter(const Effect& effect);

    /// The slot of an image, with its size up to date.
    std::uint32_t slot_of(Image image, bool repeat = false) {
        const std::uint32_t guess = recent_slots_[static_cast<std::size_t>(image.id) % recent_slots_.size()];
        const TextureSlot& slot = list_.slots[guess];
        if (slot.image == image && slot.repeat == repeat && slot.last_frame == frame_) return guess;
        return use_slot(image, repeat);
    }
    /// `source`, or the slot's whole image if that is empty.
    Rect source_in(std::uint32_t slot, Rect source) const {
        return source.empty() ? Rect::at({}, Vec2(list_.slots[slot].size)) : source;
    }

    const Assets& assets() const { return assets_; }
    const DrawList& list() const { return list_; }
    const Pen& pen() const { return pen_; }
    const Surface& surface() const { return surface_; }
    const Camera& camera() const { return camera_; }
    const Affine& to_screen() const { return state_.to_screen; }
    /// Screen pixels to one unit of the current space.
    float zoom() const { return zoom_; }
    Rect visible() const { return visible_; }
    double time() const { return time_; }
    /// Room for the corners of a polygon.
    std::vector<Vec2>& scratch() { return scratch_; }

private:
    std::uint32_t find_slot(Image image, bool repeat);
    std::uint32_t use_slot(Image image, bool repeat);
    std::uint32_t start_pass(std::optional<std::uint32_t> target, std::optional<Color> clear);
    std::uint32_t state_index();
    DrawRun& start_run(DrawRun::Kind kind, std::size_t first, std::uint32_t state);

    const Assets& assets_;
    DrawList list_;
    std::uint64_t frame_ = 0;
    double time_ = 0;
    Camera camera_;
    Surface surface_;
    Pen pen_;
    std::vector<Pen> saved_pens_;

    // All of these follow from the pen and the surface.
    DrawState state_;
    std::optional<std::uint32_t> state_index_;
    Rect visible_;
    Rect reach_;
    float zoom_ = 1;
    bool hidden_ = false;
    DrawRun* open_run_ = nullptr;

    std::unordered_map<AssetId, std::uint32_t> plain_slots_, repeating_slots_;
    std::array<std::uint32_t, 256> recent_slots_{};
    std::vector<Vec2> scratch_;
};

} // namespace reprise::detail
