#pragma once

#include <reprise/components/paint.hpp>
#include <reprise/components/text.hpp>

#include "components/geometry.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::detail {

/// An image or render target that quads refer to by its index.
struct TextureSlot {
    Image image{};
    Vec2i size{1, 1};
    bool repeat = false;
    bool is_target = false;
    std::uint64_t last_frame = 0; ///< The last frame that used it.
};

/// The slot of one white pixel, with which shapes are drawn.
inline constexpr std::uint32_t white_slot = 0;

struct QuadCommand {
    Corners corners{};
    Rect source{};
    Color tint{};
    Color flash{.a = 0};
    std::uint32_t slot = white_slot;
};

struct TextCommand {
    std::size_t first = 0; ///< In `DrawList::letters`.
    std::size_t length = 0;
    Vec2 position{};
    TextStyle style{};
};

/// All that a draw call must agree on, but for its texture.
struct DrawState {
    Affine to_screen{};
    Rect clip{}; ///< On the screen.
    Blend blend = Blend::alpha;
    Effect effect{};
    float time = 0;

    friend bool operator==(const DrawState&, const DrawState&) = default;
};

/// Commands that follow each other and share a state and a place in the order. Only runs are sorted, so a whole
/// layer of tiles costs as much to sort as one sprite.
struct DrawRun {
    enum class Kind : std::uint8_t { quads, text, filter };

    std::uint64_t key = 0;   ///< The layer in bits 32 to 47, and the sorting y beneath.
    std::uint32_t first = 0; ///< In `DrawList::quads` or `DrawList::texts`.
    std::uint32_t count = 0;
    std::uint32_t state = 0;
    Kind kind = Kind::quads;
};

/// What is sorted and drawn together: all that one camera sees, or all that goes into a render target.
struct DrawPass {
    std::optional<std::uint32_t> target{}; ///< Its slot; none for the screen.
    std::optional<Color> clear{};
    std::vector<DrawRun> runs{};
};

/// One frame, as a `Canvas` took it down.
struct DrawList {
    Vec2i size{};
    Color background{};
    std::vector<QuadCommand> quads{};
    std::vector<TextCommand> texts{};
    std::string letters{};
    std::vector<DrawState> states{};
    /// Slots last from frame to frame.
    std::vector<TextureSlot> slots{};
    std::vector<std::uint32_t> used_slots{};
    /// So do passes, for the sake of their memory. `order` lists those of this frame, as they must be drawn.
    std::vector<DrawPass> passes{};
    std::vector<std::uint32_t> order{};

    std::string_view text_of(const TextCommand& command) const {
        return std::string_view(letters).substr(command.first, command.length);
    }
};

} // namespace reprise::detail
