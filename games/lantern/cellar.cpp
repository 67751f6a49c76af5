// The cellar, where the light of the lighthouse hides between two barrels.
#include "lantern.hpp"

namespace lantern {
namespace {

bool is_stranger(const Story& story) { return !knows<Fact::met_star>(story); }

rp::Steps meeting() {
    return rp::Steps{}
        .say(star, tr("[shake]Don't put me back![/shake] Please."))
        .say(mina, tr("You're a star. A real one!"))
        .say(star, tr("I fell into his net, forty years ago. Just for one winter, he said. Then he would let me go."))
        .say(star,
             tr("Tonight the storm shook the latch loose. But I am too tired to fly, except from somewhere high."))
        .choose(star, tr("Have you come to lock me up again?"),
                {{tr("I'll get you home. I promise."),
                  rp::Steps{}
                      .run(learn<Fact::promised>)
                      .say(star_glad, tr("[wave]Home.[/wave] I had almost forgotten the word."))},
                 {tr("My mother is out there. You will shine, like it or not."),
                  rp::Steps{}.say(star, tr("You sound just like him."))}})
        .run(learn<Fact::met_star>);
}

void climb_in(rp::World& world, const Deed& deed, Story& story) {
    rp::Transform& at = world.get<rp::Transform>(deed.spot);
    rp::tween(world, deed.spot, at.position, {692, 740}, {.seconds = 1});
    rp::tween(world, deed.spot, at.scale, {0.3f, 0.3f}, {.seconds = 1, .then_destroy = true});
    world.send(rp::PlaySound{assets::sounds::twinkle});
    story.found.insert(Item::star);
}

} // namespace

rp::Steps cellar_deeds() {
    return rp::Steps{}
        .label("cellar")
        .when(is_stranger, rp::Steps{}.say(mina_worried, tr("Hello? Who is down here?")))
        .end()
        .label("star")
        .when(is_stranger, meeting())
        .say(star, tr("I will come, if you have something to carry me in."))
        .end()
        .label("carry")
        .when(is_stranger, "star")
        .run(climb_in)
        .wait(1)
        .run([](Story& story) { story.bag.front() = Item::star; })
        .say(star_glad, tr("Oh! I sat on your flame. Never mind, I am brighter."));
}

} // namespace lantern
