#include "save/engine_fixups.hpp"

#include "save/placeholders.hpp"
#include "sprite/internal.hpp"

#include <reprise/assets/assets.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace reprise::detail {
namespace {

/// The decoded column of one type, which is empty if the page has none.
template <class T>
struct DecodedColumn {
    DecodedColumn(std::span<const NamedType> types, PageNode& page) {
        const auto type = std::ranges::find(types, &type_of<T>(), [](const NamedType& one) { return one.info.value; });
        if (type == types.end()) return;
        encoded = &page.columns[type - types.begin()];
        values.resize(page.rows->entities.size());
        EncodedView unread{**encoded};
        decode(type_of<T>(), values.data(), values.size(), unread);
    }

    void store() const {
        if (!encoded) return;
        *encoded = {};
        encode(type_of<T>(), values.data(), values.size(), encoded->edit());
    }

    Shared<Encoded>* encoded = nullptr;
    std::vector<T> values;
};

bool throws_error(FunctionRef<void()> use) {
    try {
        use();
        return false;
    } catch (const Error&) {
        return true;
    }
}

/// Returns whether it changed either.
bool repair_sprite(const Assets& assets, Sprite& sprite, Animation* animation,
                   FunctionRef<bool(const std::string&)> accept) {
    const bool plays = animation && !animation->ended;
    if (!sprite.sheet && sprite.cell == Vec2i{} && sprite.frame_name.empty() && !plays) return false;
    const auto problem = [&](std::string_view what) {
        const std::string_view path = assets.path_of(sprite.sheet ? sprite.sheet.id : sprite.image.id);
        return accept(fmt::format(R"(a Sprite was not loaded whole: "{}" no longer has {})", path, what));
    };
    std::optional<SpriteFrames> frames;
    if (throws_error([&] { frames.emplace(assets, sprite); })) {
        const bool has_asset = sprite.sheet || sprite.image;
        if (!(has_asset ? problem("its frames") : accept("a Sprite was not loaded whole: it has no picture")))
            return false;
        provide_placeholder(assets, std::string{missing_sheet_path}, {});
        sprite.sheet = missing_sheet;
        return true;
    }

    bool changed = false;
    if (!sprite.frame_name.empty() && throws_error([&] { frames->shown(); }) &&
        problem(fmt::format("the frame \"{}\"", sprite.frame_name.view()))) {
        sprite.frame_name = {};
        changed = true;
    }
    const auto can_play = [&] { return !throws_error([&] { AnimationClip{*frames, *animation}; }); };
    if (throws_error([&] { frames->at(sprite.frame); }) &&
        (plays && can_play() ? accept({}) : problem(fmt::format("the frame {}", sprite.frame)))) {
        sprite.frame = 0;
        changed = true;
    }
    if (plays && !can_play() &&
        problem(animation->tag.empty() ? "the frames of an animation"
                                       : fmt::format("the tag \"{}\"", animation->tag.view()))) {
        // It holds its frame, and one that was to end still does.
        animation->tag = {};
        animation->first = animation->last = sprite.frame;
        changed = true;
    }
    return changed;
}

} // namespace

void repair_sprites(const Assets& assets, std::span<const NamedType> types, PageNode& page,
                    FunctionRef<bool(const std::string&)> accept) {
    DecodedColumn<Sprite> sprites{types, page};
    if (sprites.values.empty()) return;
    DecodedColumn<Animation> animations{types, page};
    bool changed = false;
    for (std::size_t row = 0; row < sprites.values.size(); ++row) {
        Animation* animation = animations.encoded ? &animations.values[row] : nullptr;
        changed = repair_sprite(assets, sprites.values[row], animation, accept) || changed;
    }
    if (!changed) return;
    sprites.store();
    animations.store();
}

} // namespace reprise::detail
