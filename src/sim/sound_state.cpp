#include "sim/sound_state.hpp"

#include "core/internal.hpp"

namespace reprise::detail {
namespace {

void begin_loop(World& world, const PlaySound& request) {
    if (!request.loop || !request.sound) return;
    auto& sound_state = world.get<SoundState>();
    constexpr std::size_t max_loops = 4096;
    if (sound_state.loops.size() == max_loops) {
        fail("over {} sounds are looping; send PlaySound once for a loop, and StopSound to end it", max_loops);
    }
    sound_state.loops.push_back({request, depth_of(world), ++sound_state.loops_begun});
}

void end_loops(World& world, const StopSound& request) {
    std::erase_if(world.get<SoundState>().loops, [&](const SoundLoop& loop) { return picks(request, loop.request); });
}

void adjust_loops(World& world, const AdjustSound& request) {
    for (SoundLoop& loop : world.get<SoundState>().loops) apply(request, loop.request);
}

void end_loops_of_scene(World& world, const SceneLeft&) {
    const int depth = depth_of(world);
    std::erase_if(world.get<SoundState>().loops, [&](const SoundLoop& loop) { return loop.depth == depth; });
}

void begin_music(World& world, const PlayMusic& request) {
    const double start = request.loop_start.value_or(0);
    if (!(start >= 0)) fail("PlayMusic::loop_start is {}; give the seconds from the music's beginning", start);
    if (request.loop_end && !(*request.loop_end > start)) {
        fail("PlayMusic::loop_end is {}, which is not after the loop's start at {} s", *request.loop_end, start);
    }
    auto& sound_state = world.get<SoundState>();
    if (!continues(request, sound_state.music)) sound_state.music_since = world.game_wide().now();
    sound_state.music = request;
}

void end_music(World& world, const StopMusic&) { world.get<SoundState>().music = {}; }

void set_own_volumes(World& world, const SetVolumes& request) {
    Volumes& volumes = world.get<SoundState>().volumes;
    volumes = {request.master.value_or(volumes.master), request.music.value_or(volumes.music),
               request.effects.value_or(volumes.effects)};
}

} // namespace

int depth_of(const World& world) {
    if (&world == &world.game_wide()) return 0;
    int depth = 0;
    for (const World* scene = &world; scene; scene = scene->below()) ++depth;
    return depth;
}

void add_sound_rules(Rulebook& book) {
    book.state<SoundState>()
        .on(begin_loop)
        .on(end_loops)
        .on(adjust_loops)
        .on(end_loops_of_scene)
        .on(begin_music)
        .on(end_music)
        .on(set_own_volumes);
}

} // namespace reprise::detail
