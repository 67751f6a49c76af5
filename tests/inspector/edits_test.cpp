#include "fixture.hpp"

#include "assets/assets_internals.hpp"
#include "inspector/picking.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/components/camera.hpp>
#include <reprise/physics/collider.hpp>

#include <bitset>

namespace reprise::inspector {

struct Shed {
    Transform door{};
    std::uint8_t rakes = 1;
    std::vector<Vec2> hooks{{1, 2}, {3, 4}};
    std::map<std::string, int> seeds{{"bean", 1}, {"pea", 2}};
    std::set<int> keys{1, 2};
    std::optional<Vec2> lamp{};
    Shape roof = Circle{5};
    std::bitset<3> locks{};
};

struct EditedShed : testing::Test {
    /// The JSON that the changes inject.
    std::string sent(std::initializer_list<Change> changes) {
        for (const Change& change : changes) edits.change({detail::type_of<Shed>(), &shed}, change);
        std::string json;
        for (const Injection& injection : edits.take()) json += injection.json;
        return json;
    }

    Assets assets;
    Edits edits{detail::internals(assets).names()};
    Shed shed;
};

TEST_F(EditedShed, AnEditNamesOnlyTheFieldThatChanged) {
    EXPECT_EQ(sent({{{0, 0, 1}, Change::Kind::set, "2.5"}}), R"({"door":{"position":{"y":2.5}}})");
    EXPECT_EQ(shed.door.position.y, 0);
}

TEST_F(EditedShed, EveryKindOfValueCanBeChanged) {
    using enum Change::Kind;
    EXPECT_EQ(sent({{{2, 1, 0}, set, "9"}}), R"({"hooks":[{"x":1,"y":2},{"x":9,"y":4}]})");
    EXPECT_EQ(sent({{{2}, append}, {{2}, remove, "", 0}}), R"({"hooks":[{"x":3,"y":4},{"x":0,"y":0}]})");
    EXPECT_EQ(sent({{{3, 1}, set, "7"}}), R"({"seeds":{"bean":1,"pea":7}})");
    EXPECT_EQ(sent({{{4, 0}, set, "3"}}), R"({"keys":[2,3]})");
    EXPECT_THAT(sent({{{5}, choose, "", 1}, {{5, 0, 0}, set, "4"}}), testing::EndsWith(R"({"lamp":{"x":4,"y":0}})"));
    EXPECT_EQ(sent({{{6, 0, 0}, set, "6"}}), R"({"roof":{"Circle":{"radius":6}}})");
    EXPECT_EQ(sent({{{6}, choose, "", 0}}), R"({"roof":{"Box":{"size":{"x":16,"y":16}}}})");
    EXPECT_EQ(sent({{{7, 0, 2}, set, "true"}}), R"({"locks":[false,false,true]})");
}

TEST_F(EditedShed, ADragSendsOnlyWhereItEnded) {
    EXPECT_EQ(sent({{.path = {1}, .json = "2"}, {.path = {1}, .json = "3"}}), R"({"rakes":3})");
}

TEST_F(EditedShed, AValueThatDoesNotFitIsRefusedBeforeItReachesTheGame) {
    EXPECT_EQ(test::error_of([&] { sent({{.path = {1}, .json = "256"}}); }), "Shed: 256 is outside 0 to 255");
    EXPECT_EQ(edits.count(), 0u);
}

TEST(Edits, EnterWithTheNextTickAndAreThereAfterARewind) {
    Played played;
    played.play(10);
    const Handle<Gardener> gardener = played.sim.world().single<Gardener>();
    played.edit<Gardener>(0, "7", gardener);
    const Ripened gift{1000};
    played.playback.edits().send(detail::type_of<Ripened>(), &gift, {});
    EXPECT_EQ(played.sim.world().get(gardener).speed, 60);
    played.play(10);
    played.go_to(10);
    EXPECT_EQ(played.sim.world().get(gardener).speed, 60);
    played.go_to(11);
    EXPECT_EQ(played.sim.world().get(gardener).speed, 7);
    EXPECT_EQ(played.sim.world().get<Garden>().picked, 1000);
}

TEST(Picking, FindsWhatIsUnderAPointThroughTheCameraTopmostFirst) {
    Played played;
    World& world = played.sim.world();
    world.spawn(Camera{.center = {1000, 0}, .zoom = 2});
    const Entity lawn = world.spawn(Transform{{1000, 0}}, Sprite{.size = {100, 100}});
    const Entity stone = world.spawn(Transform{{1010, 0}}, Sprite{.size = {4, 4}});
    const Entity pole =
        world.spawn(Transform{{1010, 0}, pi / 2}, Sprite{.size = {40, 2}, .origin = {0, 0.5f}, .layer = 1});
    const Entity trap = world.spawn(Transform{{940, 0}}, Collider{Circle{3}, {0, 20}});

    EXPECT_THAT(entities_at(played.sim, {180, 91}), ElementsAre(pole, stone, lawn));
    EXPECT_THAT(entities_at(played.sim, {180, 160}), ElementsAre(pole, lawn));
    EXPECT_THAT(entities_at(played.sim, {180, 70}), ElementsAre(lawn));
    EXPECT_THAT(entities_at(played.sim, {40, 130}), ElementsAre(trap));
    EXPECT_THAT(entities_at(played.sim, {40, 90}), ElementsAre());
    EXPECT_THAT(outlines_of(played.sim, stone), ElementsAre(Corners{{{176, 86}, {184, 86}, {184, 94}, {176, 94}}}));
}

} // namespace reprise::inspector
