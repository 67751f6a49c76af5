// The time to compile one file to an object, unoptimised as between edits, with no cache or precompiled header.

#include "../program.hpp"
#include "../suite.hpp"

#include <fstream>

namespace reprise::bench {
namespace {

constexpr const char* our_events = R"(
#include <reprise/events.hpp>
struct Hit { int damage; };
struct Hero { int wounds = 0; void suffer(const Hit& hit) { wounds += hit.damage; } };
int main() {
    Hero hero;
    reprise::EventQueue events;
    const auto listening = events.on<&Hero::suffer>(hero);
    events.send(Hit{3});
    events.tick();
    return hero.wounds;
})";

constexpr const char* our_hello = "#include \"" SOURCE "/examples/hello/main.cpp\"";

#ifdef REPRISE_BENCH_ENTT
constexpr const char* entt_events = R"(
#include <entt/signal/dispatcher.hpp>
struct Hit { int damage; };
struct Hero { int wounds = 0; void suffer(const Hit& hit) { wounds += hit.damage; } };
int main() {
    Hero hero;
    entt::dispatcher events;
    events.sink<Hit>().connect<&Hero::suffer>(hero);
    events.enqueue(Hit{3});
    events.update();
    return hero.wounds;
})";

constexpr const char* entt_hello = R"(
#include <entt/entt.hpp>
struct Player { float speed = 90; };
struct Transform { float x, y; };
int main() {
    entt::registry registry;
    const auto hero = registry.create();
    registry.emplace<Player>(hero);
    registry.emplace<Transform>(hero, 160.0F, 90.0F);
    registry.view<const Player, Transform>().each([](const Player& player, Transform& at) { at.x += player.speed; });
})";
#endif

class Compilation {
public:
    Compilation(const char* code, const char* headers) : headers_(headers) {
        std::ofstream(folder_ / "main.cpp") << code;
    }

    void run() {
        run_program({COMPILER, "-std=c++20", "-I", headers_, "-I", HELLO_ASSETS, "-c", folder_ / "main.cpp", "-o",
                     folder_ / "main.o"},
                    folder_);
    }

    /// Whether it made an object.
    std::uint64_t checksum() const { return std::filesystem::remove(folder_ / "main.o"); }

private:
    ScratchFolder folder_;
    std::string headers_;
};

} // namespace

void add_rows(Suite& suite) {
    const Row events{"compile/events", 1, "file"};
    const Row hello{"compile/hello", 1, "file"};
    suite.add<Compilation>(events, ours, our_events, SOURCE "/include");
    suite.add<Compilation>(hello, ours, our_hello, SOURCE "/include");
#ifdef REPRISE_BENCH_ENTT
    suite.add<Compilation>(events, "entt", entt_events, ENTT);
    suite.add<Compilation>(hello, "entt", entt_hello, ENTT);
#else
    suite.skip("entt");
#endif
}

} // namespace reprise::bench
