// Mina walks to her goal. Her lantern swings from her hand, and shines with whatever is in it.
#include "lantern.hpp"

namespace lantern {

struct Lantern {};

namespace {

constexpr float pace = 480;
constexpr int stride_frames = 12;

void walk(rp::World& world, const Mina& girl, rp::Transform& at, rp::Sprite& sprite) {
    const float way = girl.goal - at.position.x, step = pace * world.dt();
    if (way != 0) at.scale.x = std::copysign(at.scale.x, way);
    at.position.x = std::abs(way) <= step ? girl.goal : at.position.x + std::copysign(step, way);

    const int frame = way == 0 ? 0 : 1 + static_cast<int>(world.now() / 3 % stride_frames);
    if (frame != sprite.frame && frame % (stride_frames / 2) == 4) world.send(rp::PlaySound{assets::sounds::step});
    sprite.frame = frame;
}

void shine(const rp::World& world, const Story& story, const Lantern&, rp::Parent& grip, rp::Sprite& sprite,
           rp::PointLight& light) {
    const Item held = story.bag.front();
    const float seconds = static_cast<float>(world.now()) / 60;
    grip.local.rotation = 0.07f * rp::sin(3 * seconds);
    sprite.image = label_for(world, held).icon;
    light.color = held == Item::star ? starlight : amber;
    light.intensity = held == Item::lantern ? 0 : 0.8f + 0.03f * rp::sin(11 * seconds);
}

} // namespace

void enter_mina(rp::World& world, rp::Vec2 feet, float scale) {
    const float facing = feet.x > 960 ? -scale : scale;
    const auto girl = world.spawn(
        Mina{feet.x}, rp::Transform{.position = feet, .scale = {facing, scale}},
        rp::NormalMap{assets::figures::mina_normals},
        rp::Sprite{.image = assets::figures::mina, .cell = {240, 380}, .origin = {0.5f, 0.97f}, .layer = 5});
    world.spawn(Lantern{}, rp::Parent{girl, {.position = {98, -190}, .scale = {0.8f, 0.8f}}}, rp::Transform{},
                rp::Sprite{.image = assets::items::lantern, .origin = {0.5f, 0.06f}, .layer = 4},
                rp::PointLight{.radius = 820 * scale, .softness = 22, .offset = {0, 70}});
}

bool has_arrived(const rp::World& world) {
    const auto girl = world.single<Mina>();
    return world.get<rp::Transform>(girl).position.x == world.get<Mina>(girl).goal;
}

void add_mina(rp::Rules& scene) { scene.each(walk).each(shine); }

} // namespace lantern
