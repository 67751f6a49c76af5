#include <reprise/assets/pixels.hpp>
#include <reprise/sprite/sheet.hpp>

#include "assets/classify.hpp"
#include "assets/document.hpp"
#include "core/fail.hpp"

#include <algorithm>

namespace reprise {
namespace {

using detail::Node;
using detail::NodeKind;

constexpr int max_sheet_frames = 1 << 18;
constexpr std::size_t max_tag_steps = 1 << 24;
constexpr int max_frame_milliseconds = 1 << 24;

/// What both kinds of file share: one image, and tags over its frames.
class SheetReader {
public:
    SpriteSheet read_aseprite(Node root) {
        const Node meta = root["meta"];
        // Aseprite leaves the name out when it was not asked to write the image too.
        const std::string namesake = std::string(without_extension(file_name_of(root.source().path()))) + ".png";
        open_image(meta["image"], meta["image"].text(namesake));
        if (const Node size = meta["size"]; size && size.pair("w", "h") != Vec2(image_size_))
            size.warn(fmt::format("the image is now {}x{}, so frames may be cut wrongly; export the sheet again",
                                  image_size_.x, image_size_.y));

        const Node list = root["frames"];
        const std::vector<Node> frames = list.kind() == NodeKind::record ? list.members() : list.items();
        for (const Node frame : frames) add_frame(frame, read_frame(frame));
        if (frames.empty()) list.fail("a sheet needs at least one frame");
        const std::vector<Node> tags = meta["frameTags"].items();
        for (const Node tag : tags) read_tag(tag);
        if (!tags.empty()) warn_of_gap(frames);
        for (const Node slice : meta["slices"].items()) sheet_.slices.push_back(read_slice(slice));
        return std::move(sheet_);
    }

    SpriteSheet read_grid(Node root) {
        warn_of_unknown(root, {"image", "frame_size", "margin", "spacing", "count", "milliseconds", "tags"});
        open_image(root["image"], root["image"].text());
        cut_frames(root);
        for (const Node tag : root["tags"].members()) read_grid_tag(tag);
        return std::move(sheet_);
    }

private:
    static void warn_of_unknown(Node record, const std::vector<std::string>& known) {
        for (const Node member : record.members())
            if (std::find(known.begin(), known.end(), member.key()) == known.end())
                member.warn("is not a known key" + nearest_hint(member.key(), known));
    }

    static Rect rect_of(Node node) {
        const auto coordinate = [&](std::string_view key, int least) {
            return static_cast<float>(node[key].integer(least, Pixels::max_side));
        };
        return {coordinate("x", -Pixels::max_side), coordinate("y", -Pixels::max_side), coordinate("w", 0),
                coordinate("h", 0)};
    }

    /// Aseprite counts a tag's frames in the sprite, whichever of them it was asked to export.
    void read_tag(Node tag) {
        if (tag["to"].real() > last_frame())
            tag["to"].fail(fmt::format("tag \"{}\" ends on frame {}, but the sheet's last is {}; export all frames, "
                                       "the empty ones too",
                                       tag["name"].text(), tag["to"].real(), last_frame()));
        add_tag(tag, tag["name"].text(), span_of(tag));
    }

    /// Unless told otherwise, Aseprite names a frame as in "hero 7.aseprite".
    static void warn_of_gap(const std::vector<Node>& frames) {
        std::optional<double> before;
        for (const Node frame : frames) {
            const std::string_view name = frame["filename"].text(frame.key()), stem = without_extension(name);
            if (!name.substr(stem.size()).starts_with(".ase")) return;
            const std::optional<double> number = detail::parse_number(stem.substr(stem.rfind(' ') + 1));
            if (before && number && *number > *before + 1)
                return frame.warn("the frame before this one was left out, so tags may show the wrong frames; export "
                                  "the empty ones too");
            before = number;
        }
    }

    void open_image(Node place, std::string_view file) {
        const AssetSource& source = place.source();
        // Older versions of Aseprite write the whole path on the artist's machine.
        const std::string_view beside = file.substr(file.find_last_of("/\\") + 1);
        const bool absolute = file.starts_with('/') || file.find(':') == 1;
        if (absolute && source.has_sibling(beside)) file = beside;
        image_size_ = Pixels::measure(source.sibling(file, "image", place.line()));
        sheet_.image = source.handle<Pixels>(file, "image", place.line());
    }

    void add_frame(Node place, const SheetFrame& frame) {
        if (std::ssize(sheet_.frames) == max_sheet_frames)
            place.fail(fmt::format("the sheet has more than the limit of {} frames", max_sheet_frames));
        sheet_.frames.push_back(frame);
    }

    SheetFrame read_frame(Node node) const {
        if (node["rotated"].flag(false))
            node["rotated"].fail("rotated frames are not supported; pack without rotation");
        SheetFrame frame{.source = rect_of(node["frame"])};
        if (frame.source.x < 0 || frame.source.y < 0 || frame.source.right() > image_size_.x ||
            frame.source.bottom() > image_size_.y)
            node["frame"].fail(fmt::format("lies outside the image, which is {}x{}; export the sheet again",
                                           image_size_.x, image_size_.y));
        const Node trimmed = node["spriteSourceSize"];
        // With inner padding, the region is larger than what was cut from the frame.
        if (trimmed) frame.offset = rect_of(trimmed).position() - (frame.source.size() - rect_of(trimmed).size()) / 2;
        frame.size = node["sourceSize"] ? node["sourceSize"].pair("w", "h") : frame.source.size();
        frame.milliseconds = node["duration"].integer(0, max_frame_milliseconds, frame.milliseconds);
        return frame;
    }

