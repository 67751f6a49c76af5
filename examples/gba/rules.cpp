#include "rules.hpp"

namespace gba {
namespace {

constexpr int step_ticks = 16;
constexpr int stair_ticks = 24;
constexpr int fall_ticks_a_cell = 7;
constexpr int gem_ticks = 600;

bool is_solid(Cell cell) {
    if (cell.x < 0 || cell.x >= map_width || cell.y < 0 || cell.y >= map_height) return true;
    const char ground = map[cell.y][cell.x];
    return ground == 'T' || ground == '~' || ground == '#';
}

Cell beside(Cell cell, Direction direction) {
    return {cell.x + (direction == Direction::right) - (direction == Direction::left),
            cell.y + (direction == Direction::down) - (direction == Direction::up)};
}

} // namespace

Hero::Hero(EventQueue& events, Cell start)
    : from(start), to(start), events_(events),
      listening_{events.on<&Hero::step>(*this, {.to = endpoint_}), events.on<&Hero::stand>(*this, {.to = endpoint_}),
                 events.on<&Hero::fall>(*this, {.to = endpoint_}), events.on<&Hero::land>(*this, {.to = endpoint_})} {}

void Hero::step(const MoveRequested& request) {
    if (motion != Motion::standing) return;
    const Cell goal = beside(to, request.direction);
    facing = request.direction;
    if (is_solid(goal)) {
        events_.send(MoveBlocked{goal}, {.from = endpoint_});
        return;
    }
    const bool stairs = map[goal.y][goal.x] == '=';
    begin(Motion::walking, goal, stairs ? stair_ticks : step_ticks);
    events_.send(MoveBegan{goal, stairs}, {.from = endpoint_});
    events_.send(MoveEnded{goal}, {.after = duration, .to = endpoint_, .from = endpoint_});
}

void Hero::fall(const FallRequested& /*request*/) {
    Cell landing = beside(to, Direction::down);
    while (map[landing.y][landing.x] == '#') ++landing.y;
    if (is_solid(landing)) ++landing.y;
    facing = Direction::down;
    begin(Motion::falling, landing, fall_ticks_a_cell * (landing.y - to.y));
    events_.send(FallEnded{landing}, {.after = duration, .to = endpoint_});
}

void Hero::begin(Motion kind, Cell goal, int ticks) {
    motion = kind;
    from = to;
    to = goal;
    began = events_.now();
    duration = ticks;
}

Terrain::Terrain(EventQueue& events)
    : events_(events), listening_{events.on<&Terrain::trodden>(*this), events.on<&Terrain::regrow>(*this)} {}

void Terrain::trodden(const MoveEnded& ended) {
    if (map[ended.at.y][ended.at.x] == 'v') events_.send(FallRequested{}, {.to = events_.envelope().from});
    if (!has_gem(ended.at)) return;
    taken_[ended.at.y][ended.at.x] = true;
    events_.send(GemTaken{ended.at});
    events_.send(GemGrew{ended.at}, {.after = gem_ticks});
}

void Game::tick(Direction held) {
    // A step that ends now has its effects first, so the next can begin on the same tick, or a fall can forbid it.
    events.deliver();
    if (held != Direction::none && hero.motion == Hero::Motion::standing) {
        events.send(MoveRequested{held}, {.to = hero.address()});
    }
    events.tick();
}

} // namespace gba
