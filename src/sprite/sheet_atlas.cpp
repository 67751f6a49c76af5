// Texture atlases: lists of named regions of one image.
#include <reprise/assets/pixels.hpp>

#include "core/internal.hpp"
#include "sprite/sheet_builder.hpp"

#include <algorithm>
#include <utility>

namespace reprise::detail {
namespace {

Rect atlas_rect(Node node, std::string_view width = "w", std::string_view height = "h") {
    const auto coordinate = [&](std::string_view key, int least) {
        return static_cast<float>(node[key].integer(least, Pixels::max_side));
    };
    return {coordinate("x", -Pixels::max_side), coordinate("y", -Pixels::max_side), coordinate(width, 0),
            coordinate(height, 0)};
}

Vec2 transposed(Vec2 size) { return {size.y, size.x}; }

std::string png_named_like(const AssetSource& source) {
    return std::string(without_extension(file_name_of(source.path()))) + ".png";
}

/// What the JSON and the XML form share.
struct AtlasFrames {
    AtlasFrames(Node place, std::string_view file)
        : builder(place.source()), image(builder.open_image(place, file)), image_size(Pixels::measure(image)) {}

    /// The frame's source is its region as it lies in the image, which `place` gives.
    void add(Node place, std::string_view name, const SheetFrame& frame, bool is_rotated) {
        const Rect region = frame.source;
        if (region.x < 0 || region.y < 0 || region.right() > image_size.x || region.bottom() > image_size.y)
            place.fail(fmt::format("lies outside the image, which is {}x{}; export the sheet again", image_size.x,
                                   image_size.y));
        builder.add_frame(place, frame);
        builder.sheet.frame_names.emplace_back(name);
        rotated.push_back(is_rotated);
    }

    /// Called after the last `add`.
    void finish(Node list) {
        SpriteSheet& sheet = builder.sheet;
        if (sheet.frames.empty()) list.fail("a sheet needs at least one frame");
        if (std::ranges::count(rotated, true) > 0) unrotate_frames(sheet, image, rotated);
        if (std::ranges::all_of(sheet.frame_names, &std::string::empty)) sheet.frame_names.clear();

        constexpr int several = -1;
        std::map<std::string_view, int> short_names;
        for (int index = 0; index < std::ssize(sheet.frame_names); ++index) {
            const std::string& name = sheet.frame_names[index];
            if (!sheet.frames_by_name.emplace(name, index).second) continue;
            for (const std::string_view form : short_frame_names(name)) {
                int& named = short_names.emplace(form, index).first->second;
                if (named != index) named = several;
            }
        }
        for (const auto& [name, index] : short_names)
            if (index != several) sheet.frames_by_name.emplace(name, index);
    }

