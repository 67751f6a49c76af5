// The hero gathers a star by reaching its cell, on foot or from above. The last one ends the journey.
#include "cliffs.hpp"

namespace cliffs {
namespace {

constexpr int cheer_ticks = 120;

void scatter_stars(rp::World& world) {
    Play& play = world.get<Play>();
    for (const rp::Vec2i cell : world.assets().get(play.map).level().cells_marked("star")) {
        world.spawn(Star{cell}, standing_on(world, cell),
                    rp::Sprite{.sheet = assets::star, .origin = figure_origin, .y_sort = true}, rp::Animation{"shine"});
        ++play.stars;
    }
}

template <class Arrival>
void gather(rp::World& world, const Arrival& arrival, rp::Entity who, Hero& hero) {
    world.each([&](rp::Entity entity, const Star& star) {
        if (star.cell != rp::Vec2i{arrival.x, arrival.y}) return;
        world.destroy(entity);
        world.spawn(standing_on(world, star.cell),
                    rp::Sprite{.sheet = assets::sparkle, .origin = {0.5f, 1.6f}, .layer = 1},
                    rp::Animation{.tag = "burst", .loop = false, .then_destroy = true});
        ++hero.stars;
        world.send(StarGathered{world.get<const Play>().stars - hero.stars}, {.to = who});
    });
}

void cheer(rp::World& world, const StarGathered& gathered, rp::grid::Walker& walker) {
    if (gathered.stars_left > 0) return;
    walker.frozen = true;
    world.send(JourneyEnded{}, {.after = cheer_ticks});
}

void draw_tally(const rp::World& world, rp::Canvas& canvas) {
    canvas.set_space(rp::Space::screen);
    const int stars = world.get<Play>().stars;
    if (stars == 0) return;
    const rp::Rect plate{3, 3, 15.0f * stars + 5, 19};
    canvas.rect(plate.grown(1), cream);
    canvas.rect(plate, ink);
    world.each([&](const Hero& hero) {
        for (int star = 0; star < stars; ++star) {
            canvas.image(star < hero.stars ? assets::star_found : assets::star_missing, {5.0f + 15 * star, 6},
                         {.origin = {}});
        }
    });
}

} // namespace

void add_stars(rp::Rules& play) {
    play.on_enter(scatter_stars).on(gather<rp::grid::MoveEnded>).on(gather<FallEnded>).on(cheer).draw(draw_tally);
}

} // namespace cliffs