    static SheetSlice read_slice(Node node) {
        SheetSlice slice{.name = std::string(node["name"].text()), .data = std::string(node["data"].text(""))};
        for (const Node item : node["keys"].items()) {
            SliceKey key{.frame = item["frame"].integer(0, max_sheet_frames, 0), .bounds = rect_of(item["bounds"])};
            const Vec2 corner = key.bounds.position();
            if (const Node center = item["center"])
                key.center = Rect::at(corner + rect_of(center).position(), rect_of(center).size());
            if (item["pivot"]) key.pivot = corner + item["pivot"].pair("x", "y");
            slice.keys.push_back(key);
        }
        std::stable_sort(slice.keys.begin(), slice.keys.end(),
                         [](const SliceKey& a, const SliceKey& b) { return a.frame < b.frame; });
        return slice;
    }

    void cut_frames(Node root) {
        const std::vector<Node> sides = root["frame_size"].items();
        if (sides.size() != 2) root["frame_size"].expected("a width and a height, such as [16, 16]");
        const Vec2i size{sides[0].integer(1, image_size_.x), sides[1].integer(1, image_size_.y)};
        const int margin = root["margin"].integer(0, Pixels::max_side, 0);
        const int spacing = root["spacing"].integer(0, Pixels::max_side, 0);
        const int columns = (image_size_.x - margin + spacing) / (size.x + spacing);
        const int rows = (image_size_.y - margin + spacing) / (size.y + spacing);
        if (columns < 1 || rows < 1) root["margin"].fail("leaves no room for a frame");
        const int count = root["count"].integer(1, columns * rows, columns * rows);

        SheetFrame frame{.size = Vec2(size)};
        frame.milliseconds = root["milliseconds"].integer(1, max_frame_milliseconds, frame.milliseconds);
        for (int index = 0; index < count; ++index) {
            const Vec2i corner{margin + index % columns * (size.x + spacing),
                               margin + index / columns * (size.y + spacing)};
            frame.source = Rect::at(Vec2(corner), frame.size);
            add_frame(root["frame_size"], frame);
        }
        last_frame_ = count - 1;
    }

    void read_grid_tag(Node tag) {
        if (tag.kind() == NodeKind::list) {
            sheet_.tags.push_back({.name = std::string(tag.key()), .frames = frames_listed(tag)});
            return;
        }
        warn_of_unknown(tag, {"frames", "from", "to", "direction", "repeat", "milliseconds"});
        std::vector<int> frames = tag["frames"] ? frames_listed(tag["frames"]) : span_of(tag);
        if (tag["milliseconds"]) {
            // Time belongs to frames, and other tags may share these, so this tag gets copies.
            const int milliseconds = tag["milliseconds"].integer(1, max_frame_milliseconds);
            for (int& index : frames) {
                SheetFrame copy = sheet_.frames[index];
                copy.milliseconds = milliseconds;
                index = static_cast<int>(sheet_.frames.size());
                add_frame(tag, copy);
            }
        }
        add_tag(tag, tag.key(), std::move(frames));
    }

    int last_frame() const { return last_frame_.value_or(static_cast<int>(sheet_.frames.size()) - 1); }

    std::vector<int> frames_listed(Node list) const {
        std::vector<int> frames;
        for (const Node item : list.items()) frames.push_back(item.integer(0, last_frame()));
        if (frames.empty()) list.fail("a tag needs at least one frame");
        return frames;
    }

    std::vector<int> span_of(Node tag) {
        const int from = tag["from"].integer(0, last_frame());
        const int to = tag["to"].integer(from, last_frame());
        steps_ += static_cast<std::size_t>(to - from) + 1;
        if (steps_ > max_tag_steps)
            tag.fail(fmt::format("the tags hold more than the limit of {} frames", max_tag_steps));
        std::vector<int> frames;
        for (int index = from; index <= to; ++index) frames.push_back(index);
        return frames;
    }

    void add_tag(Node node, std::string_view name, std::vector<int> frames) {
        const auto direction =
            node["direction"].choice<TagDirection>({"forward", "reverse", "pingpong", "pingpong_reverse"});
        if (direction == TagDirection::reverse || direction == TagDirection::ping_pong_reverse)
            std::reverse(frames.begin(), frames.end());
        if (direction == TagDirection::ping_pong || direction == TagDirection::ping_pong_reverse)
            for (int step = static_cast<int>(frames.size()) - 2; step > 0; --step) frames.push_back(frames[step]);
        sheet_.tags.push_back({std::string(name), std::move(frames), direction, node["repeat"].integer(0, 65535, 0)});
    }

    SpriteSheet sheet_;
    Vec2i image_size_;
    /// The last of a grid's own frames, which copies follow.
    std::optional<int> last_frame_;
    std::size_t steps_ = 0;
};

} // namespace

SpriteSheet SpriteSheet::load(const AssetSource& source) {
    const detail::Document document(source);
    const Node root = document.root();
    if (root["frames"]) return SheetReader().read_aseprite(root);
    if (root["frame_size"] || root["image"]) return SheetReader().read_grid(root);
    source.fail(R"(not a sprite sheet: it has neither Aseprite's "frames" nor a grid's "image" and "frame_size")");
}

} // namespace reprise
