#pragma once

#include <reprise/level/level.hpp>

#include "assets/internal.hpp"
#include "level/limits.hpp"

#include <set>
#include <string>

namespace reprise::detail {

/// What one file, with all that it refers to, has used of the limits. Each call fails at `place` if it goes over.
class LevelBudget {
public:
    /// Cells are kept in blocks, so each block that `area` touches counts in full.
    void spend_cells(Node place, CellArea area);
    void spend_tiles(Node place, std::int64_t count);
    void spend_on(Node place, const Properties& properties);
    /// An object's own size is not counted here, but for all of a layer's at once, by `spend_bytes`.
    void spend_on(Node place, const LevelObject& object);
    void spend_on(Node place, const LevelLayer& layer);
    void spend_bytes(Node place, std::size_t bytes);
    /// Gives a warning unless the same was given before.
    void warn_once(Node place, const std::string& message);

private:
    std::int64_t cells_ = 0, tiles_ = 0, bytes_ = 0;
    std::set<std::string> warned_;
};

/// Fails if a file's own layers, objects and properties are past their limit, before any of them is made.
void expect_room_for(const Document& document);

/// The files that a level refers to in vain. Reading goes on without them, so that one error can name them all.
class MissingFiles {
public:
    /// Whether the file exists whose path from `base` is the text of `file`; `what` names it in the error.
    bool finds(const AssetSource& base, Node file, std::string_view what);
    /// Throws the `Error`, if a file was missing.
    void report() const;

private:
    std::set<std::string> paths_;
    std::string message_;
};

/// An image that a level refers to.
struct ImageFile {
    Image image{};
    Vec2i size{};
};

/// The image whose path from `base` is the text of `file`, with the pixels of the colour `key` made transparent.
ImageFile read_image_file(const AssetSource& base, Node file, std::optional<Color> key = {});

/// The path among the assets of a file that `source` names, whether or not it exists.
std::string path_from(const AssetSource& source, std::string_view relative);

/// A file's name without its folder and extension.
std::string stem_of(std::string_view path);

/// The corners of a rectangle, clockwise from its top left.
std::vector<Vec2> outline_of(Rect box);

/// Each takes the root of its kind of file.
Level read_tiled(Node root, MissingFiles& missing);
Level read_ldtk(Node root, MissingFiles& missing);

struct LevelFormat {
    Level (*read)(Node root, MissingFiles& missing);
};

extern const LevelFormat tiled_reader, ldtk_reader;
// See assets/optional_formats.hpp.
extern const LevelFormat* const linked_tiled;
extern const LevelFormat* const linked_ldtk;

} // namespace reprise::detail
