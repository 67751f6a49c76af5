#include "world/scene_stack.hpp"

#include "core/internal.hpp"
#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// A request is dropped for one of a higher rank, but a push may follow a pop. Of equals the last wins, but for pushes.
int rank_of(const SceneRequest& request) {
    if (request.change == SceneChange::push) return 0;
    if (request.change == SceneChange::pop) return request.value ? 2 : 1;
    return 3;
}

} // namespace

std::size_t SceneStack::index_of(const WorldData& world_data) const {
    std::size_t index = 0;
    while (worlds_[index].get() != &world_data) ++index;
    return index;
}

WorldData& SceneStack::add(const AnyValue& scene, Below below) {
    const SceneRules& rules = scene ? universe_.rules.of(scene.type()) : universe_.rules.game_wide();
    worlds_.push_back(std::make_unique<WorldData>(universe_, rules, scene, worlds_.empty() ? nullptr : &top()));
    top().lets_below = below;
    top().queue.update_paused();
    update_allowed();
    return top();
}

void SceneStack::keep(std::size_t count) {
    while (worlds_.size() > count) worlds_.pop_back();
    requests_.clear();
}

void SceneStack::update_allowed() {
    Below allowed{true, true, true};
    for (std::size_t i = worlds_.size() - 1; i > 0; --i) {
        worlds_[i]->allowed = allowed;
        const Below lets = worlds_[i]->lets_below;
        allowed = {allowed.drawn && lets.drawn, allowed.ticks && lets.ticks, allowed.gets_input && lets.gets_input};
    }
}

void SceneStack::set_request(SceneRequest request) {
    requests_.clear();
    requests_.push_back(std::move(request));
}

void SceneStack::add_request(SceneRequest request) {
    request.is_pause = answers_pause();
    // Before the first scene is entered, any request chooses it.
    if (requests_.empty() || stack().empty()) return set_request(std::move(request));
    const SceneRequest& first = requests_.front();
    // A key that opens a scene often closes it too, and a pause key often cancels a menu as well.
    const auto yields_to_pop = [&](const SceneRequest& other) {
        return other.change == SceneChange::pop || other.is_pause || &other.value.type() == top().rules.scene;
    };
    const bool follows_pop =
        first.change == SceneChange::pop && request.change == SceneChange::push && !yields_to_pop(request);
    if (rank_of(request) < rank_of(first) && !follows_pop) return;
    if (request.change == SceneChange::pop) {
        std::erase_if(requests_, yields_to_pop);
        requests_.insert(requests_.begin(), std::move(request));
        return;
    }
    if (request.change != SceneChange::push) return set_request(std::move(request));
    // Two players who pause at once get one pause.
    std::erase_if(requests_, [&](const SceneRequest& other) {
        return other.change == SceneChange::push && &other.value.type() == &request.value.type();
    });
    // What the game itself opens on this tick comes on top, and the pause follows it.
    const auto place =
        request.is_pause ? std::ranges::find(requests_, false, &SceneRequest::is_pause) : requests_.end();
    requests_.insert(place, std::move(request));
}

/// Whether `actions::pause` has just been pressed, and a system or a listener to that press is running.
bool SceneStack::answers_pause() const {
    if (!universe_.in_tick()) return false;
    const EventId event = universe_.router.current().id;
    for (int player = 0; player < max_players; ++player) {
        const Input input = universe_.input.view(player, InputView::game);
        if (input.pressed(actions::pause) && (event == 0 || event == input.press_of(actions::pause))) return true;
    }
    return false;
}

void SceneStack::apply_requests() {
    // The next is the last, so that what entering a scene asks for comes before the next push.
    std::vector<SceneRequest> left;
    for (std::size_t applied = 0; !requests_.empty() || !left.empty(); ++applied) {
        if (applied == max_depth) {
            fail("tick {}: scenes replace each other without end; the last was {}", universe_.tick, top().name());
        }
        for (; !requests_.empty(); requests_.pop_back()) left.push_back(std::move(requests_.back()));
        SceneRequest next = std::move(left.back());
        left.pop_back();
        apply(std::move(next));
    }
}

void SceneStack::apply(SceneRequest request) {
    switch (request.change) {
    case SceneChange::go_to:
        while (request.covered_scene != 0 && stack().size() > request.covered_scene) leave(request);
        // The new scene stands in the old one's place, so what lies below goes on as it did.
        request.below = top().lets_below;
        if (!stack().empty()) leave(request);
        return enter(request);
    case SceneChange::push: return enter(request);
    case SceneChange::reset_to:
        while (!stack().empty()) leave(request);
        return enter(request);
    case SceneChange::pop: {
        if (stack().size() < 2) {
            fail("{}:{}: cannot pop {}: no scene lies below it", request.source.file, request.source.line,
                 top().name());
        }
        leave(request);
        SceneResumed resumed{std::string{top().name()}};
        announce(top(), {&type_of<SceneResumed>(), &resumed}, request);
        if (!request.value) return;
        announce(receiver_of(request.value.type()), {&request.value.type(), request.value.get()}, request);
    }
    }
}

/// A pause that was pushed on the same tick lies in between, and has yet to run. It passes on what it has no listener
/// for.
WorldData& SceneStack::receiver_of(const TypeInfo& result) const {
    for (auto world_data = stack().rbegin(); world_data != stack().rend(); ++world_data) {
        if ((*world_data)->rules.has_listener(result)) return **world_data;
        if ((*world_data)->clock_state.begun) break;
    }
    return top();
}

void SceneStack::enter(const SceneRequest& request) {
    if (stack().size() == max_depth) {
        fail("{}:{}: cannot push {}: the stack holds {} scenes, which is the most", request.source.file,
             request.source.line, request.value.type().short_name, max_depth);
    }
    SceneEntered entered{std::string{add(request.value, request.below).name()}};
    announce(top(), {&type_of<SceneEntered>(), &entered}, request);
}

void SceneStack::leave(const SceneRequest& request) {
    SceneLeft left{std::string{top().name()}};
    announce(top(), {&type_of<SceneLeft>(), &left}, request);
    universe_.entities.release_all(top());
    worlds_.pop_back();
    update_allowed();
}

void SceneStack::announce(WorldData& world_data, ValueRef event, const SceneRequest& request) {
    universe_.router.send(world_data, event, {.cause = request.cause}, request.source);
    universe_.router.deliver_due();
}

void SceneStack::advance_clocks() {
    for (const auto& world_data : worlds_) {
        Clock& clock = world_data->clock;
        ClockState& clock_state = world_data->clock_state;
        if (!(clock.scale >= 0 && clock.scale <= ClockState::max_scale)) {
            fail("the clock of {} has the scale {}; it must be from 0 to {}", world_data->name(), clock.scale,
                 ClockState::max_scale);
        }
        clock_state.ticks = world_data->allowed.ticks && !clock.held && clock.held_for == 0;
        clock_state.scale = clock.scale;
        if (world_data->allowed.ticks && clock.held_for > 0) --clock.held_for;
        // A scene's first tick is its tick 0.
        if (!clock_state.ticks || !clock_state.begun) continue;
        const float elapsed = clock_state.fraction + clock_state.scale;
        const int whole = static_cast<int>(elapsed);
        clock_state.fraction = elapsed - static_cast<float>(whole);
        world_data->queue.advance(whole);
    }
}

} // namespace reprise::detail
