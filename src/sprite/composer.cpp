#include "sprite/composer.hpp"

#include <reprise/sprite/draw_sprite.hpp>
#include <reprise/sprite/fade.hpp>
#include <reprise/world/world.hpp>

#include "components/frame_canvas.hpp"
#include "sprite/frames.hpp"
#include "sprite/rules.hpp"
#include "world/inside.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

Transform pose_of(const Camera& camera) { return {camera.center, camera.rotation, {camera.zoom, camera.shake}}; }

/// A point that wanders quickly within 1 of the origin on each axis. Its waves never fall into step.
Vec2 tremble(double seconds) {
    const auto wave = [&](double speed) { return static_cast<float>(std::sin(seconds * speed)); };
    return Vec2{wave(83) + wave(131), wave(97) - wave(149)} / 2;
}

/// The scene that game-wide entities are drawn with: the highest that has a camera, or else the lowest. If they have a
/// camera of their own, they are drawn by themselves.
const World* host_among(Worlds worlds) {
    const auto host =
        std::find_if(worlds.rbegin(), worlds.rend(), [](const World* world) { return world->count<Camera>() > 0; });
    return host == worlds.rend() ? worlds.front() : *host;
}

void draw_fade(const World& game_wide, FrameCanvas& canvas) {
    const Fade& fade = game_wide.get<Fade>();
    const Rect screen = Rect::at({}, Vec2(canvas.size()));
    canvas.look_through({.center = screen.center()});
    if (fade.cover > 0) canvas.rect(screen, fade.request.color.faded(fade.cover));
}

} // namespace

void Composer::note(Worlds worlds) {
    forget_all();
    for (const World* world : worlds) {
        clocks_.push_back({world, world->now(), world->ticks() ? world->dt() : 0});
        world->each([&](Entity entity, const Transform& transform) { entity_motion_.note(entity, transform); });
        world->each([&](Entity entity, const Camera& camera) {
            camera_motion_.note(entity, pose_of(camera_after(*world, camera, 0)));
        });
    }
}

void Composer::forget(Entity entity) {
    entity_motion_.forget(entity);
    camera_motion_.forget(entity);
}

void Composer::forget_all() {
    entity_motion_.clear();
    camera_motion_.clear();
    clocks_.clear();
}

Composer::ClockNote Composer::clock_of(const World& world) const {
    for (const ClockNote& note : clocks_)
        if (note.world == &world && note.now <= world.now()) return note;
    return {&world, world.now()};
}

double Composer::time_of(const World& world) const {
    const auto ticks_passed = static_cast<double>(world.now() - clock_of(world).now);
    return (static_cast<double>(world.now()) - ticks_passed * (1 - entity_motion_.fraction())) / ticks_per_second_;
}

void Composer::find_cameras(const World& world) {
    cameras_.clear();
    world.each([&](Entity entity, const Camera& state) {
        // A camera that was spawned or changed since its system ran must not show the wrong place for a frame.
        Camera camera = camera_after(world, state, 0);
        const Transform pose = camera_motion_.at(entity, pose_of(camera));
        camera.rotation = pose.rotation;
        camera.zoom = pose.scale.x;
        camera.center = pose.position + tremble(time_of(world)) * (pose.scale.y / camera.zoom);
        camera.center = center_within_bounds(camera, world.screen_size());
        const auto is_later = [&](const Camera& other) { return other.order > camera.order; };
        cameras_.insert(std::find_if(cameras_.begin(), cameras_.end(), is_later), camera);
    });
    if (cameras_.empty()) cameras_.push_back({.center = world.screen_size() / 2});
}

void Composer::draw_entities(const World& world, FrameCanvas& canvas) const {
    canvas.reset(0);
    world.each([&](Entity entity, const Sprite& sprite, const Transform& transform, const Animation* animation) {
        if (!sprite.visible) return;
        const Transform place = entity_motion_.at(entity, transform);
        canvas.set_layer(sprite.layer);
        canvas.set_sort_y(sprite.y_sort ? std::optional(place.position.y + sprite.sort_offset) : std::nullopt);
        canvas.set_blend(sprite.blend);
        canvas.set_effect(sprite.effect);
        if (!animation || animation->ended || animation->elapsed > 0) return draw_sprite(canvas, sprite, place);

        // The animation was started since its system last ran, so the sprite has yet to be told its frame.
        Sprite started = sprite;
        const Frames frames(world.assets(), sprite);
        started.frame = Playlist(frames, *animation).frame_at(animation->step);
        draw_sprite(canvas, started, place);
    });

    canvas.reset(0);
    const float seconds_ago = clock_of(world).dt * (1 - entity_motion_.fraction());
    world.each([&](Entity entity, const Particles& particles, const Transform& transform) {
        canvas.set_layer(particles.layer);
        canvas.set_blend(particles.blend);
        draw_particles(canvas, particles, entity_motion_.at(entity, transform), seconds_ago);
    });

    canvas.reset(0);
    world.each([&](Entity entity, const Text& text, const Transform& transform) {
        canvas.set_layer(text.layer);
        canvas.text(text.text, entity_motion_.at(entity, transform).position, text.style);
    });
}

void Composer::compose(Worlds worlds, float fraction, FrameCanvas& canvas, Overlay overlay) {
    entity_motion_.set_fraction(std::clamp(fraction, 0.0f, 1.0f));
    camera_motion_.set_fraction(entity_motion_.fraction());
    canvas.set_motion(&entity_motion_);

    const World& game_wide = *worlds.back();
    const World* host = host_among(worlds);
    for (const World* world : worlds) {
        // The game-wide drawers come after all scenes, but see the world as its host does.
        const bool is_guest = world == &game_wide && world != host;
        find_cameras(is_guest ? *host : *world);
        canvas.set_time(time_of(*world));
        for (Camera& camera : cameras_) {
            if (is_guest) camera.background.a = 0;
            canvas.look_through(camera, &camera == &cameras_.back());
            if (!is_guest) draw_entities(*world, canvas);
            if (world == host && world != &game_wide) draw_entities(game_wide, canvas);
            draw_rules(*world, canvas, [&] { canvas.reset(overlay_layer); });
            if (!overlay) continue;
            canvas.reset(highest_layer);
            overlay(*world, canvas);
        }
    }
    draw_fade(game_wide, canvas);
}

} // namespace reprise::detail
