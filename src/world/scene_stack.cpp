#include "world/scene_stack.hpp"

#include "core/fail.hpp"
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

std::size_t SceneStack::index_of(const Scope& scope) const {
    std::size_t index = 0;
    while (scopes_[index].get() != &scope) ++index;
    return index;
}

Scope& SceneStack::add(const AnyValue& scene, Below below) {
    const SceneRules& rules = scene ? universe_.rules.of(scene.type()) : universe_.rules.game_wide();
    scopes_.push_back(std::make_unique<Scope>(universe_, rules, scene, scopes_.empty() ? nullptr : &top()));
    top().lets_below = below;
    top().queue.update_paused();
    update_allowed();
    return top();
}

void SceneStack::keep(std::size_t count) {
    while (scopes_.size() > count) scopes_.pop_back();
    requests_.clear();
}

void SceneStack::update_allowed() {
    Below allowed{true, true, true};
    for (std::size_t i = scopes_.size() - 1; i > 0; --i) {
        scopes_[i]->allowed = allowed;
        const Below lets = scopes_[i]->lets_below;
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

/// A pause that was pushed on the same tick lies in between, and has yet to run. It passes on what it does not hear.
Scope& SceneStack::receiver_of(const TypeInfo& result) const {
    for (auto scope = stack().rbegin(); scope != stack().rend(); ++scope) {
        if ((*scope)->rules.hears(result)) return **scope;
        if ((*scope)->pace.begun) break;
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
    scopes_.pop_back();
    update_allowed();
}

void SceneStack::announce(Scope& scope, Part event, const SceneRequest& request) {
    universe_.router.send(scope, event, {.cause = request.cause}, request.source);
    universe_.router.deliver_due();
}

void SceneStack::advance_clocks() {
    for (const auto& scope : scopes_) {
        Clock& clock = scope->clock;
        Pace& pace = scope->pace;
        if (!(clock.scale >= 0 && clock.scale <= Pace::max_scale)) {
            fail("the clock of {} has the scale {}; it must be from 0 to {}", scope->name(), clock.scale,
                 Pace::max_scale);
        }
        pace.ticks = scope->allowed.ticks && !clock.held && clock.held_for == 0;
        pace.scale = clock.scale;
        if (scope->allowed.ticks && clock.held_for > 0) --clock.held_for;
        // A scene's first tick is its tick 0.
        if (!pace.ticks || !pace.begun) continue;
        const float elapsed = pace.fraction + pace.scale;
        const int whole = static_cast<int>(elapsed);
        pace.fraction = elapsed - static_cast<float>(whole);
        scope->queue.advance(whole);
    }
}

} // namespace reprise::detail
