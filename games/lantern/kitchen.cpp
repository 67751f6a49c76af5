// The kitchen, where Grandfather sits by the fire with his secret.
#include "lantern.hpp"

namespace lantern {
namespace {

bool owes_truth(const Story& story) { return story.bag.front() == Item::star && !knows<Fact::confessed>(story); }

rp::Steps confession() {
    return rp::Steps{}
        .say(keeper_sorry, tr("So you found it."))
        .say(
            keeper_sorry,
            tr("The old lamp failed on the night your grandmother was lost. When the star fell, I swore: never again."))
        .choose(star, tr("One winter, you said."),
                {{tr("You owe it an apology, Grandfather."),
                  rp::Steps{}
                      .run(learn<Fact::apologised>)
                      .say(keeper_sorry, tr("I do. Forty winters, little one. I was afraid, and I am sorry."))
                      .say(star_glad, tr("I have waited a long time for that."))},
                 {tr("He did it to save people."),
                  rp::Steps{}.say(keeper, tr("Three hundred ships, and not one wreck. Remember that, up there."))}})
        .say(keeper, tr("Take my scarf. Soaked in oil, it will make a wick, if that is what you choose."))
        .run([](rp::World& world) { give(world, Item::scarf); })
        .run(learn<Fact::confessed>);
}

} // namespace

rp::Steps kitchen_deeds() {
    return rp::Steps{}
        .label("kitchen")
        .when(knows<Fact::sent_up>, rp::Steps{}.end())
        .say(mina_worried, tr("Grandfather! The light is out, and Mother is still at sea!"))
        .choose(keeper, tr("I saw. And here I sit, with this useless leg. You must go up, Mina."),
                {{tr("How do I light the lamp?"),
                  rp::Steps{}.say(keeper_sorry, tr("You don't. Just see that its little door is shut."))},
                 {tr("What was it that fell from the tower?"),
                  rp::Steps{}.say(keeper, tr("Nothing fell. A spark. A gull. Nothing."))}})
        .say(keeper, tr("Light your lantern first. And [color=#fc7]keep out of the cellar[/color]."))
        .run(learn<Fact::sent_up>)
        .end()
        .label("picture")
        .say(mina_glad, tr("Mother's boat, the Petrel. I painted it when I was six."))
        .end()
        .label("stairs")
        .when([](const Story& story) { return story.bag.front() != Item::lantern; }, "leave")
        .say(mina_worried, tr("A hundred and twelve steps, all pitch dark. I need a light."))
        .end()
        .label("door")
        .when(knows<Fact::unlocked>, "leave")
        .say(mina_worried, tr("Locked. And behind it, something is [wave]crying[/wave]."))
        .end()
        .run("unlock", [](Story& story) { std::erase(story.bag, Item::key); })
        .run(learn<Fact::unlocked>)
        .send(rp::PlaySound{assets::sounds::lock})
        .say(keeper_sorry, tr("Mina! I told you... Oh, what's the use."))
        .go_to("leave")
        .label("keeper")
        .when(owes_truth, confession())
        .say(keeper, tr("Hurry, child. You are the keeper tonight."));
}

} // namespace lantern
