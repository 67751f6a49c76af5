#include "sprite/frames.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>

#include "core/internal.hpp"

#include <algorithm>
#include <cstdlib>

namespace reprise::detail {

SpriteFrames::SpriteFrames(const Assets& assets, const Sprite& sprite)
    : assets_(assets), sprite_(sprite), area_(sprite.source) {
    if (sprite.sheet) {
        sheet_ = &assets.get(sprite.sheet);
        count_ = static_cast<int>(sheet_->frames.size());
        return;
    }
    if (!sprite.frame_name.empty())
        fail("a Sprite wants the frame \"{}\", but has no sheet; only a sheet's frames have names",
             sprite.frame_name.view());
    if (!sprite.image || sprite.cell == Vec2i{})
        fail("a Sprite has no frames to choose from; give it a sheet, or an image and the size of a cell");

    const Pixels& pixels = assets.get(sprite.image);
    const Rect whole = Rect::at({}, Vec2(Vec2i{pixels.width, pixels.height}));
    area_ = area_.empty() ? whole : intersection(area_, whole);
    if (sprite.cell.x > 0 && sprite.cell.y > 0 && !area_.empty()) {
        columns_ = static_cast<int>(area_.width) / sprite.cell.x;
        count_ = columns_ * (static_cast<int>(area_.height) / sprite.cell.y);
    }
    if (count_ == 0)
        fail("{}: a Sprite's cell of {} x {} does not fit in {} x {} pixels", file(), sprite.cell.x, sprite.cell.y,
             area_.width, area_.height);
}

std::string_view SpriteFrames::file() const { return assets_.path_of(sheet_ ? sprite_.sheet.id : sprite_.image.id); }

SheetFrame SpriteFrames::at(int index) const {
    if (sprite_.sheet == missing_sheet) return sheet_->frames.front();
    if (index < 0 || index >= count_)
        fail("{}: there is no frame {}; they count from 0 to {}", file(), index, count_ - 1);
    if (sheet_) return sheet_->frames[index];
    const Vec2 cell(sprite_.cell);
    return {Rect::at(area_.position() + Vec2(Vec2i{index % columns_, index / columns_}) * cell, cell), cell};
}

int SpriteFrames::named_index() const {
    if (sprite_.sheet == missing_sheet) return 0;
    try {
        return sheet_->frame_index(sprite_.frame_name.view());
    } catch (const Error& error) {
        fail("{}: {}", file(), error.what());
    }
}

const SheetTag& SpriteFrames::tag(Name name) const {
    if (sprite_.sheet == missing_sheet) return sheet_->tags.front();
    if (!sheet_) fail("{}: an Animation wants the tag \"{}\", but only a sheet has tags", file(), name.view());
    try {
        return sheet_->tag(name.view());
    } catch (const Error& error) {
        fail("{}: {}", file(), error.what());
    }
}

AnimationClip::AnimationClip(const SpriteFrames& frames, const Animation& animation)
    : frames_(frames), animation_(animation) {
    if (!animation.tag.empty()) {
        tag_ = &frames.tag(animation.tag);
        cycle_ = static_cast<int>(tag_->frames.size());
        return;
    }
    const int last = animation.last < 0 ? frames.count() - 1 : animation.last;
    for (const int end : {animation.first, last}) frames.at(end);
    direction_ = last < animation.first ? -1 : 1;
    cycle_ = std::abs(last - animation.first) + 1;
}

std::optional<int> AnimationClip::length() const {
    const int repeat = tag_ ? std::min(tag_->repeat, 65535) : 0;
    if (repeat <= 0 && animation_.loop) return {};
    const bool turns_back =
        tag_ && (tag_->direction == TagDirection::ping_pong || tag_->direction == TagDirection::ping_pong_reverse);
    if (!turns_back) return std::max(repeat, 1) * cycle_;
    // Each way counts once, and shares a frame with the next.
    return (repeat > 0 ? repeat : 2) * (cycle_ / 2) + 1;
}

int AnimationClip::frame_at(int step) const {
    const int place = std::max(step, 0) % cycle_;
    return tag_ ? tag_->frames[place] : animation_.first + place * direction_;
}

float AnimationClip::seconds_at(int step) const {
    constexpr float shortest = 0.001f;
    const float seconds =
        animation_.fps > 0 ? 1 / animation_.fps : static_cast<float>(frames_.at(frame_at(step)).milliseconds) / 1000;
    return std::max(seconds, shortest);
}

} // namespace reprise::detail
