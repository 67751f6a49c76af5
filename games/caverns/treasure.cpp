// Gems are counted, and stay found when their room is entered again. The heart ends the journey.
#include "caverns.hpp"

namespace caverns {

struct Gem {};
struct Heart {};
struct JourneyEnded {};

namespace {

constexpr rp::Color rose = rp::Color::rgb(0xf291a8);

void lay_out(rp::World& world) {
    world.each([&](rp::Handle<Gem> gem, const rp::MapObject& object) {
        if (world.get<Journey>().gems.contains(object.id)) world.destroy(gem);
    });
    world.each([&](rp::Handle<Heart> heart, rp::Transform& at) {
        rp::tween(
            world, heart, at.position.y, at.position.y - 4,
            {.seconds = 1.2f, .ease = rp::Ease::in_out_sine, .repeats = rp::TweenOptions::forever, .ping_pong = true});
    });
}

void take_gem(rp::World& world, const GemFound&, rp::Entity gem, const rp::MapObject& object, const rp::Transform& at) {
    world.get<Journey>().gems.insert(object.id);
    world.spawn(at, rp::Particles{.count = 14, .color = gold, .drag = 2, .size = {1, 2}, .blend = rp::Blend::add});
    world.destroy(gem);
}

void take_heart(rp::World& world, const HeartFound&, rp::Entity heart, rp::PointLight& light, const rp::Transform& at) {
    world.remove<rp::Collider>(heart);
    rp::tween(world, heart, light.radius, 260, {.seconds = 1.2f});
    world.spawn(at, rp::Particles{.count = 120,
                                  .seconds = {0.6f, 1.4f},
                                  .speed = {20, 160},
                                  .color = rose,
                                  .drag = 1,
                                  .blend = rp::Blend::add});
    world.send(rp::FadeOut{.seconds = 1.2f, .color = rp::Color::rgb(0xfff8ea)});
    world.send(JourneyEnded{}, {.after = 72});
}

void draw_tally(const rp::World& world, rp::Canvas& canvas) {
    canvas.set_space(rp::Space::screen);
    rp::draw_sprite(canvas, {.sheet = assets::gem}, {{10.5f, 9}});
    canvas.text(std::to_string(world.get<Journey>().gems.size()), {18, 4}, {.color = gold, .outline = ink});
}

} // namespace

int count_gems(const rp::World& world) {
    std::size_t count = 0;
    for (const rp::Level& room : world.assets().get(assets::caves).levels) count += room.objects("Gem").size();
    return static_cast<int>(count);
}

rp::ObjectPrefabs treasure_objects() {
    const rp::Emitter motes{
        {.count = 1, .seconds = {0.8f, 1.5f}, .speed = {4, 16}, .color = rose, .gravity = {0, -14}, .size = {1}}, 10};
    return {{"Gem", Gem{}, trigger(rp::Circle{6}), rp::Sprite{.sheet = assets::gem}, rp::Animation{"spin"}, rp::Unlit{},
             rp::PointLight{30, gold}},
            {"Heart", Heart{}, trigger(rp::Circle{7}), rp::Sprite{assets::heart}, motes, rp::Unlit{},
             rp::PointLight{100, rose}, Flicker{0.6f}}};
}

void add_treasure(rp::Rules& cave) {
    cave.on_enter(lay_out)
        .on([](rp::World& world, const rp::ContactBegan&, const Hero&, rp::Other<Gem> gem) {
            world.send(GemFound{}, {.to = gem});
        })
        .on([](rp::World& world, const rp::ContactBegan&, const Hero&, rp::Other<Heart> heart) {
            world.send(HeartFound{}, {.to = heart});
        })
        .on(take_gem)
        .on(take_heart)
        .on([](rp::World& world, const JourneyEnded&) { world.go_to(Ending{}); })
        .draw(draw_tally);
}

} // namespace caverns
