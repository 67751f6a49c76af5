// Pressing a spot, or dropping an item on it, sends Mina there to do something. Meanwhile the spots and the bag are
// hidden.
#include "lantern.hpp"

namespace lantern {
namespace {

rp::RichText hint(const Story& story) {
    if (!story.found.contains(Item::matches)) return tr("Find something to light the lantern with.");
    if (story.bag.front() == Item::lantern) return tr("Drag the matches onto the lantern.");
    if (!story.found.contains(Item::key)) return tr("Search the top of the tower.");
    if (story.bag.front() != Item::star) return tr("Find the light that fell.");
    if (!knows<Fact::confessed>(story)) return tr("Grandfather has some explaining to do.");
    return tr("Light the tower: with the star, or without it.");
}

void show_spots(rp::World& world, rp::Ui& ui) {
    if (is_busy(world)) return;
    int index = 0;
    world.each([&](rp::Entity entity, const Spot& spot) {
        const bool pressed =
            ui.hotspot(spot.title, spot.area, {.slot = rp::ItemSlot{"room", index++}, .tooltip = spot.title});
        if (pressed) rp::start_sequence(world, Deed{entity});
    });
    if (world.get<const Profile>().hints)
        ui.panel({.anchor = rp::Anchor::top_left}, [&] { ui.label(hint(world.get<const Story>())); });
    ui.column({.anchor = rp::Anchor::top_right}, [&] {
        if (ui.button(tr("Menu"), {.focusable = false})) world.push(Paused{});
    });
}

void use_item(rp::World& world, const rp::Dropped& dropped, const Story& story) {
    if (!dropped.to || dropped.to->container == dropped.from.container) return;
    int index = 0;
    world.each([&](rp::Entity entity, const Spot&) {
        if (index++ == dropped.to->index) rp::start_sequence(world, Deed{entity, story.bag.at(dropped.from.index)});
    });
}

void mark_spots(const rp::World& world, rp::Canvas& canvas) {
    if (is_busy(world) || !world.get<Profile>().hints) return;
    world.each([&](const Spot& spot) { canvas.image(assets::effects::marker, {spot.area.center().x, spot.area.y}); });
}

void walk_to_spot(rp::World& world, const Deed& deed) {
    world.get(world.single<Mina>()).goal = world.get<const Spot>(deed.spot).stand;
}

rp::Name face_and_choose(rp::World& world, const Deed& deed) {
    const Spot& spot = world.get<const Spot>(deed.spot);
    world.get<rp::Transform>(world.single<Mina>()).scale.x = spot.area.center().x < spot.stand ? -1 : 1;
    if (!deed.item) return spot.step;
    return spot.uses.contains(*deed.item) ? spot.uses.at(*deed.item) : "useless";
}

rp::RichText refusal(const rp::World& world, const Deed& deed) {
    return tr("{item}? That's no use here.").with("item", label_for(world, *deed.item).title);
}

} // namespace

void add_spots(rp::Rules& room) {
    room.state<rp::Lighting>().ui(show_spots).on(use_item).draw(mark_spots);
    room.on_enter([](rp::World& world, const Room& here) {
        set_stage(world, here.plan);
        enter_mina(world, {here.entry, 880}, 1);
    });
    room.sequence<Deed>()
        .run([](const Deed& deed) { return deed.step; })
        .run("walk", walk_to_spot)
        .wait_until(has_arrived)
        .run(face_and_choose)
        .run("take", [](rp::World& world, const Deed& deed) { give(world, world.get<const Item>(deed.spot)); })
        .run([](rp::World& world, const Deed& deed) { world.destroy(deed.spot); })
        .end()
        .label("leave")
        .then(fade_out())
        .run([](rp::World& world, const Deed& deed) { world.go_to(world.get<const Spot>(deed.spot).leads_to); })
        .end()
        .label("useless")
        .say(mina, refusal)
        .end()
        .then(kitchen_deeds().end())
        .then(cellar_deeds().end())
        .then(lamp_room_deeds());
}

} // namespace lantern
