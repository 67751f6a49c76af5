#pragma once

#include <reprise/events/envelope.hpp>
#include <reprise/world/detail/locator.hpp>
#include <reprise/world/detail/outbox.hpp>
#include <reprise/world/detail/query_cursor.hpp>
#include <reprise/world/input.hpp>
#include <reprise/world/prefab.hpp>
#include <reprise/world/random.hpp>
#include <reprise/world/scene.hpp>

#include <optional>

namespace reprise {

class Assets;

/// When and where an event goes: `world.send(Hit{3}, {.after = 16, .to = zombie, .from = hero})`.
struct Delivery {
    /// A delay in ticks of its scene's clock, which makes the event a timer; 0 is later in this tick.
    Delay after{};
    /// The event then belongs to this entity's scene, and is dropped if the entity is dead or inactive by then.
    std::optional<Entity> to{};
    Entity from{};
    /// By default, the event being handled.
    EventId cause = 0;
};

/// The target and sender of a question: `world.ask(ArmourOf{}, {.to = zombie})`.
struct AskOptions {
    /// A dead or inactive entity gives no answer.
    std::optional<Entity> to{};
    Entity from{};
    /// By default, the event being handled.
    EventId cause = 0;
};

namespace detail {

/// Collects what the listeners of a question return.
struct Answers {
    FunctionRef<bool(void* answer)> collect; ///< returns whether more are wanted
    bool open = true;

    void add(void* answer) { open = collect(answer); }
};

} // namespace detail

/// The metadata of a delivered event.
struct EventInfo {
    EventId id = 0;
    EventId cause = 0; ///< 0 if nothing caused it
    Tick tick = 0;     ///< of the run
    Entity to{};
    Entity from{};
    SourceLine source{};
};

/// The ECS world of one scene: its entities, events and clock, with access to all that the scenes share. One more
/// world, `game_wide()`, holds the entities and events that outlive scenes. Misuse, such as `get` of a missing
/// component, throws an `Error`.
class World {
public:
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    // Entities. A handle works in every scene's world; a query sees only this one's active entities.

    /// Creates an entity from components and prefabs. It can be read at once, but no running query visits it.
    template <class First, class... Rest>
    Handle<typename detail::ComponentsOf<First>::First> spawn(First first, Rest... rest) {
        detail::ValueRef parts[(detail::ComponentsOf<First>::count + ... + detail::ComponentsOf<Rest>::count)];
        detail::ValueRef* end = parts;
        detail::ComponentsOf<First>::list(first, end);
        (detail::ComponentsOf<Rest>::list(rest, end), ...);
        return {spawn_erased(parts)};
    }
    /// Destroys (despawns, deletes) an entity immediately. References to its components stay valid as long as any
    /// others. It does nothing if the entity is already dead.
    void destroy(Entity entity);
    /// Whether the entity has been spawned and not destroyed.
    bool alive(Entity entity) const;
    /// Enables or disables an entity. An inactive one keeps its data, and is skipped by queries, events, physics and
    /// drawing.
    void set_active(Entity entity, bool active);
    /// Whether it is alive and not set inactive.
    bool active(Entity entity) const;

    /// Adds or replaces a component. Like `remove` and `move`, it is deferred until the outermost listener, system or
    /// query returns, so references stay valid until then. It does nothing to a dead entity.
    template <class Component>
    void add(Entity entity, Component component) {
        add_erased(entity, {&detail::component_type<Component>(), &component});
    }
    /// Removes a component, if the entity has it.
    template <class Component>
    void remove(Entity entity) {
        remove_erased(entity, detail::type_of<std::remove_const_t<Component>>());
    }
    /// Transfers an entity, and the events addressed to it, to another scene or to `game_wide()`.
    void move(Entity entity, World& to);

