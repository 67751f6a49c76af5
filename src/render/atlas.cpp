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

} // namespace

struct Atlas::Page {
    explicit Page(const gl::Api& gl) : texture(gl, {page_side, page_side}) {
        stbrp_init_target(&packer, page_side, page_side, nodes.data(), page_side);
    }

    gl::Texture texture;
    stbrp_context packer{};
    std::array<stbrp_node, page_side> nodes{};
};

Atlas::Atlas(const gl::Api& gl, const Assets& assets) : gl_(gl), assets_(assets) {}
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
    for (const auto& [key, entry] : entries_)
        if (entry.last_frame == frame_ && entry.own_textures.empty() && !entry.regions.empty())
            used += entry.regions[0].area.width * entry.regions[0].area.height;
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
    return store(key, pixels);
}

AtlasEntry& Atlas::store(const Key& key, const Pixels& pixels) {
    AtlasEntry entry{.revision = assets_.revision(key.asset), .last_frame = frame_};
    const Vec2i size{pixels.width, pixels.height};
    if (key.repeat || std::max(size.x, size.y) > page_side / 2) {
        for (int y = 0; y < size.y; y += max_side_) {
            for (int x = 0; x < size.x; x += max_side_) {
                const Vec2i part{std::min(max_side_, size.x - x), std::min(max_side_, size.y - y)};
                const Vec2 corner(Vec2i{x, y});
                entry.own_textures.push_back(std::make_unique<gl::Texture>(gl_, part, key.repeat));
                entry.regions.push_back({entry.own_textures.back().get(), Rect::at(corner, Vec2(part)), -corner});
            }
        }
    } else if (!pixels.colors.empty()) {
        entry.regions.push_back(pack(size));
    }
    for (const TextureRegion& region : entry.regions) upload(pixels, region);
    return entries_[key] = std::move(entry);
}

TextureRegion Atlas::pack(Vec2i size) {
    stbrp_rect place{};
    place.w = size.x;
    place.h = size.y;
    for (std::size_t i = 0;; ++i) {
        if (i == pages_.size()) {
            pages_.push_back(std::make_unique<Page>(gl_));
            has_grown_ = true;
        }
        if (stbrp_pack_rects(&pages_[i]->packer, &place, 1))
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
