// Random changes of scene, of clocks and of entities' homes, held against a plain stack of lists.
#include "support/twins.hpp"

#include <algorithm>
#include <optional>

namespace reprise::test::scene_model {

struct Room {
    int number = 0;
    int beats = 0; ///< how often its system has run
};
struct Guest {};

enum class Deed {
    none,
    go_to,
    push,
    pop,
    reset_to,
    hold,
    hit_stop,
    scale,
    spawn,
    fetch,
    destroy,
    toggle,
    cancel,
    relay
};

/// An event that says what its listener is to do.
struct Order {
    int number = 0;
    Deed deed = Deed::none;
    int value = 0;
};

struct Register {
    std::vector<Entity> guests{};
    std::vector<Ticket> tickets{};
    std::vector<std::string> diary{};
    int depth = 0;
};

constexpr float scales[] = {1, 1, 0.5f, 2, 0, 3.25f};

Below below_for(int value) { return {.drawn = value % 2 == 0, .ticks = value % 3 != 0, .gets_input = value % 5 < 3}; }

std::string entry(int room, const std::string& what) { return std::to_string(room) + " " + what; }

/// The game-wide world counts as room 0.
void note(World& world, const std::string& what) {
    const int room = world.is<Room>() ? world.get<Room>().number : 0;
    world.get<Register>().diary.push_back(entry(room, what));
}

void obey(World& world, const Order& order) {
    Register& all = world.get<Register>();
    const int value = order.value;
    const Entity guest = all.guests.empty() ? Entity{} : all.guests[value % all.guests.size()];
    note(world, "hears " + std::to_string(order.number));
    switch (order.deed) {
    case Deed::none: break;
    case Deed::go_to: return world.go_to(Room{order.number});
    case Deed::push: return world.push(Room{order.number}, below_for(value));
    case Deed::pop: return all.depth > 1 ? world.pop(Order{-order.number}) : void();
    case Deed::reset_to: return world.reset_to(Room{order.number});
    case Deed::hold: world.clock().held = value % 3 == 0; break;
    case Deed::hit_stop: world.clock().held_for = value % 4; break;
    case Deed::scale: world.clock().scale = scales[value % std::size(scales)]; break;
    case Deed::spawn: return all.guests.push_back(world.spawn(Guest{}));
    case Deed::fetch: return world.move(guest, world);
    case Deed::destroy: return world.destroy(guest);
    case Deed::toggle: return world.set_active(guest, !world.active(guest));
    case Deed::cancel:
        return note(world,
                    world.cancel(all.tickets[(order.number - 1 + value % 7) % all.tickets.size()]) ? "yes" : "no");
    case Deed::relay: world.send(Order{-order.number}, {.after = value % 3});
    }
}

Rulebook rules() {
    Rulebook game;
    game.state<Register>().on(obey);
    game.first_scene(Room{-1})
        .scene<Room>()
        .on_enter([](World& world) {
            ++world.get<Register>().depth;
            note(world, "enters");
        })
        .on_leave([](World& world) {
            --world.get<Register>().depth;
            note(world, "leaves");
        })
        .on([](World& world, const SceneResumed&) { note(world, "resumes"); })
        .system([](World& world) { ++world.get<Room>().beats; });
    return game;
}

class Model {
public:
    struct Scene {
        int number = 0;
        Below below{};
        Clock clock{};
        double time = 0;
        bool ticks = true;
        int beats = 0;

        Tick now() const { return static_cast<Tick>(time); }
    };
    struct Lodger {
        std::optional<int> room; ///< none once it is dead
        bool active = true;
    };

    void send(int room, Order order, int after, std::optional<std::size_t> to = {}) {
        if (to && guests[*to].room) room = *guests[*to].room;
        pending_.push_back({order, room, scene(room).now() + after, to});
        if (order.number > 0) ++tickets_;
    }

    void step() {
        deliver();
        for (Scene& each : stack) each.beats += each.ticks ? 1 : 0;
        while (request_) change_scene(*std::exchange(request_, std::nullopt));
        bool allowed = true;
        for (auto each = stack.rbegin(); each != stack.rend(); ++each) {
            advance(*each, allowed || each->number == 0);
            allowed = allowed && each->below.ticks;
        }
    }

