#pragma once

#include "world/world_data.hpp"

#include <memory>
#include <vector>

namespace reprise::detail {

struct SceneRequest {
    SceneChange change{};
    AnyValue value{}; ///< the scene, or the result of a pop
    Below below{};
    EventId cause = 0;
    SourceLine source = SourceLine::here();
    /// For `go_to`: the place in `SceneStack::all()` of a covered scene that asks, or else 0.
    std::uint32_t covered_scene = 0;
    bool is_pause = false;
};

/// The game-wide world and the scenes above it.
class SceneStack {
public:
    static constexpr std::size_t max_depth = 256;

    using Worlds = std::span<const std::unique_ptr<WorldData>>;

    explicit SceneStack(Universe& universe) : universe_(universe) {}

    /// The game-wide world, then the stack from the bottom.
    Worlds all() const { return worlds_; }
    Worlds stack() const { return all().subspan(1); }
    WorldData& game_wide() const { return *worlds_.front(); }
    /// The game-wide world if there is no scene.
    WorldData& top() const { return *worlds_.back(); }
    /// Its place in `all()`.
    std::size_t index_of(const WorldData& world_data) const;

    /// Those that wait.
    std::span<const SceneRequest> requests() const { return requests_; }
    /// Replaces all that wait.
    void set_request(SceneRequest request);
    /// Weighs it against those that wait, so that a pause, which is a push or a pop, never undoes another change.
    void add_request(SceneRequest request);
    /// Applies the requests, and those that they lead to.
    void apply_requests();
    /// Settles which scenes run on the next tick, and moves their clocks on to it.
    void advance_clocks();

    /// Adds a scene, whose struct it moves from, with no event; no scene makes the game-wide world.
    WorldData& add(const AnyValue& scene, Below below);
    /// Drops all but the first of `all()`, and the requests, with no event.
    void keep(std::size_t count);
    /// Call it when a scene's `lets_below` has changed.
    void update_allowed();

private:
    bool answers_pause() const;
    void apply(SceneRequest request);
    void enter(const SceneRequest& request);
    void leave(const SceneRequest& request);
    WorldData& receiver_of(const TypeInfo& result) const;
    void announce(WorldData& world_data, ValueRef event, const SceneRequest& request);

    Universe& universe_;
    std::vector<std::unique_ptr<WorldData>> worlds_;
    std::vector<SceneRequest> requests_; ///< one change, and any pushes that follow it
};

} // namespace reprise::detail
