#include "level/asset_folder.hpp"

#include <reprise/level/objects.hpp>

namespace reprise::test::levels {

struct Portal {
    Entity leads_to{};
    std::vector<Handle<Portal>> all{};
};
struct Signpost {
    Vec2 leads_to{};
};
struct Stairs {
    MapReference leads_to{};
};

namespace {

/// The door in the Hall leads to one in the Cellar, which lies in another world and has a file of its own.
struct References : testing::Test {
    References() {
        asset_dir.edit("castle.ldtk", R"({"__identifier": "leadsTo")",
                       R"({"__identifier": "all", "__type": "Array<EntityRef>",
                      "__value": [{"entityIid": "door-1"}, {"entityIid": "door-2"}]}, {"__identifier": "leadsTo")");
        asset_dir.edit("castle/Cellar.ldtkl", R"("px": [0, 0])", R"("px": [0, 0], "fieldInstances": [
            {"__identifier": "leadsTo", "__type": "EntityRef", "__value": {"entityIid": "door-1"}}])");
        sim.emplace(yard_with(asset_dir.assets()));
    }

    template <class Component>
    Entity door_of(const std::string& level, Vec2 position = {}) {
        const Entity map = world().spawn(TileMap{castle, level}, Transform{position});
        return spawn_objects(world(), map, {{"Door", Component{}}}).at(0);
    }
    World& world() { return sim->world(); }

    const Map castle{asset_id("castle.ldtk")};
    AssetFolder asset_dir;
    std::optional<Simulation> sim;
};

} // namespace

TEST_F(References, HandlesLeadBothWaysOnceBothLevelsAreSpawned) {
    const Entity upper = door_of<Portal>("Hall");
    EXPECT_FALSE(world().get<Portal>(upper).leads_to);
    const Entity lower = door_of<Portal>("Cellar");
    EXPECT_EQ(world().get<Portal>(upper).leads_to, lower);
    EXPECT_EQ(world().get<Portal>(lower).leads_to, upper);
    EXPECT_THAT(world().get<Portal>(upper).all, ElementsAre(upper, lower));
}

TEST_F(References, AHandleFollowsALevelThatIsSpawnedAgain) {
    const Entity upper = door_of<Portal>("Hall");
    world().destroy(door_of<Portal>("Cellar"));
    const Entity lower = door_of<Portal>("Cellar");
    EXPECT_EQ(world().get<Portal>(upper).leads_to, lower);
}

TEST_F(References, APointLiesWhereTheEditorShowsTheOtherLevel) {
    // The Hall lies at (256, -64), the Cellar at (0, 0), and the centre of its door at (4, 8).
    const Entity upper = door_of<Signpost>("Hall", {1000, 0});
    EXPECT_EQ(world().get<Signpost>(upper).leads_to, (Vec2{748, 72}));

    world().get<Signpost>(upper).leads_to = {1, 2};
    door_of<Signpost>("Cellar");
    EXPECT_EQ(world().get<Signpost>(upper).leads_to, (Vec2{1, 2})) << "only handles are filled again";
}

TEST_F(References, AMapReferenceNamesTheLevelToSpawn) {
    const MapReference down = world().get<Stairs>(door_of<Stairs>("Hall")).leads_to;
    EXPECT_EQ(down.level, "Below/Cellar");
    EXPECT_EQ(down.id, "door-2");
    EXPECT_EQ(down.center, (Vec2{4, 8}));
    EXPECT_EQ(world().get<Stairs>(door_of<Stairs>(down.level)).leads_to.level, "Above/Hall");
}

} // namespace reprise::test::levels
