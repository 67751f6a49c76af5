#include <reprise/sprite/draw_sprite.hpp>

#include "sprite/frames.hpp"

namespace reprise {

void draw_sprite(Canvas& canvas, const Sprite& sprite, const Transform& transform) {
    ImageStyle style{.source = sprite.source,
                     .size = sprite.size,
                     .origin = sprite.origin,
                     .rotation = transform.rotation,
                     .scale = transform.scale,
                     .tint = sprite.tint,
                     .flash = sprite.flash,
                     .flip_x = sprite.flip_x,
                     .flip_y = sprite.flip_y};
    if (!sprite.sheet && sprite.cell == Vec2i{} && sprite.frame_name.empty())
        return canvas.image(sprite.image, transform.position, style);

    const detail::SpriteFrames frames(canvas.assets(), sprite);
    const SheetFrame frame = frames.shown();
    const Vec2 kept = frame.source.size();
    if (frame.source.empty()) return;
    style.source = frame.source;
    style.origin = detail::origin_of(sprite, frame);

    // The size and origin speak of the frame as it was before trimming.
    if (kept != frame.size || frame.offset != Vec2{}) {
        const Vec2 far_offset = frame.size - kept - frame.offset;
        const Vec2 offset{sprite.flip_x ? far_offset.x : frame.offset.x, sprite.flip_y ? far_offset.y : frame.offset.y};
        style.origin = (style.origin * frame.size - offset) / kept;
        style.size = sprite.size * kept / frame.size;
    }
    canvas.image(frames.image(), transform.position, style);
}

} // namespace reprise