    /// An entity's component, or null if the entity is dead or has none. To only read it, use
    /// `try_get<const Component>`, which does not mark it dirty for hashes and snapshots. The same goes for `get`, and
    /// for state.
    template <class Component>
    Component* try_get(Entity entity) {
        return find<Component>(entity);
    }
    template <class Component>
    const Component* try_get(Entity entity) const {
        return find<const Component>(entity);
    }
    /// An entity's component. Throws an `Error` where `try_get` gives null, except that the listeners to a contact can
    /// still read an entity that an earlier listener has destroyed.
    template <class Component>
    Component& get(Entity entity) {
        if (auto* component = try_get<Component>(entity)) return *component;
        if (auto* component = find_in_dead<Component>(entity)) return *component;
        fail_to_get(entity, detail::type_of<std::remove_const_t<Component>>());
    }
    template <class Component>
    const Component& get(Entity entity) const {
        if (const auto* component = try_get<Component>(entity)) return *component;
        if (const auto* component = find_in_dead<Component>(entity)) return *component;
        fail_to_get(entity, detail::type_of<std::remove_const_t<Component>>());
    }
    /// Whether the entity is alive and has a `Component`.
    template <class Component>
    bool has(Entity entity) const {
        return try_get<Component>(entity) != nullptr;
    }

    // clang-format off
    /// The handle's own component, or null.
    template <class C> C* try_get(Handle<C> handle) { return try_get<C>(Entity{handle}); }
    template <class C> const C* try_get(Handle<C> handle) const { return try_get<C>(Entity{handle}); }
    /// The handle's own component. Throws an `Error` if it is missing.
    template <class C> C& get(Handle<C> handle) { return get<C>(Entity{handle}); }
    template <class C> const C& get(Handle<C> handle) const { return get<C>(Entity{handle}); }
    // clang-format on

    /// A query: calls `visit` for each entity that its parameters select (see query.hpp). It may capture, and be
    /// nested.
    template <class F>
    void each(F&& visit) {
        detail::run_query<true>(data_, visit);
    }
    template <class F>
    void each(F&& visit) const {
        detail::run_query<false>(data_, visit);
    }
    /// How many entities have a `Component`.
    template <class Component>
    int count() const {
        return count_of(detail::type_of<std::remove_const_t<Component>>());
    }
    /// The one entity that has a `Component`, or an empty handle if there is none. Several are an `Error`.
    template <class Component>
    Handle<Component> single() const {
        return {single_of(detail::type_of<std::remove_const_t<Component>>())};
    }

    // Global and scene state. That is a scene's own struct, and what `Rules::state` declares.

    /// The state of that type, from this scene, or else one below it, or else the game. Throws an `Error` if there is
    /// none.
    template <class State>
    State& get() {
        if (auto* state = try_get<State>()) return *state;
        fail_to_get(detail::type_of<std::remove_const_t<State>>());
    }
    template <class State>
    const State& get() const {
        if (auto* state = try_get<State>()) return *state;
        fail_to_get(detail::type_of<std::remove_const_t<State>>());
    }
    /// Null where `get` would throw.
    template <class State>
    State* try_get() {
        return find<State>();
    }
    template <class State>
    const State* try_get() const {
        return find<const State>();
    }

    // Events

    /// Queues an event, for this scene's listeners and the game-wide ones.
    /// One that belongs to `game_wide()` is also delivered in each scene that gets input.
    template <class Event>
    REPRISE_INLINE Ticket send(Event event, const Delivery& delivery = {}, SourceLine source = SourceLine::here()) {
        static_assert(
            !requires { typename Event::Publisher; }, "reprise: sending this event takes its publisher's key");
        return send_event(event, delivery, source);
    }
    /// Queues an event that names its only `Publisher`.
    template <class Event>
    Ticket send(PublisherKey<typename Event::Publisher> /*key*/, Event event, const Delivery& delivery = {},
                SourceLine source = SourceLine::here()) {
        return send_event(event, delivery, source);
    }
    /// Sends a question, an event with `using Answer = T`, to its listeners immediately. Returns the first answer, as a
    /// `std::optional`.
    template <class Question>
    auto ask(const Question& question, const AskOptions& options = {}, SourceLine source = SourceLine::here()) {
        std::optional<typename AnswerOf<Question>::type> first;
        collect_answers(question, options, source, [&](auto& answer) {
            first.emplace(std::move(answer));
            return false;
        });
        return first;
    }
    /// Sends a question to all its listeners, and folds their answers in order: `result = fold(result, answer)`.
    template <class Question, class Result, class Fold>
        requires std::is_invocable_v<Fold&, Result, typename Question::Answer>
    Result ask(const Question& question, Result result, Fold fold, const AskOptions& options = {},
               SourceLine source = SourceLine::here()) {
        collect_answers(question, options, source, [&](auto& answer) {
            result = fold(std::move(result), std::move(answer));
            return true;
        });
        return result;
    }
    /// Cancels a pending event, and returns whether it was still pending. A stale or empty ticket is harmless.
    bool cancel(Ticket ticket);
    /// The event being handled; its id is 0 in a system.
    const EventInfo& event() const;
    /// Pauses the listeners and systems with this name, until `resume`.
    void pause(Name rule);
    /// Ends a `pause`.
    void resume(Name rule);
    /// Whether the listeners and systems with this name are paused.
    bool paused(Name rule) const;

