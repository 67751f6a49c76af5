// Bare Box2D scenes, linked once with our maths and once with the C library's. With no engine around the solver, the
// maths has its largest share.
#include <box2d/box2d.h>

#include <string_view>

namespace {

b2Body* add_body(b2World& world, b2Vec2 place, const b2Shape& shape, float spin = 0) {
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position = place;
    def.angularVelocity = spin;
    b2Body* body = world.CreateBody(&def);
    body->CreateFixture(&shape, 1);
    return body;
}

void add_pile(b2World& world, const b2Shape& box, const b2Shape& ball) {
    for (int row = 0; row < 10; ++row) {
        for (int column = 0; column < 20; ++column) {
            const b2Vec2 place{static_cast<float>(column) * 0.9f - 9 + static_cast<float>(row) * 0.1f,
                               1 + static_cast<float>(row)};
            add_body(world, place, (row + column) % 2 == 0 ? box : ball, static_cast<float>(column - 10));
        }
    }
}

void add_ropes(b2World& world, b2Body* ground, const b2Shape& link) {
    for (int rope = 0; rope < 10; ++rope) {
        b2Body* last = ground;
        for (int i = 0; i < 20; ++i) {
            const b2Vec2 pin{static_cast<float>(rope * 50 + i), 40};
            b2Body* body = add_body(world, pin + b2Vec2{0.5f, 0}, link);
            b2RevoluteJointDef joint;
            joint.Initialize(last, body, pin);
            world.CreateJoint(&joint);
            last = body;
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::string_view scene = argc == 2 ? argv[1] : "";
    b2World world{{0, -10}};
    world.SetAllowSleeping(false);
    const b2BodyDef fixed;
    b2Body* ground = world.CreateBody(&fixed);
    const b2Vec2 corners[] = {{10, 15}, {10, 0}, {-10, 0}, {-10, 15}};
    for (int side = 0; side < 3; ++side) {
        b2EdgeShape wall;
        wall.SetTwoSided(corners[side], corners[side + 1]);
        ground->CreateFixture(&wall, 0);
    }
    b2PolygonShape box;
    box.SetAsBox(0.3f, 0.3f);
    b2CircleShape ball;
    ball.m_radius = 0.3f;
    if (scene == "pile") {
        add_pile(world, box, ball);
    } else if (scene == "ropes") {
        add_ropes(world, ground, box);
    } else {
        return 2;
    }
    for (int tick = 0; tick < 300; ++tick) world.Step(1.0f / 60, 8, 3);
}
