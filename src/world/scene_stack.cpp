#include "world/scene_stack.hpp"

#include "core/fail.hpp"
#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {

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
    request_.reset();
}

void SceneStack::update_allowed() {
    Below allowed{true, true, true};
    for (std::size_t i = scopes_.size() - 1; i > 0; --i) {
        scopes_[i]->allowed = allowed;
        const Below lets = scopes_[i]->lets_below;
        allowed = {allowed.drawn && lets.drawn, allowed.ticks && lets.ticks, allowed.gets_input && lets.gets_input};
    }
}

void SceneStack::apply_requests() {
    for (std::size_t applied = 0; request_; ++applied) {
        if (applied == max_depth) {
            fail("tick {}: scenes replace each other without end; the last was {}", universe_.tick, top().name());
        }
        apply(*std::exchange(request_, std::nullopt));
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
        announce({&type_of<SceneResumed>(), &resumed}, request);
        if (request.value) announce({&request.value.type(), request.value.get()}, request);
    }
    }
}

void SceneStack::enter(const SceneRequest& request) {
    if (stack().size() == max_depth) {
        fail("{}:{}: cannot push {}: the stack holds {} scenes, which is the most", request.source.file,
             request.source.line, request.value.type().short_name, max_depth);
    }
    SceneEntered entered{std::string{add(request.value, request.below).name()}};
    announce({&type_of<SceneEntered>(), &entered}, request);
}

void SceneStack::leave(const SceneRequest& request) {
    SceneLeft left{std::string{top().name()}};
    announce({&type_of<SceneLeft>(), &left}, request);
    universe_.entities.release_all(top());
    scopes_.pop_back();
    update_allowed();
}

void SceneStack::announce(Part event, const SceneRequest& request) {
    universe_.router.send(top(), event, {.cause = request.cause}, request.source);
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
