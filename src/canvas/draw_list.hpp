#pragma once

#include <reprise/components/paint.hpp>
#include <reprise/components/text.hpp>

#include "canvas/light_list.hpp"
#include "canvas/shape.hpp"
#include "core/internal.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::detail {

/// An image or render target that quads refer to by its index.
struct TextureSlot {
    Image image{};
    Rect whole{0, 0, 1, 1};
    bool repeat = false;
    bool is_target = false;
    std::uint64_t last_frame = 0; ///< The last frame that used it.

    Vec2i size() const { return {static_cast<int>(whole.width), static_cast<int>(whole.height)}; }
};

/// The slot of one white pixel, with which shapes are drawn.
inline constexpr std::uint32_t white_slot = 0;

/// One to a cache line, since sorted quads are read in any order.
struct alignas(64) QuadCommand {
    Corners corners{};
    Rect source{}; ///< Within its image, unless that repeats.
    Color tint{};
    Color flash{.a = 0};
    bool is_joined = false; ///< It may share an edge with another, where anti-aliasing would leave a seam.

    /// The part whose source lies within `area`. Its source is empty if there is none.
    QuadCommand cut_to(Rect area) const {
        QuadCommand part = *this;
        part.source = intersection(source, area);
        part.corners = corners_of(part.source);
        for (Vec2& corner : part.corners) {
            const Vec2 share = (corner - source.position()) / source.size();
            corner = lerp(lerp(corners[0], corners[1], share.x), lerp(corners[3], corners[2], share.x), share.y);
        }
        return part;
    }
};

struct TextCommand {
    std::size_t first = 0; ///< In `DrawList::characters`.
    std::size_t length = 0;
    Affine transform{}; ///< From the text's own pixels to the current space.
    TextStyle style{};
    double time = 0;
    std::uint32_t language = 0; ///< In `DrawList::languages`.
    bool is_rich = false;       ///< The characters are a `RichText`, as reflection spells it.
};

struct MeshCommand {
    std::uint32_t first_vertex = 0, vertex_count = 0; ///< In `DrawList::vertices`.
    std::uint32_t first_index = 0, index_count = 0;   ///< In `DrawList::indices`, which count from the first vertex.
    Rect source{};
};

/// Stands for no index into `DrawList::masks`.
inline constexpr std::uint32_t no_mask = ~std::uint32_t{0};

struct MaskCommand {
    std::uint32_t pass = 0;        ///< Draws the mask.
    std::uint32_t outer = no_mask; ///< The mask that was in force before this one, and still is.
    Rect area{};                   ///< On the screen. Nothing that it masks lies outside.
    MaskMode mode = MaskMode::inside;
};

/// All that a draw call must agree on, but for its texture.
struct DrawState {
    Affine to_screen{};
    Rect clip{}; ///< On the screen.
    Blend blend = Blend::alpha;
    Effect effect{};
    float time = 0;
    std::uint32_t mask = no_mask; ///< The innermost.

    friend bool operator==(const DrawState&, const DrawState&) = default;
};

/// Commands that follow each other and share a state, an image and a place in the order. Only runs are sorted, so a
/// whole layer of tiles costs as much to sort as one sprite.
struct DrawRun {
    enum class Kind : std::uint8_t {
        quads,
        quad_union, ///< Quads that may overlap, and still cover each pixel only once.
        shape,      ///< One that is anti-aliased.
        mesh,
        text,
        filter,
        lighting,
    };

    std::uint32_t y = 0;     ///< Rises with the sorting y; zero if there is none.
    std::uint16_t layer = 0; ///< Counted from the lowest.
    Kind kind = Kind::quads;
    std::uint32_t first = 0; ///< In the `DrawList`'s commands of its kind.
    std::uint32_t count = 0;
    std::uint32_t state = 0;
    std::uint32_t slot = white_slot;

    /// Runs are drawn by rising key.
    std::uint64_t key() const { return std::uint64_t{layer} << 32 | y; }
};

/// A mask for all runs of a pass on some layers, which count as `DrawRun::layer` does.
struct LayerMask {
    int first = 0, last = 0;
    std::uint32_t mask = 0;

    bool covers(const DrawRun& run) const { return run.layer >= first && run.layer <= last; }
};

/// What is sorted and drawn together: all that one camera sees, or all that goes into a render target.
struct DrawPass {
    std::optional<std::uint32_t> target{}; ///< Its slot; none for the screen.
    std::optional<Color> clear{};
    std::vector<DrawRun> runs{};
    std::vector<LayerMask> layer_masks{};
    bool is_mask = false; ///< It is drawn only when a run needs its mask, at the size of `target`.
};

/// One frame, as a `Canvas` recorded it.
struct DrawList {
    Vec2i size{};
    Color background{};
    std::vector<QuadCommand> quads{};
    std::vector<ShapeCommand> shapes{};
    std::vector<Vec2> points{};
    std::vector<MeshCommand> meshes{};
    std::vector<MeshVertex> vertices{};
    std::vector<std::uint32_t> indices{};
    std::vector<MaskCommand> masks{};
    std::vector<TextCommand> texts{};
    std::string characters{};
    /// All that any frame has had. The first is empty.
    std::vector<std::string> languages{std::string{}};
    std::vector<DrawState> states{};
    /// Slots last from frame to frame.
    std::vector<TextureSlot> slots{};
    std::vector<std::uint32_t> used_slots{};
    /// So do passes, for the sake of their memory. `order` lists those of this frame, as they must be drawn.
    std::vector<DrawPass> passes{};
    std::vector<std::uint32_t> order{};
    std::vector<SurfaceRange> surfaces{}; ///< In the order of their quads.
    std::unique_ptr<LightList> lights{};  ///< Null until a scene is lit.

    std::string_view text_of(const TextCommand& command) const {
        return std::string_view(characters).substr(command.first, command.length);
    }
};

} // namespace reprise::detail