    /// Whether all above it let it.
    bool gets_input(std::size_t place) const {
        return std::all_of(stack.begin() + place + 1, stack.end(), [](const Scene& it) { return it.below.gets_input; });
    }

    std::vector<Scene> stack{{0}, {-1}};
    std::vector<Lodger> guests;
    std::vector<std::string> diary{"-1 enters"};

private:
    struct Pending {
        Order order;
        int room;
        Tick due;
        std::optional<std::size_t> to;
    };

    Scene& scene(int number) { return *std::ranges::find(stack, number, &Scene::number); }

    static void advance(Scene& it, bool allowed) {
        it.ticks = allowed && !it.clock.held && it.clock.held_for == 0;
        if (allowed && it.clock.held_for > 0) --it.clock.held_for;
        if (it.ticks && it.beats > 0) it.time += it.clock.scale;
    }

    /// The first sent, of those that are due and that none of their scene is due before.
    auto next_due() {
        return std::ranges::find_if(pending_, [&](const Pending& it) {
            const auto earlier = [&](const Pending& other) { return other.room == it.room && other.due < it.due; };
            return it.due <= scene(it.room).now() && std::ranges::none_of(pending_, earlier);
        });
    }

    void deliver() {
        for (auto next = next_due(); next != pending_.end(); next = next_due()) {
            const Pending event = *next;
            pending_.erase(next);
            const Lodger target = event.to ? guests[*event.to] : Lodger{event.room};
            if (target.room && target.active) obey(scene(*target.room), event.order);
        }
        for (Pending& event : pending_) {
            const int room = event.to ? guests[*event.to].room.value_or(event.room) : event.room;
            event.due += scene(room).now() - scene(event.room).now();
            event.room = room;
        }
    }

    void obey(Scene& here, const Order& order) {
        const int value = order.value;
        Lodger nobody;
        Lodger& guest = guests.empty() ? nobody : guests[value % guests.size()];
        diary.push_back(entry(here.number, "hears " + std::to_string(order.number)));
        switch (order.deed) {
        case Deed::none: break;
        case Deed::hold: here.clock.held = value % 3 == 0; break;
        case Deed::hit_stop: here.clock.held_for = value % 4; break;
        case Deed::scale: here.clock.scale = scales[value % std::size(scales)]; break;
        case Deed::spawn: return guests.push_back({here.number});
        case Deed::fetch: guest.room = guest.room ? std::optional{here.number} : std::nullopt; break;
        case Deed::destroy: return guest.room.reset();
        case Deed::toggle: guest.active = !guest.active; break;
        case Deed::cancel: return cancel(here, (order.number - 1 + value % 7) % tickets_ + 1);
        case Deed::relay: return send(here.number, {-order.number}, value % 3);
        default:
            if (order.deed != Deed::pop || stack.size() > 2) request(here, order);
        }
    }

    /// All pushes are of a `Room`, so the last one wins among them too.
    void request(const Scene& here, const Order& order) {
        const auto rank = [](const Order& it) { return it.deed == Deed::push ? 0 : it.deed == Deed::pop ? 1 : 2; };
        if (request_ && rank(order) < rank(*request_)) return;
        request_ = order;
        requester_ = here.number;
    }

    void cancel(const Scene& here, int number) {
        const bool found = std::erase_if(pending_, [&](const Pending& it) { return it.order.number == number; }) > 0;
        diary.push_back(entry(here.number, found ? "yes" : "no"));
    }

    void leave() {
        const int room = stack.back().number;
        diary.push_back(entry(room, "leaves"));
        std::erase_if(pending_, [&](const Pending& it) { return it.room == room; });
        for (Lodger& guest : guests) {
            if (guest.room == room) guest.room.reset();
        }
        stack.pop_back();
    }

