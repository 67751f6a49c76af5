#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>
#include <reprise/core/asset.hpp>
#include <reprise/core/function_ref.hpp>

#include "render/gl.hpp"
#include "render/glyph_variant.hpp"
#include "render/image_filters.hpp"
#include "text/internal.hpp"

#include <map>
#include <memory>
#include <vector>

namespace reprise::detail {

/// Part of an image, and where it lies in a texture.
struct TextureRegion {
    const gl::Texture* texture = nullptr;
    Rect area{};  ///< In the image.
    Vec2 shift{}; ///< From the image's coordinates to the texture's.
};

/// An image in video memory. It is one region, unless it is empty or larger than any texture can be.
struct AtlasEntry {
    std::vector<TextureRegion> regions{};
    Vec2 offset{}; ///< Of a glyph, from the pen.
    std::vector<std::unique_ptr<gl::Texture>> own_textures{};
    std::uint32_t revision = 0;
    std::uint64_t last_frame = 0;
};

/// Packs images and glyphs into shared pages as they are first drawn, so that few draw calls serve them all. It leaves
/// no padding, since the shader never reads outside a quad's source. Each texture filter has pages of its own.
class Atlas {
public:
    static constexpr int page_side = 2048;

    Atlas(const gl::Api& gl, const Assets& assets, const ImageFilters& filters);
    ~Atlas();

    /// Drops what was reloaded or released. Entries stay valid until the next call.
    void begin_frame();

    /// An empty handle gives one white pixel.
    const AtlasEntry& image(Image image, bool repeat);
    const AtlasEntry& glyph(const ChainedFace& face, Glyph glyph, GlyphVariant variant);

    void each_texture(FunctionRef<void(const gl::Texture&)> visit) const;

private:
    struct Page;
    struct Key {
        AssetId asset{};
        Glyph glyph = 0;
        int face = 0;           ///< Within a collection of fonts.
        GlyphVariant variant{}; ///< Its size is zero for an image.
        bool repeat = false;

        friend auto operator<=>(const Key&, const Key&) = default;
    };

    const AtlasEntry* find(const Key& key);
    /// A glyph has no filter of its own, and no mipmaps.
    AtlasEntry& store(const Key& key, const Pixels& pixels, std::optional<TextureFilter> image_filter = {});
    TextureRegion pack(Vec2i size, std::optional<TextureFilter> own_filter);
    /// The room that something takes on a page.
    Vec2i room_for(Vec2i size, std::optional<TextureFilter> own_filter) const;
    void upload(const Pixels& pixels, const TextureRegion& region);
    bool is_mostly_unused() const;

    const gl::Api& gl_;
    const Assets& assets_;
    const ImageFilters& filters_;
    int max_side_ = gl::max_texture_side(gl_);
    std::uint32_t assets_revision_ = 0;
    std::uint64_t frame_ = 0;
    bool has_grown_ = false;
    std::vector<std::unique_ptr<Page>> pages_;
    std::map<Key, AtlasEntry> entries_;
    std::vector<Color> upload_buffer_;
};

} // namespace reprise::detail
