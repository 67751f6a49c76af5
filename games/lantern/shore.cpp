// The two cut-scenes on the shore: the light goes out, and the boat comes home.
#include "lantern.hpp"

namespace lantern {

struct CutScene {};

namespace {

void sail_to(rp::World& world, float x, float seconds) {
    const auto boat = world.single<Boat>();
    rp::tween(world, boat, world.get<rp::Transform>(boat).position.x, x,
              {.seconds = seconds, .ease = rp::Ease::out_sine});
}

void fly_star(rp::World& world, rp::Vec2 to, rp::TweenOptions how) {
    const auto spark = world.spawn(rp::Transform{.position = {1530, 192}, .scale = {0.25f, 0.25f}},
                                   rp::Sprite{.image = assets::figures::star, .layer = 6}, rp::Unlit{},
                                   rp::PointLight{.radius = 380, .color = starlight});
    rp::tween(world, spark, world.get<rp::Transform>(spark).position, to, how);
}

void strike(rp::World& world, rp::Lighting& lighting) {
    world.each([&](rp::Entity beam, const Beam&) { world.destroy(beam); });
    lighting.ambient = rp::Color::rgb(0x44486e);
    const auto flash =
        world.spawn(rp::Transform{{960, 540}}, rp::Sprite{.size = {1920, 1080}, .layer = 9}, rp::Unlit{});
    rp::tween(world, flash, world.get<rp::Sprite>(flash).tint, rp::Color{.a = 0},
              {.seconds = 0.8f, .then_destroy = true});
    fly_star(world, {1410, 730}, {.seconds = 2.2f, .ease = rp::Ease::out_bounce, .then_destroy = true});
}

/// A line that needs no press, and takes its time even if it gets one.
rp::Steps caption(const rp::Speaker& speaker, const rp::RichText& text) {
    return rp::Steps{}.race({rp::Steps{}.say(speaker, text).wait(4.5f), rp::Steps{}.wait(4.5f)});
}

void welcome_boat(rp::World& world, const Shore& shore, Profile& profile) {
    profile.endings.insert(*shore.ending);
    sail_to(world, 600, 7);
    if (shore.ending == Ending::freed) fly_star(world, {1330, 70}, {.seconds = 6, .ease = rp::Ease::out_sine});
    if (shore.ending == Ending::caged) world.each([](const Beam&, rp::Sprite& sprite) { sprite.tint = moonlight; });
}

rp::RichText last_words(const Shore& shore) {
    if (shore.ending == Ending::caged)
        return tr("The light never failed again. But it was a cold light now, and Mina could not bear to look at it.");
    if (shore.ending == Ending::freed)
        return tr("The new lamp smoked, and wanted oil every night. Mina did not mind. Above the tower, a new star "
                  "winked at her.");
    return tr("At dawn the star went home. But whenever a storm comes to Gull Rock, it is back in the lamp, with the "
              "door wide open.");
}

void show_end(rp::World& world, rp::Ui& ui) {
    if (is_busy(world)) return ui.label(rp::with_prompts(world, tr("{skip} Skip")));
    if (!world.get<const Shore>().ending) return;
    const rp::RichText titles[] = {tr("The Keeper's Heir"), tr("A New Star"), tr("The Open Door")};
    ui.panel({.within = {100, 0, 900, 580}, .width = 800}, [&] {
        ui.title(titles[static_cast<int>(*world.get<const Shore>().ending)]);
        show_endings_and_credits(world, ui);
        if (ui.button(tr("Back to the title"))) world.go_to(Title{});
    });
}

} // namespace

void add_shore(rp::Rules& shore) {
    shore.state<rp::Lighting>().state(rp::TouchControls{.buttons = {{skip, {1800, 120}, 70, ">>"}}}).ui(show_end);
    shore.on_enter([](rp::World& world) {
        set_stage(world, assets::plans::shore);
        enter_mina(world, {980, 744}, 0.4f);
        rp::start_sequence(world, CutScene{});
    });
    shore.on([](rp::World& world, const rp::ActionPressed& press, rp::Handle<CutScene> playing) {
        if (press.action == skip) rp::skip_sequence(world, playing);
    });
    shore.sequence<CutScene>()
        .when([](const Shore& here) { return here.ending.has_value(); }, "welcome")
        .run("sail", [](rp::World& world) { sail_to(world, 320, 10); })
        .then(caption(narrator, tr("For forty years, the light of Gull Rock had never once gone out.")))
        .then(caption(mina_glad, tr("There's Mother's boat! Just follow the light...")))
        .run("strike", strike)
        .send(rp::PlaySound{.sound = assets::sounds::thunder, .bus = "thunder"})
        .wait(2.5f)
        .then(caption(mina_worried, tr("[shake]No![/shake] She'll never get past the reef in the dark!")))
        .run("run", [](rp::World& world) { world.get(world.single<Mina>()).goal = 1500; })
        .wait_until(has_arrived)
        .then(fade_out())
        .run([](rp::World& world) { world.go_to(Room{}); })
        .end()
        .run("welcome", welcome_boat)
        .send(rp::PlayMusic{.music = assets::music::lullaby, .fade_seconds = 2})
        .wait(2)
        .say(narrator, tr("A beam swept the water, and the Petrel slipped home through the reef."))
        .say(mina_glad, tr("[wave]Mother![/wave] Over here!"))
        .say(narrator, last_words);
}

} // namespace lantern
