#include "sim/sound_state.hpp"

#include "core/internal.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

bool is_built_in(Name bus) { return std::ranges::find(built_in_buses, bus) != built_in_buses.end(); }

SoundBus& find_or_add_bus(World& world, Name name) {
    if (name.empty()) fail("an audio bus needs a name; the built-in ones are \"master\", \"effects\" and \"music\"");
    std::vector<SoundBus>& buses = world.get<SoundState>().buses;
    const auto found = std::ranges::find(buses, name, &SoundBus::name);
    if (found != buses.end()) return *found;
    const auto own = std::ranges::count_if(buses, [](const SoundBus& bus) { return !is_built_in(bus.name); });
    if (!is_built_in(name) && static_cast<std::size_t>(own) + built_in_buses.size() >= max_buses) {
        fail("the audio bus \"{}\" is one too many; a game can have {}, with the built-in ones", name.view(),
             max_buses);
    }
    return buses.emplace_back(SoundBus{.name = name});
}

void name_bus(World& world, Name name) {
    if (!is_built_in(name)) find_or_add_bus(world, name);
}

float within(float value, float low, float high, const char* field) {
    if (std::isnan(value)) fail("SetBus: {} is not a number", field);
    return std::clamp(value, low, high);
}

void set_bus(World& world, const SetBus& request) {
    SoundBus& bus = find_or_add_bus(world, request.bus);
    const Tick now = world.game_wide().now();
    const float seconds = within(request.fade_seconds, 0, 3600, "fade_seconds");
    const auto fade_to = [&](BusFade& fade, float value) {
        // A system may ask for the same on every tick, which must not hold the fade back.
        if (value == fade.to && seconds == fade.seconds) return;
        fade = {seconds > 0 ? fade.at(now, tick_seconds(world)) : value, value, seconds > 0 ? now : 0, seconds};
    };
    if (request.volume) fade_to(bus.volume, within(*request.volume, 0, 16, "volume"));
    if (request.low_pass) {
        const float cutoff = within(*request.low_pass, 20, SetBus::no_low_pass, "low_pass");
        fade_to(bus.octaves_cut, std::log2(SetBus::no_low_pass / cutoff));
    }
    if (const auto& reverb = request.reverb) {
        fade_to(bus.reverb_amount, within(reverb->amount, 0, 1, "the reverb's amount"));
        // A reverb that is turned off rings out as it was.
        if (reverb->amount > 0) {
            bus.reverb_seconds = within(reverb->seconds, 0.1f, 30, "the reverb's length");
            bus.reverb_damping = within(reverb->damping, 0, 1, "the reverb's damping");
        }
    }
    if (const auto& ducking = request.ducking) {
        if (ducking->by == request.bus || ducking->by == built_in_buses[0] ||
            (request.bus == built_in_buses[0] && !ducking->by.empty())) {
            fail("SetBus: \"{}\" cannot be ducked by \"{}\", for one sound would be on both", request.bus.view(),
                 ducking->by.view());
        }
        bus.ducking = {ducking->by, within(ducking->volume, 0, 1, "the ducked volume"),
                       within(ducking->attack_seconds, 0, 3600, "attack_seconds"),
                       within(ducking->release_seconds, 0, 3600, "release_seconds")};
    }
}

void begin_loop(World& world, const PlaySound& request) {
    name_bus(world, request.bus);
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
    name_bus(world, request.bus);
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

float BusFade::at(std::uint64_t now, float tick_seconds) const {
    const float passed = static_cast<float>(now - since) * tick_seconds;
    return passed < seconds ? lerp(from, to, passed / seconds) : to;
}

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
        .on(set_own_volumes)
        .on(set_bus);
}

} // namespace reprise::detail
