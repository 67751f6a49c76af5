#include <reprise/audio/soundtrack.hpp>

#include "audio/mixer.hpp"
#include "sim/internal.hpp"
#include "world/internal.hpp"

#include <reprise/components/camera.hpp>
#include <reprise/sim/simulation.hpp>

#include <utility>

namespace reprise {

struct Soundtrack::State {
    State(Simulation& followed, SoundtrackOptions options)
        : simulation(followed), mixer(followed.world().assets(), options) {
        listen<PlaySound>([this](const World& world, const PlaySound& request) {
            // Loops come from the state, so that a load or a rewind brings them back.
            if (request.loop) return;
            // All the sounds of a skipped cut-scene would come at once.
            if (detail::WorldData::of(world).universe.in_extra_tick()) return;
            mixer.effects.play(request, id_of_scene(detail::depth_of(world)));
        });
        listen<StopSound>([this](const World&, const StopSound& request) { mixer.effects.stop(request); });
        listen<AdjustSound>([this](const World&, const AdjustSound& request) { mixer.effects.adjust(request); });
        listen<PlayMusic>([this](const World&, const PlayMusic& request) { mixer.music.play(request); });
        listen<StopMusic>([this](const World&, const StopMusic& request) { mixer.music.stop(request.fade_seconds); });
        listen<SceneLeft>([this](const World& world, const SceneLeft&) { id_of_scene(detail::depth_of(world)) = 0; });
    }

    template <class Event, class F>
    void listen(F observer) {
        observations.push_back(simulation.observe<Event>(observer));
    }

    /// The next scene at a depth gets a new id, so that the sounds of the last are not followed through its cameras.
    std::uint64_t& id_of_scene(std::size_t depth) {
        if (depth >= scene_ids.size()) scene_ids.resize(depth + 1);
        if (scene_ids[depth] == 0) scene_ids[depth] = ++scenes_seen;
        return scene_ids[depth];
    }

    /// Adds a listener for each of a world's cameras, and tells whether it has any.
    bool add_listeners(const World& world, std::uint64_t scene) {
        const std::size_t before = listeners.size();
        world.each([&](const Camera& camera) {
            const Rect area = camera.screen_area(world.screen_size());
            listeners.push_back({scene, camera.center, Vec2{area.width, area.height} / camera.zoom, camera.rotation});
        });
        return listeners.size() > before;
    }

    void follow_scene(const World& world, const detail::SoundState& sound_state) {
        const int depth = detail::depth_of(world);
        const std::uint64_t scene = id_of_scene(depth);
        const bool has_listeners =
            add_listeners(world, scene) || (depth == 0 && add_listeners(simulation.world(), scene));
        if (!has_listeners) listeners.push_back({scene, world.screen_size() / 2, world.screen_size()});

        // A hit-stop is too short a pause to break off a loop for.
        if (world.clock().held || !detail::may_tick(world)) return;
        for (const detail::SoundLoop& loop : sound_state.loops) {
            if (loop.depth == depth) mixer.effects.sustain(loop.request, scene, loop.key);
        }
    }

    /// After a load or a rewind, music that is looping already goes on where it is, so that an undo key does not jolt
    /// it. Other music starts from where it was then.
    void follow_music(const World& game, const detail::SoundState& sound_state, bool jumped) {
        PlayMusic wanted = sound_state.music;
        const PlayMusic& playing = mixer.music.wanted();
        if (wanted.music == playing.music && wanted.loop == playing.loop && !wanted.loop && !jumped) return;
        wanted.fade_seconds = 0.05f;
        // What is mixed next is the sound of the tick that has just run.
        const double ticks = static_cast<double>(game.now() - sound_state.music_since) - 1;
        mixer.music.play(wanted, ticks / simulation.options().ticks_per_second);
    }

    Simulation& simulation;
    Mixer mixer;
    Volumes player;
    std::map<Name, float> player_bus_volumes;
    std::vector<Observation> observations;
    std::vector<std::uint64_t> scene_ids;
    std::uint64_t scenes_seen = 0;
    std::vector<AudioListener>& listeners = mixer.effects.listeners;
    std::vector<float> tick_samples;
    std::uint64_t ticks_mixed = 0;
    std::uint32_t restores = simulation.restores();
};

Soundtrack::Soundtrack(Simulation& simulation, SoundtrackOptions options)
    : state_(std::make_unique<State>(simulation, options)) {}

Soundtrack::~Soundtrack() = default;

void Soundtrack::set_volumes(const Volumes& volumes, const std::map<Name, float>& bus_volumes) {
    state_->player = volumes;
    state_->player_bus_volumes = bus_volumes;
}

void Soundtrack::skip() {
    state_->mixer.effects.stop({});
    state_->mixer.music.stop(0);
}

void Soundtrack::update() {
    State& state = *state_;
    const World& top = state.simulation.world();
    const World& game = top.game_wide();
    const auto& sound_state = game.get<detail::SoundState>();

    state.listeners.clear();
    state.follow_scene(game, sound_state);
    for (const World* scene = &top; scene && scene != &game; scene = scene->below()) {
        state.follow_scene(*scene, sound_state);
    }
    const bool jumped = std::exchange(state.restores, state.simulation.restores()) != state.simulation.restores();
    if (jumped) state.mixer.effects.stop_started();
    state.follow_music(game, sound_state, jumped);

    const Volumes& own = sound_state.volumes;
    const Volumes before = state.mixer.volumes;
    state.mixer.volumes = {own.master * state.player.master, own.music * state.player.music,
                           own.effects * state.player.effects};
    const Volumes& now = state.mixer.volumes;
    const auto was_muted = [&](float Volumes::* volume) { return before.*volume > 0 && now.*volume <= 0; };
    // These volumes come before the buses, whose reverb would ring on.
    if (jumped || was_muted(&Volumes::master) || was_muted(&Volumes::music) || was_muted(&Volumes::effects)) {
        state.mixer.buses.cut_reverbs();
    }
    state.mixer.buses.follow(sound_state.buses, game.now(), detail::tick_seconds(game), state.player_bus_volumes);
    state.mixer.update();
}

void Soundtrack::mix(std::span<float> output) noexcept { state_->mixer.mix(output); }

void RemoteMixer::play(Soundtrack& soundtrack) {
    soundtrack.state_->mixer.buses.forward_to(*this);
    soundtrack.state_->mixer.effects.forward_to(*this);
    soundtrack.state_->mixer.music.forward_to(*this);
}

std::span<const float> Soundtrack::mix_tick() {
    update();
    // A tick need not be a whole number of frames, so they are counted from the start.
    const auto frames_by = [&](std::uint64_t ticks) {
        return ticks * Mixer::rate / state_->simulation.options().ticks_per_second;
    };
    const std::uint64_t tick = state_->ticks_mixed++;
    state_->tick_samples.resize((frames_by(tick + 1) - frames_by(tick)) * Mixer::channels);
    mix(state_->tick_samples);
    return state_->tick_samples;
}

} // namespace reprise
