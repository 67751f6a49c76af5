#pragma once

#include <reprise/components/sprite.hpp>
#include <reprise/sprite/animation.hpp>
#include <reprise/sprite/sheet.hpp>

#include <optional>

namespace reprise {
class Assets;
}

namespace reprise::detail {

/// Takes the place of a sheet that a save names and the game no longer has. Any frame or tag of it is its only one.
inline constexpr std::string_view missing_sheet_path = "reprise:missing.sheet";
inline constexpr Sheet missing_sheet{asset_id(missing_sheet_path)};

/// The frames that a sprite can show: its sheet's, or the cells of its image.
class SpriteFrames {
public:
    /// Throws an `Error` if the sprite has neither, or if its cell does not fit.
    SpriteFrames(const Assets& assets, const Sprite& sprite);

    Image image() const { return sheet_ ? sheet_->image : sprite_.image; }
    int count() const { return count_; }
    /// These throw an `Error` if there is none such.
    SheetFrame at(int index) const;
    /// The one that the sprite shows, by its name or else its number.
    SheetFrame shown() const { return at(sprite_.frame_name.empty() ? sprite_.frame : named_index()); }
    const SheetTag& tag(Name name) const;

private:
    int named_index() const;
    std::string_view file() const;

    const Assets& assets_;
    const Sprite& sprite_;
    const SpriteSheet* sheet_ = nullptr;
    Rect area_;
    int columns_ = 0;
    int count_ = 0;
};

/// The sprite's own origin, or else the frame's pivot, which flips with the picture.
inline Vec2 origin_of(const Sprite& sprite, const SheetFrame& frame) {
    if (sprite.origin != Vec2{0.5f, 0.5f}) return sprite.origin;
    return {sprite.flip_x ? 1 - frame.pivot.x : frame.pivot.x, sprite.flip_y ? 1 - frame.pivot.y : frame.pivot.y};
}

/// The frames of an animation, step by step.
class AnimationClip {
public:
    AnimationClip(const SpriteFrames& frames, const Animation& animation);

    /// The steps in one time round.
    int cycle() const { return cycle_; }
    /// The steps until it ends, if it does.
    std::optional<int> length() const;
    int frame_at(int step) const;
    float seconds_at(int step) const;

private:
    const SpriteFrames& frames_;
    const Animation& animation_;
    const SheetTag* tag_ = nullptr;
    int direction_ = 1;
    int cycle_ = 1;
};

} // namespace reprise::detail