    SheetBuilder builder;
    AssetSource image;
    Vec2i image_size;
    std::vector<bool> rotated;
    std::map<std::string_view, Vec2> pivots; ///< In XML: each animation's last one, in pixels.
};

void read_json_frame(AtlasFrames& atlas, Node node) {
    // The size is given as the frame stands upright.
    const Rect kept = atlas_rect(node["frame"]);
    const bool is_rotated = node["rotated"].flag(false);
    SheetFrame frame{.source = is_rotated ? Rect::at(kept.position(), transposed(kept.size())) : kept};
    // With inner padding, the region is larger than what was cut from the frame.
    if (const Node trimmed = node["spriteSourceSize"])
        frame.offset = atlas_rect(trimmed).position() - (kept.size() - atlas_rect(trimmed).size()) / 2;
    frame.size = node["sourceSize"] ? node["sourceSize"].pair("w", "h") : kept.size();
    frame.milliseconds = node["duration"].integer(0, max_frame_milliseconds, frame.milliseconds);
    // The exports for Phaser and PixiJS call it an anchor.
    if (const Node pivot = node[node["pivot"] ? "pivot" : "anchor"]; pivot.kind() == NodeKind::record)
        frame.pivot = pivot.pair("x", "y", 0.5f);
    atlas.add(node["frame"], node["filename"].text(node.key()), frame, is_rotated);
}

/// TexturePacker lists each animation's frames by name.
void read_json_animation(SheetBuilder& builder, Node animation) {
    if (animation.kind() != NodeKind::list) return;
    std::vector<int> frames;
    for (const Node item : animation.items()) {
        if (item.kind() != NodeKind::text) {
            frames.push_back(item.integer(0, static_cast<int>(builder.sheet.frames.size()) - 1));
            continue;
        }
        try {
            frames.push_back(builder.sheet.frame_index(item.text()));
        } catch (const Error& error) {
            item.fail(error.what());
        }
    }
    if (!frames.empty()) builder.add_tag(std::string(animation.key()), std::move(frames));
}

SheetSlice read_json_slice(Node node) {
    SheetSlice slice{.name = std::string(node["name"].text()), .data = std::string(node["data"].text(""))};
    for (const Node item : node["keys"].items()) {
        SliceKey key{.frame = item["frame"].integer(0, max_sheet_frames, 0), .bounds = atlas_rect(item["bounds"])};
        if (item["center"]) key.center = atlas_rect(item["center"]);
        if (item["pivot"]) key.pivot = item["pivot"].pair("x", "y");
        slice.keys.push_back(key);
    }
    return slice;
}

/// Moves the slices' keys from the sprite's frames to the sheet's, given the number that each had in the sprite.
void renumber_slices(SheetBuilder& builder, const std::vector<int>& numbers) {
    if (numbers == frame_range(0, static_cast<int>(numbers.size()) - 1)) return;
    for (SheetSlice& slice : builder.sheet.slices) {
        builder.count_steps(numbers.size());
        std::vector<SliceKey> keys;
        auto previous = slice.keys.begin();
        for (int frame = 0; frame < std::ssize(numbers); ++frame) {
            const auto next = std::ranges::upper_bound(slice.keys, numbers[frame], {}, &SliceKey::frame);
            if (std::exchange(previous, next) == next) continue;
            // Aseprite too hides a slice with an empty key.
            keys.push_back(next == slice.keys.begin() ? SliceKey{} : *(next - 1));
            keys.back().frame = frame;
        }
        slice.keys = std::move(keys);
    }
}

void read_xml_frame(AtlasFrames& atlas, Node node) {
    SheetFrame frame{.source = atlas_rect(node, "width", "height")};
    const bool is_rotated = node["rotated"].flag(false);
    frame.size = node.pair("frameWidth", "frameHeight");
    if (frame.size.x > 0 && frame.size.y > 0)
        frame.offset = Vec2{} - node.pair("frameX", "frameY");
    else
        frame.size = is_rotated ? transposed(frame.source.size()) : frame.source.size();

    // Adobe Animate writes the pivot of an animation on its first frame only.
    const std::string_view name = node["name"].text();
    const NumberedName numbered = split_frame_number(frame_stem(name));
    const std::string_view animation = numbered.number ? numbered.base : name;
    if (node["pivotX"] || node["pivotY"]) atlas.pivots[animation] = node.pair("pivotX", "pivotY");
    const auto pivot = atlas.pivots.find(animation);
    if (pivot != atlas.pivots.end() && frame.size.x > 0 && frame.size.y > 0) frame.pivot = pivot->second / frame.size;
    atlas.add(node, name, frame, is_rotated);
}

SpriteSheet read_json_atlas(Node root) {
    const Node meta = root["meta"];
    // Aseprite leaves the name out when it was not asked to write the image too.
    AtlasFrames atlas(meta["image"], meta["image"].text(png_named_like(root.source())));
    if (const Node size = meta["size"]; size && size.pair("w", "h") != Vec2(atlas.image_size))
        size.warn(fmt::format("the image is now {}x{}, so frames may be cut wrongly; export the sheet again",
                              atlas.image_size.x, atlas.image_size.y));

    const Node list = root["frames"];
    for (const Node frame : list.kind() == NodeKind::record ? list.members() : list.items())
        read_json_frame(atlas, frame);
    atlas.finish(list);

    SheetBuilder& builder = atlas.builder;
    for (const Node slice : meta["slices"].items()) builder.add_slice(read_json_slice(slice));
    const std::vector<Node> tags = meta["frameTags"].items();
    if (!tags.empty()) renumber_slices(builder, add_exported_tags(builder, tags));
    if (const Node animations = root["animations"]; animations.kind() == NodeKind::record)
        for (const Node animation : animations.members()) read_json_animation(builder, animation);
    if (tags.empty()) add_numbered_tags(builder);
    return std::move(builder.sheet);
}

SpriteSheet read_xml_atlas(Node root) {
    const AssetSource& source = root.source();
    if (!equal_ignoring_case(root.key(), "TextureAtlas")) root.fail("not a sprite sheet; expected <TextureAtlas>");
    // Kenney's packs often name an image that is not there, and mean the one that is named like the atlas.
    const std::string alike = png_named_like(source);
    const std::string_view named = root["imagePath"].text(alike);
    const bool is_misnamed = (named.empty() || !source.has_sibling(named)) && source.has_sibling(alike);
    AtlasFrames atlas(root, is_misnamed ? alike : named);

    for (const Node frame : root.all("", "SubTexture")) read_xml_frame(atlas, frame);
    if (atlas.builder.sheet.frames.empty()) root.fail("has no <SubTexture>; export the atlas as Sparrow/Starling XML");
    atlas.finish(root);
    add_numbered_tags(atlas.builder);
    return std::move(atlas.builder.sheet);
}

} // namespace

constexpr AtlasFormat json_atlas_reader{read_json_atlas}, xml_atlas_reader{read_xml_atlas};

} // namespace reprise::detail
