#include "physics/solver.hpp"

#include <reprise/canvas/canvas.hpp>
#include <reprise/physics/draw_physics.hpp>
#include <reprise/world/world.hpp>

namespace reprise {
namespace physics {
namespace {

constexpr Color joint_color = Color::rgb(0x40e0e0), contact_color = Color::rgb(0xff4040);

Color color_of(b2Fixture& fixture) {
    const b2Body& body = *fixture.GetBody();
    if (fixture.IsSensor()) return Color::rgb(0xffe040);
    if ((bits_of(fixture) & one_way_bit) != 0) return Color::rgb(0xff9030);
    if (body.GetType() == b2_staticBody) return Color::rgb(0x60e060);
    if (body.GetType() == b2_kinematicBody) return Color::rgb(0x7090ff);
    return body.IsAwake() ? Color::rgb(0xff80e0) : Color::rgb(0xa0a0a0);
}

void draw_piece(Canvas& canvas, UnitScale scale, b2Fixture& fixture, int child) {
    const Color color = color_of(fixture);
    const auto in_scene = [&](b2Vec2 point) { return scale.pixels(fixture.GetBody()->GetWorldPoint(point)); };
    if (fixture.GetType() == b2Shape::e_circle) {
        const auto& circle = *static_cast<const b2CircleShape*>(fixture.GetShape());
        canvas.circle_outline(in_scene(circle.m_p), scale.pixels(circle.m_radius), color);
        canvas.line(in_scene(circle.m_p), in_scene(circle.m_p + b2Vec2{circle.m_radius, 0}), color.faded(0.5f));
    } else if (fixture.GetType() == b2Shape::e_polygon) {
        const auto& polygon = *static_cast<const b2PolygonShape*>(fixture.GetShape());
        Vec2 corners[b2_maxPolygonVertices];
        for (int i = 0; i < polygon.m_count; ++i) corners[i] = in_scene(polygon.m_vertices[i]);
        canvas.polygon_outline({corners, static_cast<std::size_t>(polygon.m_count)}, color);
    } else if (fixture.GetType() == b2Shape::e_edge) {
        const auto& edge = *static_cast<const b2EdgeShape*>(fixture.GetShape());
        canvas.line(in_scene(edge.m_vertex1), in_scene(edge.m_vertex2), color);
    } else {
        const auto& chain = *static_cast<const b2ChainShape*>(fixture.GetShape());
        canvas.line(in_scene(chain.m_vertices[child]), in_scene(chain.m_vertices[child + 1]), color);
    }
}

void draw_joint(Canvas& canvas, UnitScale scale, const JointRecord& record) {
    const Vec2 on_base = scale.pixels(record.box2d_joint->GetAnchorA()),
               on_body = scale.pixels(record.box2d_joint->GetAnchorB());
    canvas.line(on_base, on_body, joint_color);
    canvas.line(on_body, scale.pixels(record.box2d_joint->GetBodyB()->GetPosition()), joint_color.faded(0.5f));
    for (const Vec2 anchor : {on_base, on_body}) canvas.rect(Rect::around(anchor, {3, 3}), joint_color);
}

void draw_contact(Canvas& canvas, UnitScale scale, const b2Contact& contact) {
    constexpr float normal_length = 4;
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    for (int i = 0; i < contact.GetManifold()->pointCount; ++i) {
        const Vec2 point = scale.pixels(manifold.points[i]);
        canvas.line(point, point + to_vec2(manifold.normal) * normal_length, contact_color.faded(0.6f));
        canvas.rect(Rect::around(point, {2, 2}), contact_color);
    }
}

} // namespace
} // namespace physics

void draw_physics(const World& world, Canvas& canvas) {
    const physics::PhysicsSpace* space = world.get<physics::Solver>().space();
    if (!space) return;
    const physics::UnitScale scale = space->scale();
    const Rect view = canvas.visible();
    const b2AABB bounds{scale.meters(view.position()), scale.meters(view.position() + view.size())};
    const auto draw = [&](b2Fixture& fixture, int child) { physics::draw_piece(canvas, scale, fixture, child); };
    space->each_solid_near(bounds, draw);
    space->each_sensor_near({bounds}, all_layers, draw);
    for (const physics::JointRecord& record : space->joints) physics::draw_joint(canvas, scale, record);
    for (const b2Contact* contact = space->box2d.GetContactList(); contact; contact = contact->GetNext()) {
        if (physics::is_active(*contact)) physics::draw_contact(canvas, scale, *contact);
    }
}

} // namespace reprise
