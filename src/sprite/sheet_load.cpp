#include <reprise/assets/pixels.hpp>

#include "core/internal.hpp"
#include "sprite/sheet_builder.hpp"

#include <algorithm>

namespace reprise {
namespace {

using detail::Node;
using detail::NodeKind;

void warn_of_unknown(Node record, const std::vector<std::string>& known) {
    for (const Node member : record.members())
        if (std::ranges::find(known, member.key()) == known.end())
            member.warn("is not a known key" + nearest_hint(member.key(), known));
}

/// A tag of a grid may name the frames up to `last_frame`; copies follow those.
void read_grid_tag(detail::SheetBuilder& builder, Node tag, int last_frame) {
    const bool is_list = tag.kind() == NodeKind::list;
    if (!is_list) warn_of_unknown(tag, {"frames", "from", "to", "direction", "repeat", "milliseconds"});
    std::vector<int> frames;
    if (const Node list = is_list ? tag : tag["frames"]) {
        for (const Node item : list.items()) frames.push_back(item.integer(0, last_frame));
        if (frames.empty()) list.fail("a tag needs at least one frame");
    } else {
        const int from = tag["from"].integer(0, last_frame);
        frames = detail::frame_range(from, tag["to"].integer(from, last_frame));
    }
    if (is_list) return builder.add_tag(std::string(tag.key()), std::move(frames));

    if (tag["milliseconds"]) {
        // Time belongs to frames, and other tags may share these, so this tag gets copies.
        const int milliseconds = tag["milliseconds"].integer(1, detail::max_frame_milliseconds);
        for (int& index : frames) {
            SheetFrame copy = builder.sheet.frames[index];
            copy.milliseconds = milliseconds;
            index = static_cast<int>(builder.sheet.frames.size());
            builder.add_frame(tag, copy);
        }
    }
    builder.add_tag(std::string(tag.key()), std::move(frames), tag);
}

/// Reads a .sheet file.
SpriteSheet read_grid_sheet(Node root) {
    warn_of_unknown(root, {"image", "frame_size", "margin", "spacing", "count", "milliseconds", "tags"});
    detail::SheetBuilder builder(root.source());
    const Vec2i image_size = Pixels::measure(builder.open_image(root["image"], root["image"].text()));
    const std::vector<Node> sides = root["frame_size"].items();
    if (sides.size() != 2) root["frame_size"].expected("a width and a height, such as [16, 16]");
    const Vec2i size{sides[0].integer(1, image_size.x), sides[1].integer(1, image_size.y)};
    const int margin = root["margin"].integer(0, Pixels::max_side, 0);
    const int spacing = root["spacing"].integer(0, Pixels::max_side, 0);
    const int columns = (image_size.x - margin + spacing) / (size.x + spacing);
    const int rows = (image_size.y - margin + spacing) / (size.y + spacing);
    if (columns < 1 || rows < 1) root["margin"].fail("leaves no room for a frame");
    const int count = root["count"].integer(1, columns * rows, columns * rows);

    SheetFrame frame{.size = Vec2(size)};
    frame.milliseconds = root["milliseconds"].integer(1, detail::max_frame_milliseconds, frame.milliseconds);
    for (int index = 0; index < count; ++index) {
        const Vec2i corner{margin + index % columns * (size.x + spacing),
                           margin + index / columns * (size.y + spacing)};
        frame.source = Rect::at(Vec2(corner), frame.size);
        builder.add_frame(root["frame_size"], frame);
    }
    for (const Node tag : root["tags"].members()) read_grid_tag(builder, tag, count - 1);
    return std::move(builder.sheet);
}

SpriteSheet read_aseprite_sheet(const AssetSource& source) {
    const detail::AsepriteFile file = detail::read_aseprite_file(source);
    detail::SheetBuilder builder(source);
    for (const auto& tag : file.tags) {
        builder.add_tag(std::string(tag.name), detail::frame_range(tag.from, tag.to),
                        static_cast<TagDirection>(tag.direction), tag.repeat);
    }
    for (const SheetSlice& slice : file.slices) builder.add_slice(slice);
    const int columns = detail::aseprite_grid_side(file);
    const Vec2 size(file.size);
    for (int index = 0; index < std::ssize(file.frames); ++index) {
        const Vec2 corner = Vec2(Vec2i{index % columns, index / columns}) * size;
        builder.sheet.frames.push_back({Rect::at(corner, size), size, {}, file.frames[index].milliseconds});
    }
    builder.sheet.image = source.derive("frames", detail::render_aseprite_file(source, file));
    return std::move(builder.sheet);
}

} // namespace

constexpr detail::SheetFormat detail::aseprite_sheet_reader{read_aseprite_sheet};

SpriteSheet SpriteSheet::load(const AssetSource& source) {
    using detail::OptionalFormat;
    const std::string extension = lower_case_extension(source.path());
    if (extension == ".aseprite" || extension == ".ase")
        return require_reader(detail::linked_aseprite_sheet, OptionalFormat::aseprite_sheet, source).read(source);
    const detail::Document document(source);
    const Node root = document.root();
    if (root.is_xml()) return require_reader(detail::linked_xml_atlas, OptionalFormat::xml_atlas, source).read(root);
    if (root["frames"]) return require_reader(detail::linked_json_atlas, OptionalFormat::json_atlas, source).read(root);
    if (root["frame_size"] || root["image"]) return read_grid_sheet(root);
    source.fail(R"(not a sprite sheet: it has neither an atlas's "frames" nor a grid's "image" and "frame_size")");
}

} // namespace reprise
