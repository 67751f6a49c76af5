#pragma once

#include <reprise/assets/pixels.hpp>
#include <reprise/assets/slice.hpp>
#include <reprise/assets/source.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

// Aseprite's own file format, as its docs/ase-file-specs.md describes it. A sprite is a table of layers by frames,
// whose cells are called cels. Reading a file decompresses nothing; rendering it does.
namespace reprise::detail {

/// In the order in which the file numbers them.
enum class AsepriteBlend {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide
};

/// `source` painted over `backdrop`, with an opacity from 0 to 255.
Color aseprite_blend(AsepriteBlend mode, Color backdrop, Color source, int opacity);

/// Its texts and pixels point into the source, which must outlive it.
struct AsepriteFile {
    using Palette = std::array<Color, 256>;

    struct Layer {
        /// False for a hidden layer, a reference layer, and all inside a hidden group.
        bool shown = true;
        bool is_background = false;
        bool is_group = false;
        /// The groups that it lies in, from the outermost.
        std::vector<int> groups{};
        AsepriteBlend blend = AsepriteBlend::normal;
        int opacity = 255;
        /// The id of a tilemap layer's tileset.
        std::optional<std::uint32_t> tileset{};
    };

    /// Which bits of a tilemap's entry mean what.
    struct TileBits {
        int bytes = 0;
        std::uint32_t id = 0, flip_x = 0, flip_y = 0, swap_axes = 0;
    };

    /// The pixels or tiles of a cel, which linked cels share.
    struct CelContent {
        Vec2i size{};
        std::string_view data{};
        bool is_compressed = true;
        std::optional<TileBits> tiles{};
    };

    struct Cel {
        Vec2i position{};
        int opacity = 255;
        int z_index = 0;
        CelContent content{};
    };

    struct Frame {
        int milliseconds = 100;
        /// An index into `palettes`.
        std::size_t palette = 0;
        /// By the index of their layers.
        std::map<int, Cel> cels{};
    };

    struct Tileset {
        Vec2i tile_size{};
        std::uint32_t count = 0;
        bool first_is_empty = true;
        /// The tiles in one column, compressed; nothing if they lie in another file.
        std::optional<std::string_view> data{};
    };

    struct Tag {
        std::string_view name{};
        int from = 0, to = 0;
        /// Forward, reverse, ping-pong, or ping-pong in reverse.
        int direction = 0;
        int repeat = 0;
    };

    Vec2i size{};
    /// 4 for RGBA, 2 for grey with alpha, 1 for an index into the palette.
    int bytes_per_pixel = 4;
    int transparent_index = 0;
    /// Whether a group is flattened first, and then painted with an opacity and a blend mode of its own.
    bool composes_groups = false;
    std::vector<Layer> layers{};
    /// Never empty.
    std::vector<Frame> frames{};
    std::vector<Palette> palettes{};
    std::map<std::uint32_t, Tileset> tilesets{};
    std::vector<Tag> tags{};
    std::vector<SheetSlice> slices{}; ///< as stored: a centre or a pivot counts from the corner of its bounds
};

bool has_aseprite_signature(std::string_view file);
AsepriteFile read_aseprite_file(const AssetSource& source);

/// The sprite's frames with their visible layers flattened, row by row in the smallest square grid that holds them.
/// LDtk lays a tileset out so, and numbers its tiles by that.
Pixels render_aseprite_file(const AssetSource& source, const AsepriteFile& file);
/// The columns of that grid, and its rows.
int aseprite_grid_side(const AsepriteFile& file);

} // namespace reprise::detail
