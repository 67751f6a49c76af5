#include "render/atlas.hpp"

#include "core/internal.hpp"

// Static, since Dear ImGui and games have copies of their own.
#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

#include <algorithm>
#include <array>

namespace reprise::detail {
namespace {

/// So few pages are not worth a repacking.
constexpr std::size_t pages_always_kept = 2;

Vec2i rounded_up(Vec2i size, int step) {
    return {(size.x + step - 1) / step * step, (size.y + step - 1) / step * step};
}

} // namespace

struct Atlas::Page {
    explicit Page(const gl::Api& gl) : texture(gl, {page_side, page_side}) {
        stbrp_init_target(&packer, page_side, page_side, nodes.data(), page_side);
    }

    gl::Texture texture;
    stbrp_context packer{};
    std::array<stbrp_node, page_side> nodes{};
};

Atlas::Atlas(const gl::Api& gl, const Assets& assets, const ImageFilters& filters)
    : gl_(gl), assets_(assets), filters_(filters) {}
Atlas::~Atlas() = default;

void Atlas::begin_frame() {
    if (assets_.revision() != assets_revision_) {
        assets_revision_ = assets_.revision();
        std::erase_if(entries_,
                      [&](const auto& entry) { return entry.second.revision != assets_.revision(entry.first.asset); });
    }
    // The packer cannot take space back. When the pages pile up, start afresh with what is still in use.
    if (std::exchange(has_grown_, false) && pages_.size() > pages_always_kept && is_mostly_unused()) {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.own_textures.empty(); });
        pages_.clear();
    }
    ++frame_;
}

bool Atlas::is_mostly_unused() const {
    float used = 0;
    for (const auto& [key, entry] : entries_) {
        if (entry.last_frame != frame_ || !entry.own_textures.empty() || entry.regions.empty()) continue;
        const TextureRegion& region = entry.regions[0];
        const Vec2i size{static_cast<int>(region.area.width), static_cast<int>(region.area.height)};
        const Vec2 room(room_for(size, region.texture->own_filter));
        used += room.x * room.y;
    }
    return used * 4 < static_cast<float>(pages_.size() - 1) * page_side * page_side;
}

const AtlasEntry* Atlas::find(const Key& key) {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return nullptr;
    found->second.last_frame = frame_;
    return &found->second;
}

const AtlasEntry& Atlas::image(Image image, bool repeat) {
    const Key key{.asset = image.id, .repeat = repeat};
    if (const AtlasEntry* entry = find(key)) return *entry;
    if (!image) return store(key, {1, 1, {Color{}}});

    const Pixels& pixels = assets_.get(image);
    if (std::min(pixels.width, pixels.height) < 0 ||
        std::ssize(pixels.colors) != std::int64_t{pixels.width} * pixels.height)
        fail("{}: an image of {} x {} cannot have {} pixels", assets_.path_of(image.id), pixels.width, pixels.height,
             pixels.colors.size());
    if (repeat && std::max(pixels.width, pixels.height) > max_side_)
        fail("{}: an image that repeats can be at most {} pixels on a side with this graphics driver",
             assets_.path_of(image.id), max_side_);
    return store(key, pixels, filters_.of(image));
}

AtlasEntry& Atlas::store(const Key& key, const Pixels& pixels, std::optional<TextureFilter> image_filter) {
    AtlasEntry entry{.revision = assets_.revision(key.asset), .last_frame = frame_};
    const std::optional<TextureFilter> own_filter = image_filter == filters_.usual() ? std::nullopt : image_filter;
    const Vec2i size{pixels.width, pixels.height};
    if (key.repeat || std::max(size.x, size.y) > page_side / 2) {
        for (int y = 0; y < size.y; y += max_side_) {
            for (int x = 0; x < size.x; x += max_side_) {
                const Vec2i part{std::min(max_side_, size.x - x), std::min(max_side_, size.y - y)};
                const Vec2 corner(Vec2i{x, y});
                const int step = image_filter == TextureFilter::linear && !key.repeat ? 1 << gl::last_mipmap : 1;
                entry.own_textures.push_back(std::make_unique<gl::Texture>(gl_, rounded_up(part, step), key.repeat));
                entry.own_textures.back()->own_filter = own_filter;
                entry.regions.push_back({entry.own_textures.back().get(), Rect::at(corner, Vec2(part)), -corner});
            }
        }
    } else if (!pixels.colors.empty()) {
        entry.regions.push_back(pack(size, own_filter));
    }
    for (const TextureRegion& region : entry.regions) {
        upload(pixels, region);
        if (image_filter) region.texture->has_stale_mipmaps = true;
    }
    return entries_[key] = std::move(entry);
}

Vec2i Atlas::room_for(Vec2i size, std::optional<TextureFilter> own_filter) const {
    // On this grid, an image's first four mipmaps are the same wherever it lies.
    constexpr int mipmap_grid = 16;
    return rounded_up(size, own_filter.value_or(filters_.usual()) == TextureFilter::linear ? mipmap_grid : 1);
}

TextureRegion Atlas::pack(Vec2i size, std::optional<TextureFilter> own_filter) {
    const Vec2i room = room_for(size, own_filter);
    stbrp_rect place{};
    place.w = room.x;
    place.h = room.y;
    for (std::size_t i = 0;; ++i) {
        if (i == pages_.size()) {
            pages_.push_back(std::make_unique<Page>(gl_));
            pages_.back()->texture.own_filter = own_filter;
            has_grown_ = true;
        }
        if (pages_[i]->texture.own_filter == own_filter && stbrp_pack_rects(&pages_[i]->packer, &place, 1))
            return {&pages_[i]->texture, Rect::at({}, Vec2(size)), Vec2(Vec2i{place.x, place.y})};
    }
}

void Atlas::upload(const Pixels& pixels, const TextureRegion& region) {
    // A band at a time, so that a huge image needs no second copy.
    constexpr int band_height = 128;
    const auto left = static_cast<int>(region.area.x), width = static_cast<int>(region.area.width);
    const auto bottom = static_cast<int>(region.area.bottom());
    gl_.bind_texture(GL_TEXTURE_2D, region.texture->name);
    for (auto top = static_cast<int>(region.area.y); top < bottom; top += band_height) {
        const int height = std::min(band_height, bottom - top);
        upload_buffer_.resize(static_cast<std::size_t>(width) * height);
        Color* next = upload_buffer_.data();
        for (int y = top; y < top + height; ++y) {
            const Color* row = &pixels.colors[static_cast<std::size_t>(y) * pixels.width + left];
            for (int x = 0; x < width; ++x) *next++ = row[x].a == 255 ? row[x] : gl::premultiplied(row[x]);
        }
        gl_.tex_sub_image_2d(GL_TEXTURE_2D, 0, left + static_cast<int>(region.shift.x),
                             top + static_cast<int>(region.shift.y), width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                             upload_buffer_.data());
    }
}

void Atlas::each_texture(FunctionRef<void(const gl::Texture&)> visit) const {
    for (const auto& page : pages_) visit(page->texture);
    for (const auto& [key, entry] : entries_)
        for (const auto& texture : entry.own_textures) visit(*texture);
}

} // namespace reprise::detail
