// 5,000 boxes and balls lie 20 deep in a trough, where turning cams keep them awake and their contacts changing.
//
// Ours is a whole tick: it looks for changes to each entity's components, steps, writes the poses back, and sends each
// contact's begin and end to both entities, whose listeners count them. Box2D is given the same bodies and only steps,
// with no listener and nothing read back. Both must end each step with every body in the same place, to the bit.
// Both have continuous collision off: under this pile it would take most of Box2D's time, and hide what we add.
#include "../suite.hpp"
#include "bullets.hpp"

#include <reprise/components/transform.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/collider.hpp>
#include <reprise/physics/contact.hpp>
#include <reprise/sim/simulation.hpp>

#include <box2d/box2d.h>

#include <bit>

namespace reprise::bench {
namespace {

constexpr int depth = 20, settling_ticks = 120;
constexpr float meter = 32, gravity = 320, side = 16, spacing = 18;

/// A box, or with no `size` a ball.
struct Piece {
    BodyType type;
    Vec2 position;
    Vec2 size{};
    float radius = side / 2;
    float offset = 0; ///< of a cam from its axle
    float spin = 0;
};

std::vector<Piece> trough_of(int bodies) {
    const int columns = bodies / depth;
    const float width = static_cast<float>(columns + 1) * spacing;
    std::vector<Piece> pieces{{BodyType::fixed, {width / 2, 32}, {width + 128, 64}},
                              {BodyType::fixed, {-32, -500}, {64, 1000}},
                              {BodyType::fixed, {width + 32, -500}, {64, 1000}}};
    for (int cam = 0; cam < columns / 25; ++cam) {
        pieces.push_back({BodyType::kinematic, {(static_cast<float>(cam) + 0.5f) * 25 * spacing, -70}, {}, 24, 24, 2});
    }
    Random random{1};
    for (int i = 0; i < bodies; ++i) {
        const auto cell = static_cast<Vec2>(Vec2i{1 + i % columns, -7 - i / columns});
        pieces.push_back({BodyType::dynamic, cell * spacing + Vec2{random.uniform(-1, 1), 0},
                          random.chance(0.5f) ? Vec2{side, side} : Vec2{}});
    }
    return pieces;
}

std::uint64_t mark_of(Vec2 position) {
    return std::bit_cast<std::uint32_t>(position.x) + 31ULL * std::bit_cast<std::uint32_t>(position.y);
}

struct Trough {};

struct Bumps {
    int touching = 0;
};

class OurTicks {
public:
    explicit OurTicks(int bodies) : sim_(rules()) {
        sim_.start(Trough{});
        for (const Piece& piece : trough_of(bodies)) {
            sim_.world().spawn(Transform{piece.position}, Body{.type = piece.type, .angular_velocity = piece.spin},
                               Collider{piece.size == Vec2{} ? Shape{Circle{piece.radius}} : Shape{Box{piece.size}},
                                        {piece.offset, 0}},
                               Bumps{});
        }
        sim_.step(settling_ticks);
    }

    void run() { sim_.step(); }

    std::uint64_t checksum() const {
        std::uint64_t sum = 0;
        sim_.world().each([&](const Transform& transform) { sum += mark_of(transform.position); });
        return sum;
    }

    Simulation& simulation() { return sim_; }

private:
    static Rulebook rules() {
        Rulebook book;
        book.scene<Trough>()
            .state(Physics{.gravity = {0, gravity}, .pixels_per_meter = meter, .continuous = false})
            .on([](World&, const ContactBegan&, Bumps& bumps) { ++bumps.touching; })
            .on([](World&, const ContactEnded&, Bumps& bumps) { --bumps.touching; });
        return book;
    }

    Simulation sim_;
};

class BareSteps {
public:
    explicit BareSteps(int bodies) {
        world_.SetContinuousPhysics(false);
        for (const Piece& piece : trough_of(bodies)) add(piece);
        for (int tick = 0; tick < settling_ticks; ++tick) run();
    }

    void run() { world_.Step(1.0f / 60, 8, 3); }

    std::uint64_t checksum() const {
        std::uint64_t sum = 0;
        for (const b2Body* body = world_.GetBodyList(); body; body = body->GetNext()) {
            sum += mark_of(Vec2{body->GetPosition().x, body->GetPosition().y} * meter);
        }
        return sum;
    }

private:
    void add(const Piece& piece) {
        b2BodyDef def;
        if (piece.type != BodyType::fixed) def.type = piece.spin == 0 ? b2_dynamicBody : b2_kinematicBody;
        def.position = {piece.position.x / meter, piece.position.y / meter};
        def.angularVelocity = piece.spin;
        b2Body* body = world_.CreateBody(&def);
        const bool round = piece.size == Vec2{};
        b2CircleShape ball;
        ball.m_radius = piece.radius / meter;
        ball.m_p = {piece.offset / meter, 0};
        b2PolygonShape box;
        box.SetAsBox(piece.size.x / 2 / meter, piece.size.y / 2 / meter);
        b2FixtureDef fixture;
        fixture.shape = round ? static_cast<b2Shape*>(&ball) : &box;
        fixture.friction = Collider{}.friction;
        body->CreateFixture(&fixture);
        const b2MassData mass{1, b2Vec2_zero, side * side / meter / meter / (round ? 8.0f : 6.0f)};
        body->SetMassData(&mass);
    }

    b2World world_{{0, gravity / meter}};
};

/// The middle one of 21 times. A tick comes before each, since what has not changed costs nothing.
double usual_seconds(Simulation& sim, const std::function<void()>& work) {
    std::vector<double> times(21);
    for (double& time : times) {
        sim.step();
        time = seconds_of(work);
    }
    return median(times);
}

std::string state_costs() {
    OurTicks ticks{500};
    Simulation& sim = ticks.simulation();
    const double tick = usual_seconds(sim, [&] { sim.step(); });
    const double hash = usual_seconds(sim, [&] { sim.hash(); });
    const double take = usual_seconds(sim, [&] { sim.snapshot(); });
    const Snapshot snapshot = sim.snapshot();
    const double restore = usual_seconds(sim, [&] { sim.restore(snapshot); });
    return "500 bodies: a tick " + show_time(tick) + ", a hash " + show_time(hash) + ", a snapshot " + show_time(take) +
           ", a restore " + show_time(restore);
}

std::string contact_events() {
    OurTicks ticks{5000};
    const auto& began = ticks.simulation().log<ContactBegan>();
    const auto& ended = ticks.simulation().log<ContactEnded>();
    ticks.simulation().step(120);
    return std::to_string((began.size() + ended.size()) / 120) + " contact events in each tick of physics/tick";
}

} // namespace

void add_rows(Suite& suite) {
    const Row row{"physics/tick", 1, "tick", 120};
    suite.add<OurTicks>(row, ours, 5000);
    suite.add<BareSteps>(row, "box2d", 5000);
    add_bullets(suite);
    suite.add_figure("physics/events", contact_events);
    suite.add_figure("physics/state", state_costs);
}

} // namespace reprise::bench
