// Entities that a negative scale mirrors.
#include "physics/lab.hpp"

#include <reprise/sprite/parent.hpp>

namespace reprise::test::lab::flips {

constexpr Vec2 mirroring_scales[] = {{-1, 1}, {1, -1}, {-1, -1}, {-3, 2}};

Vec2 signs_of(Vec2 scale) { return {std::copysign(1.0f, scale.x), std::copysign(1.0f, scale.y)}; }

TEST(Flips, RaysFindEachShapeWhereItsMirrorImageIs) {
    const std::vector<Vec2> hook{{0, 0}, {30, -4}, {12, 3}, {20, 25}};
    Random random{7};
    int hits = 0;
    for (const Shape& shape :
         {Shape{Box{{30, 8}}}, Shape{Circle{9}}, Shape{Capsule{{8, 30}}}, Shape{Polygon{hook}}, Shape{Chain{hook}}}) {
        for (const Vec2 scale : mirroring_scales) {
            const Collider collider{.shape = shape, .offset = {20, 7}, .rotation = 0.4f};
            constexpr float turn = 0.9f;
            Lab plain, own, inherited;
            plain.wall({}, collider);
            own.world().spawn(Transform{.rotation = turn, .scale = scale}, Colliders{{collider}});
            const Entity parent = inherited.world().spawn(Transform{.rotation = turn, .scale = scale});
            inherited.world().spawn(Parent{parent}, Transform{}, collider);
            for (Lab* lab : {&plain, &own, &inherited}) lab->sim.step();
            const auto tree_of = [&](Vec2 point) { return rotated(point * signs_of(scale), turn); };
            for (int ray = 0; ray < 20; ++ray) {
                const Vec2 from = random.direction() * 90, to = random.point_in({10, 0, 30, 30});
                const std::optional<RayHit> wanted = cast_ray(plain.world(), from, to);
                hits += wanted ? 1 : 0;
                for (Lab* lab : {&own, &inherited}) {
                    const std::optional<RayHit> hit = cast_ray(lab->world(), tree_of(from), tree_of(to));
                    ASSERT_EQ(hit.has_value(), wanted.has_value());
                    if (!hit) continue;
                    EXPECT_THAT(hit->point, is_near(tree_of(wanted->point), 0.01f));
                    EXPECT_THAT(hit->normal, is_near(tree_of(wanted->normal), 0.01f));
                }
            }
        }
    }
    EXPECT_GT(hits, 100);
}

TEST(Flips, AColliderTurnsRoundWithItsEntityAndItsComponentStaysAsItIs) {
    Lab lab{weightless};
    const Collider fist{.shape = Box{{8, 8}}, .offset = {20, 0}, .sensor = true};
    const Entity boxer = lab.wall({}, fist), left = lab.thing({-20, 0}), right = lab.thing({20, 0});
    for (const float facing : {1.0f, -1.0f, -1.0f, 1.0f}) {
        lab.world().get<Transform>(boxer).scale.x = facing;
        lab.sim.step();
        lab.sim.restore(lab.sim.snapshot());
        EXPECT_EQ(touching(lab.world(), boxer, left), facing < 0);
        EXPECT_EQ(touching(lab.world(), boxer, right), facing > 0);
    }
    EXPECT_EQ(lab.world().get<Collider>(boxer), fist);
    EXPECT_EQ(lab.begins(boxer).size(), 3U);
}

TEST(Flips, ASymmetricBodyIsNotDisturbed) {
    Lab lab;
    lab.floor();
    const Entity crate = lab.thing({}, {.offset = {0, -8}});
    lab.sim.step(60);
    lab.world().get<Transform>(crate).scale.x = -1;
    lab.sim.step();
    EXPECT_TRUE(lab.body(crate).asleep);
}

TEST(Flips, AOneWayColliderThatIsUpsideDownStopsWhatComesUp) {
    Lab lab;
    const Entity plank = lab.wall({}, {.shape = Box{{99, 4}}, .one_way = true}), crate = lab.thing({0, -10.4f});
    lab.world().get<Transform>(plank).scale.x = -1;
    lab.sim.step(60);
    EXPECT_NEAR(lab.position(crate).y, -10, skin);
    lab.world().get<Transform>(plank).scale.y = -1;
    const Entity balloon = lab.thing({30, 40}, {}, {.gravity_scale = -1});
    lab.sim.step(60);
    EXPECT_GT(lab.position(crate).y, 100);
    EXPECT_NEAR(lab.position(balloon).y, 10, skin);
}

/// Where an arm has got to, and how it lies, that is tied to a post by `joint`. Both have this scale.
Transform arm_after_a_while(Joint joint, Vec2 scale) {
    const Vec2 signs = signs_of(scale);
    const float sense = signs.x * signs.y;
    Lab lab{{.gravity = Vec2{0, 100} * signs}};
    joint.base = lab.world().spawn(Transform{.scale = scale}, Collider{.mask = 0});
    const Entity arm = lab.world().spawn(Transform{Vec2{30, 10} * signs, 0.2f * sense, scale}, Body{},
                                         Collider{Box{{20, 4}}, {3, 0}}, joint);
    lab.sim.step(20);
    // What was filled in holds when the joint is made again.
    lab.body(arm).mass = 2;
    lab.sim.step(20);
    return {lab.position(arm) * signs, lab.rotation(arm) * sense};
}

TEST(Flips, AMirroredMachineMovesAsTheMirrorImageOfThePlainOne) {
    using enum JointKind;
    const Vec2 anchor{-10, 2}, axis{3, 1};
    const Joint joints[] = {{.kind = revolute, .anchor = anchor, .limits = JointLimits{-0.5f, 0.1f}},
                            {.kind = revolute, .anchor = anchor, .motor = JointMotor{-2, 1e6f}},
                            {.kind = prismatic,
                             .anchor = anchor,
                             .axis = axis,
                             .limits = JointLimits{-1, 9},
                             .motor = JointMotor{30, 1e4f}},
                            {.kind = distance, .anchor = anchor, .base_anchor = Vec2{5, -5}},
                            {.kind = weld, .anchor = anchor, .angle = 0.5f},
                            {.kind = wheel, .anchor = anchor, .axis = axis, .motor = JointMotor{2, 1e6f}}};
    for (const Joint& joint : joints) {
        const Transform wanted = arm_after_a_while(joint, {1, 1});
        for (const Vec2 scale : mirroring_scales) {
            const Transform found = arm_after_a_while(joint, scale);
            EXPECT_THAT(found.position, is_near(wanted.position, 0.05f)) << static_cast<int>(joint.kind);
            EXPECT_NEAR(found.rotation, wanted.rotation, 0.01f) << static_cast<int>(joint.kind);
        }
    }
}

} // namespace reprise::test::lab::flips