    void change_scene(const Order& order) {
        while (order.deed == Deed::go_to && requester_ != 0 && stack.back().number != requester_) leave();
        const Below below = order.deed == Deed::go_to ? stack.back().below : below_for(order.value);
        if (order.deed != Deed::push) leave();
        while (order.deed == Deed::reset_to && stack.size() > 1) leave();
        if (order.deed == Deed::pop) {
            diary.push_back(entry(stack.back().number, "resumes"));
            return obey(stack.back(), {-order.number});
        }
        stack.push_back({order.number, order.deed == Deed::reset_to ? Below{} : below});
        diary.push_back(entry(order.number, "enters"));
    }

    std::vector<Pending> pending_; ///< in order of sending
    std::optional<Order> request_;
    int requester_ = 0; ///< the number of the scene that made the request
    int tickets_ = 0;
};

/// The world at that place in the model's stack.
World& world_at(World& top, const Model& model, std::size_t place) {
    World* world = &top;
    for (std::size_t above = model.stack.size() - 1; place > 0 && above > place; --above) world = world->below();
    return place == 0 ? top.game_wide() : *world;
}

void expect_agreement(World& top, const Model& model) {
    const Register& all = top.get<Register>();
    ASSERT_EQ(all.diary, model.diary);
    for (std::size_t place = 0; place < model.stack.size(); ++place) {
        const World& world = world_at(top, model, place);
        const Model::Scene& scene = model.stack[place];
        const auto at_home = [&](const Model::Lodger& it) { return it.room == scene.number && it.active; };
        EXPECT_EQ(world.now(), scene.now());
        EXPECT_EQ(world.ticks(), scene.ticks);
        EXPECT_EQ(world.count<Guest>(), std::ranges::count_if(model.guests, at_home));
        if (place == 0) continue;
        EXPECT_EQ(world.get<Room>().number, scene.number);
        EXPECT_EQ(world.get<Room>().beats, scene.beats);
        EXPECT_EQ(world.input().held(actions::up), model.gets_input(place));
    }
    for (std::size_t i = 0; i < model.guests.size(); ++i) {
        EXPECT_EQ(top.alive(all.guests.at(i)), model.guests[i].room.has_value());
    }
}

void send_any_order(Twins& twins, Model& model, Random& random, int number) {
    Order order{number, static_cast<Deed>(random.between(0, 13)), random.between(0, 9999)};
    if ((order.deed == Deed::reset_to || order.deed == Deed::go_to) && random.chance(0.8f)) order.deed = Deed::fetch;
    const std::size_t place = random.index(model.stack.size());
    const int after = random.chance(0.02f) ? 2000 : random.between(0, 3) * random.between(0, 4);
    std::optional<std::size_t> to;
    if (!model.guests.empty() && random.chance(0.4f)) to = random.index(model.guests.size());

    twins.both([&](Simulation& sim) {
        Register& all = sim.world().get<Register>();
        const auto target = to ? std::optional{all.guests[*to]} : std::nullopt;
        all.tickets.push_back(world_at(sim.world(), model, place).send(order, {.after = after, .to = target}));
    });
    model.send(model.stack[place].number, order, after, to);
}

TEST(SceneModel, AgreesWithTheStackThroughRandomOrdersAndSaves) {
    std::size_t deepest = 0;
    for (std::uint64_t seed = 0; seed < seeds(6) && !HasFailure(); ++seed) {
        Random random = Random::seeded(seed);
        Twins twins{rules(), seed};
        Model model;
        twins.both([](Simulation& sim) { sim.press(actions::up); });
        for (int tick = 0, orders = 0; tick < 150 && !HasFailure(); ++tick) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", tick " + std::to_string(tick));
            for (int count = random.between(0, 5); count > 0; --count) send_any_order(twins, model, random, ++orders);
            if (tick > 0 && random.chance(0.07f)) twins.hand_on();
            twins.step();
            model.step();
            expect_agreement(twins.world(), model);
            EXPECT_TRUE(twins.equal());
            twins.both([](Simulation& sim) { sim.world().get<Register>().diary.clear(); });
            model.diary.clear();
            deepest = std::max(deepest, model.stack.size());
        }
    }
    EXPECT_GT(deepest, 4U);
}

} // namespace reprise::test::scene_model
