#pragma once

#include <reprise/assets/source.hpp>
#include <reprise/sprite/sheet.hpp>

#include "assets/internal.hpp"

#include <array>

namespace reprise::detail {

inline constexpr int max_sheet_frames = 1 << 18;
inline constexpr int max_frame_milliseconds = 1 << 24;

/// What the readers of all kinds of sheet share, with the limits.
class SheetBuilder {
public:
    explicit SheetBuilder(const AssetSource& source) : source_(source) {}

    /// Makes `file` the sheet's image, and returns it. `place` is where the sheet names it.
    AssetSource open_image(Node place, std::string_view file);
    void add_frame(Node place, const SheetFrame& frame);
    /// `frames` are in the sheet's order, whatever the direction.
    void add_tag(std::string name, std::vector<int> frames, TagDirection direction = {}, int repeat = 0);
    /// Takes the direction and the repeats from `tag`.
    void add_tag(std::string name, std::vector<int> frames, Node tag);
    /// Its keys come in any order, with their centres and pivots counting from their bounds' corners.
    void add_slice(SheetSlice slice);
    /// Counts frames of tags and slices against the limit.
    void count_steps(std::size_t count);

    SpriteSheet sheet;

private:
    const AssetSource& source_;
    std::size_t steps_ = 0;
};

/// The numbers from `from` to `to`.
std::vector<int> frame_range(int from, int to);

/// A frame's name without its extension. Unlike a file's, that is all letters, as "walk.2" has none.
std::string_view frame_stem(std::string_view name);

/// What else a frame may be called: its name without the extension, without the folders, and without both.
std::array<std::string_view, 3> short_frame_names(std::string_view name);

struct NumberedName {
    /// What comes before the number, without the punctuation between them.
    std::string_view base{};
    std::optional<int> number{};
};

/// Splits a stem such as "walk_02", "walk2", "walk/2" or "walk (2)".
NumberedName split_frame_number(std::string_view stem);

struct SheetFormat {
    SpriteSheet (*read)(const AssetSource& source);
};

struct AtlasFormat {
    SpriteSheet (*read)(Node root);
};

extern const SheetFormat aseprite_sheet_reader;
/// Aseprite's and TexturePacker's JSON, and the XML of Starling and Sparrow.
extern const AtlasFormat json_atlas_reader, xml_atlas_reader;
// See assets/optional_formats.hpp.
extern const SheetFormat* const linked_aseprite_sheet;
extern const AtlasFormat* const linked_json_atlas;
extern const AtlasFormat* const linked_xml_atlas;

/// Gives a sheet a new image in place of `atlas`, in which the frames that are `rotated` clockwise there stand upright.
void unrotate_frames(SpriteSheet& sheet, const AssetSource& atlas, const std::vector<bool>& rotated);

/// A tag as Aseprite's JSON lists it, with its frames numbered as in its sprite.
struct ListedTag {
    Node node;
    std::string_view name{};
    int from = 0, to = 0;

    int length() const { return to - from + 1; }
};

struct ExportedSprite {
    std::string_view title{};
    /// In frames.
    int length = 0;
};

/// The index of each tag's sprite, or nothing if the tags do not fit in the sprites. Warns if two answers are as good.
/// There must be a tag.
std::vector<std::size_t> sprites_of_tags(const std::vector<ListedTag>& tags,
                                         const std::vector<ExportedSprite>& sprites);

/// Adds the tags that Aseprite lists in `tags` to a sheet whose frames have their names. Returns the number that each
/// frame had in its sprite, which is what the export's slices count in.
std::vector<int> add_exported_tags(SheetBuilder& builder, const std::vector<Node>& tags);

/// Makes a tag of each series of numbered frames, unless the sheet has one of that name.
void add_numbered_tags(SheetBuilder& builder);

} // namespace reprise::detail
