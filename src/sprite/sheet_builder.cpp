#include "sprite/sheet_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace reprise::detail {

AssetSource SheetBuilder::open_image(Node place, std::string_view file) {
    // Older versions of Aseprite write the whole path on the artist's machine.
    const std::string_view beside = file.substr(file.find_last_of("/\\") + 1);
    const bool absolute = file.starts_with('/') || file.find(':') == 1;
    if (absolute && source_.has_sibling(beside)) file = beside;
    sheet.image = source_.handle<Pixels>(file, "image", place.line());
    return source_.sibling(file, "image", place.line());
}

void SheetBuilder::add_frame(Node place, const SheetFrame& frame) {
    if (std::ssize(sheet.frames) == max_sheet_frames)
        place.fail(fmt::format("the sheet has more than the limit of {} frames", max_sheet_frames));
    sheet.frames.push_back(frame);
}

void SheetBuilder::add_tag(std::string name, std::vector<int> frames, TagDirection direction, int repeat) {
    count_steps(frames.size());
    if (direction == TagDirection::reverse || direction == TagDirection::ping_pong_reverse)
        std::reverse(frames.begin(), frames.end());
    if (direction == TagDirection::ping_pong || direction == TagDirection::ping_pong_reverse)
        for (int step = static_cast<int>(frames.size()) - 2; step > 0; --step) frames.push_back(frames[step]);
    sheet.tags.push_back({std::move(name), std::move(frames), direction, repeat});
}

void SheetBuilder::add_tag(std::string name, std::vector<int> frames, Node tag) {
    const auto direction =
        tag["direction"].choice<TagDirection>({"forward", "reverse", "pingpong", "pingpong_reverse"});
    add_tag(std::move(name), std::move(frames), direction, tag["repeat"].integer(0, 65535, 0));
}

void SheetBuilder::add_slice(SheetSlice slice) {
    for (SliceKey& key : slice.keys) {
        if (key.center) key.center = Rect::at(key.bounds.position() + key.center->position(), key.center->size());
        if (key.pivot) key.pivot = key.bounds.position() + *key.pivot;
    }
    std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
    sheet.slices.push_back(std::move(slice));
}

void SheetBuilder::count_steps(std::size_t count) {
    constexpr std::size_t max_steps = 1 << 24;
    steps_ += count;
    if (steps_ > max_steps) source_.fail(fmt::format("the tags hold more than the limit of {} frames", max_steps));
}

std::vector<int> frame_range(int from, int to) {
    std::vector<int> frames(to - from + 1);
    std::iota(frames.begin(), frames.end(), from);
    return frames;
}

} // namespace reprise::detail
