// Each place has a plan in assets/plans: its light, its sound, and the things in it.
#include "lantern.hpp"

namespace lantern {
namespace {

struct Prop {
    rp::Transform at{};
    std::optional<rp::Transform> sways_to{};
    float sway_seconds = 3;
    std::optional<Item> item{}; ///< the prop is gone once Mina has found this
    std::optional<Spot> spot{};
    std::optional<rp::Sprite> sprite{};
    std::optional<rp::NormalMap> normals{};
    std::optional<rp::Emitter> emitter{};
    std::optional<rp::PointLight> light{};
    std::optional<rp::ShadowCaster> caster{};
    std::optional<rp::Unlit> unlit{};
    std::optional<Beam> beam{};
    std::optional<Boat> boat{};
};

struct Plan {
    std::optional<rp::Name> first_step{};
    rp::Lighting lighting{};
    rp::Music music{};
    std::vector<rp::SetBus> buses{};
    std::vector<Prop> props{};
};

void place(rp::World& world, const Prop& prop) {
    const rp::Entity entity = world.spawn(prop.at);
    const auto add = [&](const auto&... parts) { ((parts ? world.add(entity, *parts) : void()), ...); };
    add(prop.item, prop.spot, prop.sprite, prop.normals, prop.emitter, prop.light, prop.caster, prop.unlit, prop.beam,
        prop.boat);
    if (!prop.sways_to) return;

    const rp::TweenOptions sway{.seconds = prop.sway_seconds,
                                .ease = rp::Ease::in_out_sine,
                                .repeats = rp::TweenOptions::forever,
                                .ping_pong = true};
    rp::Transform& at = world.get<rp::Transform>(entity);
    rp::tween(world, entity, at.position, prop.sways_to->position, sway);
    rp::tween(world, entity, at.rotation, prop.sways_to->rotation, sway);
    rp::tween(world, entity, at.scale, prop.sways_to->scale, sway);
}

} // namespace

void set_stage(rp::World& world, rp::Data file) {
    const Plan& plan = world.assets().data<Plan>(file);
    world.get<rp::Lighting>() = plan.lighting;
    for (const Prop& prop : plan.props) {
        if (!prop.item || !world.get<const Story>().found.contains(*prop.item)) place(world, prop);
    }
    for (const rp::SetBus& bus : plan.buses) world.send(bus);
    world.send(rp::PlayMusic{.music = plan.music, .fade_seconds = 2});
    world.send(rp::PlaySound{.sound = assets::sounds::storm, .loop = true, .bus = "weather"});
    if (plan.first_step) rp::start_sequence(world, Deed{.step = *plan.first_step});
}

} // namespace lantern
