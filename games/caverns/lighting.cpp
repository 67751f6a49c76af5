// The caves are gloomy, the rock casts shadows, and flames flicker.
#include "caverns.hpp"

namespace caverns {
namespace {

void flicker(const rp::World& world, rp::Entity entity, const Flicker& flicker, rp::PointLight& light) {
    const float seconds = static_cast<float>(world.now()) * world.dt();
    const float waver = rp::sin(seconds * 7 + static_cast<float>(entity.index)) * rp::sin(seconds * 11.3f);
    light.intensity = flicker.intensity * (1 + flicker.share * waver);
}

} // namespace

void give_pillars_relief(rp::World& world) {
    world.spawn(rp::NormalMap{.image = assets::normals::near_pillars, .of = assets::near_pillars});
    world.spawn(rp::NormalMap{.image = assets::normals::far_pillars, .of = assets::far_pillars});
}

void add_lighting(rp::Rules& scene) {
    scene.state(rp::Lighting{.ambient = rp::Color::rgb(0x6a6a96), .haze = 0.1f});
    scene.on_enter(give_pillars_relief).each(flicker);
}

} // namespace caverns
