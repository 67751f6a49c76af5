#pragma once

#include "core/encoding.hpp"

#include <reprise/world/world.hpp>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// The whole state between two ticks, as one plain value. A snapshot holds one, the state hash is the hash of its
// encoding, and a save stores it with the descriptions of its types.
namespace reprise::detail {

class AnyValue;
class Scope;
class Universe;
struct Vault;

/// Encoded values of one type.
struct Values {
    std::string type{}; ///< `TypeInfo::name`; empty for no value
    Bytes bytes{};
    Cache<const TypeInfo*> info{};

    /// Starts afresh with no values.
    void reset(const TypeInfo* of);
    /// Becomes that one value, or no value.
    void store(const AnyValue& value);
    /// The first value, if there is one.
    AnyValue load() const;
};

struct TableImage {
    std::vector<Entity> entities{};
    std::vector<std::uint32_t> inactive_rows{};
    std::vector<Values> columns{};
};

struct EventImage {
    EventId id = 0;
    EventId cause = 0;
    Tick due = 0;
    Tick ticket_due = 0;
    std::optional<Entity> to{};
    Entity from{};
    Values event{};
    Cache<SourceLine> source{};
};

/// What a scene's `Clock` came to for the current or coming tick.
struct Pace {
    static constexpr float max_scale = 64;

    bool ticks = true;
    bool begun = false; ///< whether its systems ever ran
    float scale = 1;
    float fraction = 0; ///< of a tick, not yet counted
};

struct SceneImage {
    Values scene{};
    Below lets_below{};
    Clock clock{};
    Pace pace{};
    Tick now = 0;
    std::vector<Values> state{};
    std::vector<Name> paused{};
    std::vector<TableImage> tables{};
    std::vector<EventImage> events{}; ///< in order of delivery
};

/// A change of scene that was asked for between two ticks.
struct SceneRequestImage {
    SceneChange change{};
    Values value{};
    Below below{};
    EventId cause = 0;
};

/// An action that is not at rest.
struct HeldAction {
    Action action{};
    int player = 0;
    Vec2 value{};
    EventId press = 0;
    bool swallowed = false;
    bool announced = false;
};

struct InputImage {
    std::vector<HeldAction> actions{};
    Vec2 pointer{};
    std::array<bool, max_players> gamepads{};
};

struct StateImage {
    Tick tick = 0;
    EventId last_event = 0;
    std::uint64_t run_seed = 0;
    std::uint64_t seed = 0; ///< of the world, which may have come from the slot of another run
    InputImage input{};
    std::map<Name, Random> random{};
    std::vector<std::uint32_t> generations{}; ///< of each entity slot
    std::vector<std::uint32_t> free_slots{};
    std::vector<SceneImage> scenes{}; ///< the game-wide world, then the stack from the bottom
    std::optional<SceneRequestImage> request{};
    std::uint64_t vault_hash = 0;
    Cache<std::shared_ptr<const Vault>> vault{}; ///< checkpoints and slots; null for none
};

/// Overwrites `image`, reusing its memory. State of the type `left_out` gets no bytes.
void capture(Universe& universe, StateImage& image, const TypeInfo* left_out = nullptr);
void capture_events(const Scope& scope, std::vector<EventImage>& events);

/// `image` must be sound. Declared state that it lacks starts afresh.
void restore(Universe& universe, const StateImage& image);
/// Replaces the pending events of `scope`, and sets its clock.
void restore_events(Scope& scope, Tick now, const std::vector<EventImage>& events);

/// `scratch` is for the encoding.
std::uint64_t hash_of(const StateImage& image, Bytes& scratch);

} // namespace reprise::detail