    // Scenes. A change is applied at the tick's end. Of several, the last `go_to` or `reset_to` wins; or else a `pop`;
    // or else each kind of scene that was pushed is entered, in order.

    /// Changes scene: replaces this one, and ends any above it. In `game_wide()`, it replaces the top scene.
    template <class Scene>
    void go_to(Scene scene, SourceLine source = SourceLine::here()) {
        change_scene(SceneChange::go_to, {&detail::type_of<Scene>(), &scene}, {}, source);
    }
    /// Pushes a scene on top of the stack, such as a pause menu.
    template <class Scene>
    void push(Scene scene, Below below = {}, SourceLine source = SourceLine::here()) {
        change_scene(SceneChange::push, {&detail::type_of<Scene>(), &scene}, below, source);
    }
    /// Ends the top scene; there must be one below it.
    void pop(SourceLine source = SourceLine::here()) { change_scene(SceneChange::pop, {}, {}, source); }
    /// Ends the top scene, and sends `result` to the one below it.
    template <class Event>
    void pop(Event result, SourceLine source = SourceLine::here()) {
        change_scene(SceneChange::pop, {&detail::type_of<Event>(), &result}, {}, source);
    }
    /// Replaces all scenes.
    template <class Scene>
    void reset_to(Scene scene, SourceLine source = SourceLine::here()) {
        change_scene(SceneChange::reset_to, {&detail::type_of<Scene>(), &scene}, {}, source);
    }

    /// Whether this is the world of a `Scene`.
    template <class Scene>
    bool is() const {
        return scene_type() == &detail::type_of<std::remove_const_t<Scene>>();
    }
    /// The scene under this one, or null.
    World* below();
    const World* below() const;
    /// The world that outlives all scenes.
    World& game_wide();
    const World& game_wide() const;

    // Time, input, random numbers and assets

    /// Delta time: this tick's length in seconds, times the scene's time scale.
    float dt() const;
    /// The time on this scene's clock, in whole ticks.
    Tick now() const;
    /// The run's tick, which never goes back, not even when the game restores a checkpoint.
    Tick run_tick() const;
    /// This scene's time scale and pause state, to read or change.
    Clock& clock();
    const Clock& clock() const;
    /// Whether this scene's systems run on this tick; between ticks, on the next.
    bool ticks() const;

    /// A player's input. In a scene that gets no input, nothing is held.
    Input input(int player = 0) const;
    /// A game-wide random number generator. Each name is an independent stream, so that a new sound does not change the
    /// next dungeon.
    Random& random(Name stream = {});
    /// The game's assets.
    const Assets& assets() const;
    /// The logical size of the screen.
    Vec2 screen_size() const;

private:
    friend class detail::WorldData;
    World(detail::WorldData& world_data, const detail::Locator& locator, detail::events::Bus& bus)
        : data_(world_data), locator_(locator), outbox_(bus) {}

    template <class Component>
    Component* find(Entity entity) const {
        const std::uint32_t index = detail::type_of<std::remove_const_t<Component>>().index;
        return reinterpret_cast<Component*>(
            locator_.find<!std::is_const_v<Component>>(entity, index, sizeof(Component)));
    }

    template <class Component>
    Component* find_in_dead(Entity entity) const {
        return reinterpret_cast<Component*>(find_in_dead(entity, detail::type_of<std::remove_const_t<Component>>()));
    }
    /// It is pure so that a loop of `get` need not read the locator again after each.
    REPRISE_PURE REPRISE_COLD std::byte* find_in_dead(Entity entity, const detail::TypeInfo& type) const;

