#pragma once

// The game logic. Its parts communicate only through events, and are independent of the platform.

#include <reprise/events.hpp>

namespace gba {

using reprise::EventQueue;
using reprise::Subscription;

constexpr int map_width = 15;
constexpr int map_height = 10;

/// `T` is a tree, `~` water, `#` a cliff, `=` stairs, `v` a cliff's edge and `*` a gem.
constexpr char map[map_height][map_width + 1] = {
    "TT...T....*..TT", //
    "T.*......,....T", //
    "....,..T......*", //
    "vvvv.vvvvvvv.vv", //
    "####=#######=##", //
    "####=#######=##", //
    "T.,.......,....", //
    "......,.....*.T", //
    "~~~......T.....", //
    "~~~~~~.*.TT..,T", //
};

struct Cell {
    int x = 0;
    int y = 0;

    bool operator==(const Cell&) const = default;
};

enum class Direction { none, right, left, up, down };

struct MoveRequested {
    Direction direction{};
};
struct MoveBegan {
    Cell to;
    bool stairs = false;
};
struct MoveBlocked {
    Cell by;
};
struct MoveEnded {
    Cell at;
};
struct FallRequested {};
struct FallEnded {
    Cell at;
};
struct GemTaken {
    Cell at;
};
struct GemGrew {
    Cell at;
};

/// Walks and falls when asked to.
class Hero {
public:
    enum class Motion { standing, walking, falling };

    Hero(EventQueue& events, Cell start);

    reprise::Address address() const { return endpoint_; }

    Motion motion = Motion::standing;
    Direction facing = Direction::down;
    Cell from;
    Cell to;
    reprise::Tick began = 0;
    int duration = 1;

private:
    void step(const MoveRequested& request);
    void fall(const FallRequested& request);
    void stand(const MoveEnded& /*ended*/) { motion = Motion::standing; }
    void land(const FallEnded& /*ended*/) { motion = Motion::standing; }
    void begin(Motion kind, Cell goal, int ticks);

    EventQueue& events_;
    reprise::Endpoint<Hero> endpoint_{events_, *this};
    Subscription listening_[4];
};

/// Drops whoever steps over an edge, and hands out gems, which grow back.
class Terrain {
public:
    explicit Terrain(EventQueue& events);

    bool has_gem(Cell cell) const { return map[cell.y][cell.x] == '*' && !taken_[cell.y][cell.x]; }

private:
    void trodden(const MoveEnded& ended);
    void regrow(const GemGrew& grew) { taken_[grew.at.y][grew.at.x] = false; }

    EventQueue& events_;
    bool taken_[map_height][map_width] = {};
    Subscription listening_[2];
};

class Game {
public:
    /// Runs one tick, with this direction held on the pad.
    void tick(Direction held);

    std::byte memory[3072];
    EventQueue events{memory};
    Hero hero{events, {7, 7}};
    Terrain terrain{events};
};

} // namespace gba
