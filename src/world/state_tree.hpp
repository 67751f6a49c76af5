#pragma once

#include "core/internal.hpp"

#include <reprise/world/world.hpp>

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

// The whole state between two ticks, as one plain value. It is a tree of `Shared` nodes, so state trees that were taken
// a tick apart share all that did not change. A snapshot holds one, the state hash is its Merkle hash, and a save
// stores it with the descriptions of its types.
namespace reprise::detail {

class AnyValue;

/// The name of a type, as a file has it, and the type itself once this program has found it.
struct NamedType {
    std::string name{}; ///< `TypeInfo::name`; empty for none
    Cache<const TypeInfo*> info{};

    void set(const TypeInfo* type);
};

/// One encoded value of any type, or none.
struct ValueNode {
    NamedType type{};
    Encoded data{};

    void store(const TypeInfo& of, const void* value);
    /// Nothing if it has no type.
    AnyValue load() const;
};

struct RowsNode {
    std::vector<Entity> entities{};
    std::vector<std::uint8_t> inactive_rows{}; ///< rising
};

/// `Table::page_rows` rows of a table; its last page may have fewer, but not none.
struct PageNode {
    Shared<RowsNode> rows{};
    std::vector<Shared<Encoded>> columns{}; ///< one for each of the table's types
};

struct TableNode {
    Shared<std::vector<NamedType>> types{}; ///< in the order of `Table::sort_types`
    std::vector<Shared<PageNode>> pages{};

    std::size_t size() const;
};

/// Where an event was sent.
struct Site {
    SourceLine source{};
    std::shared_ptr<const std::string> file{}; ///< what `source` points into, if it has just been read from a file
};

struct EventNode {
    EventId id = 0;
    EventId cause = 0;
    Tick due = 0;
    Tick ticket_due = 0;
    std::optional<Entity> to{};
    Entity from{};
    ValueNode event{};
    Site site{};
};

/// What a scene's `Clock` came to for the current or coming tick.
struct ClockState {
    static constexpr float max_scale = 64;

    bool ticks = true;
    bool begun = false; ///< whether its systems ever ran
    float scale = 1;
    float fraction = 0; ///< of a tick, not yet counted
};

struct SceneNode {
    Shared<ValueNode> scene{};
    Below lets_below{};
    Clock clock{};
    ClockState clock_state{};
    Tick now = 0;
    std::vector<Shared<ValueNode>> state{};
    std::vector<Name> paused{};
    Shared<std::vector<Shared<TableNode>>> tables{};
    SharedMap<EventNode> events{}; ///< by id

    std::vector<const EventNode*> events_in_order() const;
};

/// A change of scene that was asked for between two ticks.
struct SceneRequestNode {
    SceneChange change{};
    Shared<ValueNode> value{};
    Below below{};
    EventId cause = 0;
    std::uint32_t covered_scene = 0;
};

/// An action whose value is not zero.
struct HeldAction {
    Action action{};
    int player = 0;
    Vec2 value{};
    EventId press = 0;
    bool swallowed = false;
    bool announced = false;
};

/// What lasts of one player's input, beside actions.
struct PlayerNode {
    int player = 0;
    std::optional<Vec2> pointer{}; ///< never player 0's
    std::string composition{};
    InputDevice device = InputDevice::keyboard;
    InputDevice gamepad_family = InputDevice::xbox;

    friend bool operator==(const PlayerNode&, const PlayerNode&) = default;
};

struct InputNode {
    std::vector<HeldAction> actions{};
    Vec2 pointer{};
    std::array<bool, max_players> gamepads{};
    std::vector<PlayerNode> players{}; ///< those that are not as they began
    std::vector<TouchPoint> touches{};
};

/// A list in pages of `Entities::page_slots`; the last may have fewer, but not none.
using NumberPages = Shared<std::vector<Shared<std::vector<std::uint32_t>>>>;

std::size_t size_of(const NumberPages& pages);
std::vector<std::uint32_t> joined(const NumberPages& pages);

struct SaveStore;

struct StateTree {
    Tick tick = 0;
    EventId last_event = 0;
    std::uint64_t run_seed = 0;
    std::uint64_t seed = 0; ///< of the world, which may have come from the slot of another run
    InputNode input{};
    std::map<Name, Random> random{};
    NumberPages generations{}; ///< of each entity slot
    NumberPages free_slots{};
    std::vector<SceneNode> scenes{};          ///< the game-wide world, then the stack from the bottom
    std::vector<SceneRequestNode> requests{}; ///< one, or several pushes
    Shared<SaveStore> save_store{};
    /// Whether it is a checkpoint or a slot that came from a file, and has not been validated.
    Cache<bool> unchecked{};
};

/// Those from `first` up to `end`, oldest first.
struct Checkpoints {
    std::uint64_t first = 0;
    std::uint64_t end = 0;
    SharedMap<StateTree> worlds{};

    std::uint64_t size() const { return end - first; }
};

/// A run's checkpoints, and the slots that it has saved or read. Their own save stores are empty.
struct SaveStore {
    std::map<Name, Checkpoints> checkpoints{}; ///< no list is empty
    std::map<std::string, Shared<StateTree>> slots{};
    /// What the `SourceLine`s of events that came from a file point into.
    Cache<std::vector<std::shared_ptr<const std::set<std::string>>>> source_files{};
};

/// `scratch` is for the encoding.
std::uint64_t hash_of(const StateTree& tree, Bytes& scratch);

/// Calls `enter(part, bytes)` for each `Shared` in a value, and if that returns true, for those in it in turn.
/// `bytes()` gives the part's encoding.
using PartVisitor = FunctionRef<bool(const SharedPart& part, FunctionRef<const Bytes&()> bytes)>;
void each_shared(const TypeInfo& type, const void* value, PartVisitor enter);

} // namespace reprise::detail

/// It differs between builds of one game.
template <>
struct reprise::Describe<reprise::detail::Site> {
    static constexpr bool unhashed = true;

    struct Saved {
        std::string file{};
        int line = 0;
    };
    static Saved save(const detail::Site& site) { return {site.source.file ? site.source.file : "", site.source.line}; }
    static detail::Site load(Saved saved) {
        auto file = std::make_shared<const std::string>(std::move(saved.file));
        return {{file->empty() ? nullptr : file->c_str(), saved.line}, file};
    }
};