    template <class State>
    State* find() const {
        std::byte* state = states_[detail::type_of<std::remove_const_t<State>>().index];
        if (state && !std::is_const_v<State>) locator_.mark_dirty(state);
        return reinterpret_cast<State*>(state);
    }

    template <class Event>
    REPRISE_INLINE Ticket send_event(Event& event, const Delivery& delivery, SourceLine source) {
        using namespace detail::events;
        const detail::TypeInfo& type = detail::type_of<Event>();
        if constexpr (std::is_trivially_copyable_v<Event> && sizeof(Event) <= detail::Outbox::largest_event &&
                      alignof(Event) <= granule) {
            // If the target is dead, the event stays in this scene too.
            const Entity to = delivery.to.value_or(Entity{}), from = delivery.from;
            if (!delivery.to || REPRISE_LIKELY(locator_.world_at(to.index) == this)) {
                const Route route{delivery.to ? detail::address_of(to.index, to.generation) : Address{},
                                  from ? detail::address_of(from.index, from.generation) : Address{}};
                const Record::Shape shape = shape_for<Event>(route, true);
                const std::int64_t after = delivery.after.ticks();
                Record* record = outbox_.try_enqueue(type.index, after, delivery.cause, shape);
                if (REPRISE_LIKELY(record)) {
                    const Ticket ticket{record->id, outbox_.wheel.due_after(after)};
                    record->set_parts(shape.flags, route, source);
                    new (record->at(shape.event_offset)) Event(std::move(event));
                    return ticket;
                }
            }
            // Only these copies have their addresses taken, so the originals can stay in registers.
            Event copy = std::move(event);
            return send_erased({&type, &copy}, {delivery.after, delivery.to, from, delivery.cause}, source);
        } else {
            return send_erased({&type, &event}, delivery, source);
        }
    }

    template <class Question>
    struct AnswerOf {
        static_assert(sizeof(Question) == 0, "reprise: ask takes a question: an event with `using Answer = T`");
        using type = bool;
    };
    template <detail::events::Question Question>
    struct AnswerOf<Question> {
        using type = typename Question::Answer;
    };

    template <class Question, class Collect>
    void collect_answers(const Question& question, const AskOptions& options, SourceLine source,
                         const Collect& collect) {
        static_assert(!detail::events::Guarded<Question>, "reprise: a question in a world has no Publisher");
        const auto typed = [&](void* answer) { return collect(detail::as<typename AnswerOf<Question>::type>(answer)); };
        detail::Answers answers{typed};
        ask_erased(detail::type_of<Question>(), &question, options, answers, source);
    }

    Entity spawn_erased(std::span<const detail::ValueRef> parts);
    void add_erased(Entity entity, detail::ValueRef part);
    void remove_erased(Entity entity, const detail::TypeInfo& type);
    [[noreturn]] void fail_to_get(Entity entity, const detail::TypeInfo& type) const;
    int count_of(const detail::TypeInfo& type) const;
    Entity single_of(const detail::TypeInfo& type) const;
    [[noreturn]] void fail_to_get(const detail::TypeInfo& state) const;
    Ticket send_erased(detail::ValueRef event, const Delivery& delivery, SourceLine source);
    void ask_erased(const detail::TypeInfo& type, const void* question, const AskOptions& options,
                    detail::Answers& answers, SourceLine source);
    void change_scene(SceneChange change, detail::ValueRef value, Below below, SourceLine source);
    const detail::TypeInfo* scene_type() const;

    detail::WorldData& data_;
    const detail::Locator& locator_;
    std::byte* const* states_ = nullptr; ///< by `TypeInfo::index`: this scene's, or else the nearest below
    detail::Outbox outbox_;
};

/// A ticket is saved as its event's id and due tick.
template <>
struct Describe<Ticket> {
    struct Saved {
        EventId id = 0;
        Tick due = 0;
    };
    static Saved save(const Ticket& ticket) { return {ticket.id(), ticket.due()}; }
    static Ticket load(Saved saved) { return Ticket{saved.id, saved.due}; }
    static void restore(Ticket& ticket, Saved saved) { ticket = load(saved); }
};

} // namespace reprise
