// Maths, names, random numbers and reflection.
#include "stage.hpp"

#include <algorithm>
#include <bitset>

namespace compat {

class Money {
public:
    Money() = default;
    explicit Money(long cents) : cents_(cents) {}
    long cents() const { return cents_; }

private:
    long cents_ = 0;
};

} // namespace compat

template <>
struct reprise::Describe<compat::Money> {
    static constexpr const char* name = "Money";
    static long save(const compat::Money& money) { return money.cents(); }
    static compat::Money load(long cents) { return compat::Money{cents}; }
};

namespace compat {

enum class Mood { calm, grim };

struct Satchel {
    Mood mood{};
    Money money{};
    std::array<double, 2> weights{};
    std::map<std::string, int> counts{};
    std::pair<bool, rp::Name> label{};
    std::bitset<3> seen{};
    std::variant<int, Mood> either{};
    std::unique_ptr<Satchel> inner{};
    rp::Cache<int> worth{};
};

CASE(vectors_and_rectangles) {
    rp::Vec2 v{.x = 3, .y = 4};
    CHECK(rp::length(v) == 5 && rp::dot(v, {1, 2}) == 11 && rp::cross({1, 0}, v) == 4);
    CHECK(near(rp::normalized(v), {0.6f, 0.8f}) && near(rp::rotated({1, 0}, rp::pi / 2), {0, 1}));
    CHECK(near(rp::angle_of(rp::from_angle(1)), 1) && rp::lerp(rp::Vec2{}, v, 2) == 2 * v && rp::lerp(2, 4, 0.5f) == 3);
    CHECK(near(rp::sin(rp::pi / 2), 1) && near(rp::cos(rp::pi), -1) && near(rp::pow(2, 3), 8));
    CHECK(((((v += {1, 0}) -= {0, 2}) *= 3) /= 2) == rp::Vec2{6, 3} && -(v * v / v + v - v) / 3 == rp::Vec2{-2, -1});
    rp::Vec2i cell{1, 2};
    CHECK(((cell += {2, 2}) -= {1, 1}) * 2 + cell - cell == rp::Vec2i{4, 6} && rp::Vec2(cell) == rp::Vec2{2, 3});
    CHECK(rp::Vec2i{9, 0} < cell);

    constexpr rp::Rect box{.x = 2, .y = 4, .width = 6, .height = 8};
    CHECK(box == rp::Rect::at(box.position(), box.size()) && box == rp::Rect::around(box.center(), {6, 8}));
    CHECK(box.right() == 8 && box.bottom() == 12 && box.contains({2, 4}) && !box.contains({8, 4}));
    CHECK(!box.overlaps({8, 4, 1, 1}) && box.grown(1).overlaps({8, 4, 1, 1}) && box.grown(-3).empty());
}

CASE(colors_names_and_calls) {
    constexpr rp::Color orange{.r = 255, .g = 128, .b = 0, .a = 255};
    CHECK(orange == rp::Color::rgb(0xff8000) && orange * rp::Color{} == orange && orange.faded(0).a == 0);
    CHECK(rp::lerp(rp::Color{}, orange, 1) == orange);

    constexpr rp::Name name{"dig"};
    CHECK(name.view() == "dig" && name < "eat" && rp::Name{}.empty());
    CHECK(throws<rp::Error>([] { return rp::Name{std::string(rp::Name::max_size + 1, 'x')}; }));

    const auto twice = [](rp::FunctionRef<int(int)> call) { return call(call(1)); };
    CHECK(twice([](int x) { return x * 3; }) == 9);
}

CASE(random_draws_are_fixed_for_good) {
    CHECK(rp::Random{.state = 0}.bits() == 0xe220a8397b1dcdaf);
    rp::Random random = rp::Random::seeded(7, "loot");
    CHECK(random.between(1, 1000) == 971);
    CHECK(random.index(1000) == 559);
    CHECK(near(random.uniform(2, 4), 3.2736));
    CHECK(near(random.direction(), {0.7122f, -0.7020f}));
    CHECK(near(random.point_in({0, 0, 10, 10}), {6.1841f, 8.1784f}));
    std::vector items{1, 2, 3, 4, 5};
    random.shuffle(items);
    CHECK(items == std::vector{5, 1, 4, 2, 3} && random.pick(items) == 1);
    CHECK(random.chance(1) && !random.chance(0));
}

CASE(structs_describe_themselves) {
    auto satchel = rp::from_json<Satchel>(R"({"mood": "grim", "money": 250, "inner": {"weights": [1, 2.5]}})");
    CHECK(satchel.mood == Mood::grim && satchel.money.cents() == 250 && satchel.inner->weights[1] == 2.5);
    satchel.counts["pips"] = 3;
    satchel.label = {true, "old"};
    satchel.seen[2] = true;
    satchel.either = Mood::grim;
    satchel.worth.value = 5;
    const auto copy = rp::from_json<Satchel>(rp::to_json(satchel), "a copy");
    CHECK(copy.counts == satchel.counts && copy.label == satchel.label && copy.seen == satchel.seen);
    CHECK(copy.either == satchel.either && copy.worth.value == 0);
    CHECK(throws<rp::Error>([] { rp::from_json<Satchel>(R"({"mode": 1})"); }));
}

} // namespace compat
