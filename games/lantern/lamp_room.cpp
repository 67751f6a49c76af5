// The top of the tower, where what Mina does with the star decides the ending.
#include "lantern.hpp"

namespace lantern {
namespace {

void light_up(rp::World& world, Story& story) {
    story.bag.front() = Item::lantern;
    const auto glow = world.spawn(
        rp::Transform{{960, 420}}, rp::PointLight{.radius = 200, .color = starlight},
        rp::Sprite{.image = assets::effects::glow, .size = {600, 600}, .layer = 2, .blend = rp::Blend::add});
    rp::tween(world, glow, world.get<rp::PointLight>(glow).radius, 1800, {.seconds = 1.5f});
    world.send(rp::PlaySound{assets::sounds::twinkle});
}

template <Ending ending>
rp::Steps finish() {
    return rp::Steps{}
        .run(light_up)
        .wait(2)
        .then(fade_out())
        .run([](rp::World& world) { world.go_to(Shore{ending}); })
        .end();
}

rp::Steps plea() {
    const auto was_harsh = [](const Story& story) { return !knows<Fact::promised>(story); };
    return rp::Steps{}
        .when(was_harsh, rp::Steps{}.say(star, tr("Now you ask? Down there, you gave orders. No.")).end())
        .when(knows<Fact::apologised>,
              rp::Steps{}
                  .say(star_glad, tr("Nobody has ever asked me before. Yes. Until the boat is home."))
                  .then(finish<Ending::befriended>()))
        .say(star, tr("Stay, in his tower? He has never even said that he is sorry."));
}

} // namespace

rp::Steps lamp_room_deeds() {
    return rp::Steps{}
        .label("lamp_room")
        .when(knows<Fact::saw_cage>, rp::Steps{}.end())
        .say(mina, tr("No oil, no wick, no soot. Nothing has burned here for years."))
        .say(mina_worried, tr("Bars, and a latch? This isn't a lamp. It's a [color=#fc7]cage[/color]."))
        .run(learn<Fact::saw_cage>)
        .end()
        .label("window")
        .say(mina_worried, tr("It opens to the sky. Down there is the Petrel, so close to the reef."))
        .end()
        .run("wick", [](Story& story) { std::erase(story.bag, Item::wick); })
        .run(learn<Fact::wick_fitted>)
        .label("lamp")
        .when(
            knows<Fact::wick_fitted>,
            rp::Steps{}.say(mina_glad, tr("A real lamp again. It only needs a spark, and then I can open the window.")),
            rp::Steps{}.say(mina, tr("The old burner would still work, with a wick and some oil.")))
        .end()
        .label("release")
        .when(knows<Fact::wick_fitted>, rp::Steps{}
                                            .say(star_glad, tr("You really mean it? Then let me leave you a spark."))
                                            .then(finish<Ending::freed>()))
        .say(mina_worried, tr("Not yet. Without you, there would be no light at all."))
        .end()
        .label("cage")
        .choose(star, tr("So it is the cage again."),
                {{tr("Wait. There must be another way.")},
                 {tr("I'll leave the door open. Will you stay, just for tonight?"), plea()},
                 {tr("I'm sorry. I have to lock it."),
                  rp::Steps{}.send(rp::PlaySound{assets::sounds::lock}).then(finish<Ending::caged>())}});
}

} // namespace lantern
