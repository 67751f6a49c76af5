#include "save/requests.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "save/load.hpp"
#include "save/placeholders.hpp"
#include "save/validation.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

constexpr std::size_t max_summary_size = 65536;
constexpr std::string_view backup_mark = ".backup-";

SaveRequestQueue& queue_of(World& world) { return world.game_wide().get<SaveRequestQueue>(); }

template <class Request>
void enqueue(World& world, const Request& request) {
    queue_of(world).requests.push_back({request, world.event().id});
}

void announce_save(World& world, const SlotChanged& change) {
    queue_of(world).notices[change.slot] =
        change.deleted ? world.send(SlotDeleted{change.slot}) : world.send(GameSaved{change.slot});
}

void cancel_notice(World& world, const SaveFailed& failed) { world.cancel(queue_of(world).notices[failed.slot]); }

void stop_waiting(World& world, const LoadFailed& failed) { queue_of(world).awaited.erase(failed.slot); }

bool is_from_folder(const SaveRequest& request) {
    return std::holds_alternative<SlotsRead>(request.what) || std::holds_alternative<SlotsOutdated>(request.what);
}

/// Handles the requests of one tick.
class SaveRequestHandler {
public:
    explicit SaveRequestHandler(Universe& universe) : universe_(universe), save_store_(*universe.save_store) {}

    SaveResults run(std::span<const SlotFile> files) {
        SaveRequestQueue queue = std::exchange(game_wide().get<SaveRequestQueue>(), {});
        next_.has_listed = queue.has_listed;
        unanswered_ = std::move(queue.awaited);
        list_request_ = queue.list_request;
        // What the folder sends answers an earlier tick's requests, so it comes before this tick's.
        const auto from_game = std::ranges::stable_partition(queue.requests, is_from_folder);
        handle_all({queue.requests.begin(), from_game.begin()});
        for (const SlotFile& file : files) load(file);
        handle_all(from_game);
        for (const auto& [slot, cause] : unanswered_) {
            cause_ = cause;
            const LoadFailed failure{slot, fmt::format("nothing is saved in the slot \"{}\"", slot),
                                     tr("Nothing is saved there.", "reprise")};
            has_listener(type_of<LoadFailed>()) ? reply(failure) : reply_and_warn(failure);
        }
        if (list_request_) {
            cause_ = *list_request_;
            reply(SlotsListed{});
        }
        universe_.save_store = Shared{std::move(save_store_)};
        list_saves(universe_);
        // Last, so that no checkpoint or slot holds them, and no restore wipes them out.
        game_wide().get<SaveRequestQueue>() = std::move(next_);
        for (const auto& send : replies_) send();
        return std::move(results_);
    }

private:
    World& game_wide() { return universe_.scenes.game_wide().world; }

    void handle_all(std::span<const SaveRequest> requests) {
        for (const SaveRequest& request : requests) {
            cause_ = request.cause;
            std::visit([this](const auto& what) { handle(what); }, request.what);
        }
    }

    template <class Event>
    void reply(const Event& event, SourceLine source = SourceLine::here()) {
        replies_.emplace_back(
            [this, event, source, cause = cause_] { game_wide().send(event, {.cause = cause}, source); });
    }

    /// A listener may be there for another slot, so a failure is always a warning too.
    template <class Failure>
    void reply_and_warn(const Failure& failure, SourceLine source = SourceLine::here()) {
        warn(failure.reason);
        reply(failure, source);
    }

    void warn(const std::string& message) const { internals(universe_.assets).warn(message); }

    /// Whether the game listens to a game-wide event, beside the engine's own listener.
    bool has_listener(const TypeInfo& event) const {
        return std::ranges::any_of(universe_.scenes.all(), [&](const auto& world_data) {
            const auto hears = [&](const ActiveRule& one) {
                return one.rule->event == &event && !universe_.is_paused(*world_data, *one.rule, one.game_wide);
            };
            return world_data->allowed.gets_input && std::ranges::count_if(world_data->rules.listeners, hears) > 1;
        });
    }

    static std::string bad_name(const std::string& slot) {
        return fmt::format("\"{}\" cannot name a slot: use from 1 to 64 of a-z, 0-9, _ and -", slot);
    }

    static SaveFailed not_saved(const std::string& slot, std::string reason) {
        return {slot, std::move(reason), tr("The save cannot be written.", "reprise")};
    }

    /// Lets a request wait for the file that an earlier one is to load, so that it is not replaced unread.
    template <class Request>
    bool waits_for_load(const Request& request) {
        if (!next_.awaited.contains(request.slot)) return false;
        next_.requests.push_back({request, cause_});
        return true;
    }

    /// Has the slot's file written or deleted. Of several changes to a slot in one tick, only the last gets a reply.
    void change_slot(const std::string& slot) {
        if (std::ranges::count(results_.changed_slots, slot) > 0) return;
        results_.changed_slots.push_back(slot);
        replies_.emplace_back([this, slot, cause = cause_] {
            game_wide().send(SlotChanged{slot, !universe_.save_store->slots.contains(slot)}, {.cause = cause});
        });
    }

    void handle(const SaveGame& request) {
        if (!is_slot_name(request.slot)) return reply_and_warn(not_saved(request.slot, bad_name(request.slot)));
        if (waits_for_load(request)) return;
        try {
            if (request.summary.size() > max_summary_size)
                fail("its summary has {} bytes; the limit is {}", request.summary.size(), max_summary_size);
            save_store_.slots[request.slot] = capture_world();
        } catch (const Error& error) {
            return reply_and_warn(
                not_saved(request.slot, fmt::format("cannot save \"{}\": {}", request.slot, error.what())));
        }
        SlotInfo& info = game_wide().get<Saves>().details[request.slot];
        info.slot = request.slot;
        info.summary = request.summary;
        change_slot(request.slot);
    }

    void handle(const DeleteSlot& request) {
        if (!is_slot_name(request.slot) && !slot_of_backup(request.slot))
            return reply_and_warn(not_saved(request.slot, bad_name(request.slot)));
        if (waits_for_load(request)) return;
        save_store_.slots.erase(request.slot);
        Saves& saves = game_wide().get<Saves>();
        saves.slots.erase(request.slot);
        saves.details.erase(request.slot);
        saves.backups.erase(request.slot);
        change_slot(request.slot);
    }

    void handle(const LoadGame& request) {
        if (!is_slot_name(request.slot) && !slot_of_backup(request.slot))
            return reply_and_warn(
                LoadFailed{request.slot, bad_name(request.slot), tr("Nothing is saved there.", "reprise")});
        if (const auto found = save_store_.slots.find(request.slot); found != save_store_.slots.end()) {
            restore_world(*found->second);
            reply(GameLoaded{request.slot});
        } else if (!unanswered_.contains(request.slot) && !just_read_.contains(request.slot)) {
            next_.awaited.emplace(request.slot, cause_);
        }
    }

    void load(const SlotFile& file) {
        const auto request = unanswered_.extract(file.slot);
        cause_ = request ? request.mapped() : 0;
        just_read_.insert(file.slot);
        const std::string origin = fmt::format("the slot \"{}\"", file.slot);
        LoadedState state;
        try {
            state = load_state(universe_, unpack_save(bytes_of(file.bytes), origin), LoadAs::slot, origin);
        } catch (const Error& error) {
            return reply_and_warn(
                LoadFailed{file.slot, error.what(), tr("This version of the game cannot load the save.", "reprise")});
        }
        for (const std::string& loss : state.losses) warn(fmt::format("{}: {}", origin, loss));
        save_store_.source_files.value.push_back(state.tree.save_store->source_files.value.front());
        const Shared<StateTree> world = without_store(std::move(state.tree));
        if (is_slot_name(file.slot)) save_store_.slots[file.slot] = world;
        restore_world(*world);
        reply(GameLoaded{file.slot, std::move(state.losses), file.fell_back});
    }

    void handle(const SlotsOutdated& outdated) {
        for (const std::string& slot : outdated.slots) save_store_.slots.erase(slot);
    }

    void handle(const ListSlots&) {
        next_.list_request = cause_;
        next_.has_listed = true;
    }

    void handle(const SlotsRead& read) {
        Saves& saves = game_wide().get<Saves>();
        saves.slots.clear();
        saves.backups.clear();
        std::erase_if(saves.details, [&](const auto& entry) { return !save_store_.slots.contains(entry.first); });
        for (const auto& [name, file] : read.files) {
            const std::optional<std::string> backup_of = slot_of_backup(name);
            if (!backup_of) saves.slots.insert(name);
            SlotInfo& info = (backup_of ? saves.backups : saves.details)[name];
            info = {backup_of.value_or(name), file.time, file.summary};
            if (!file.has_picture) continue;
            provide_placeholder(universe_.assets, picture_path_of(name), universe_.screen_size);
            info.picture = {asset_id(picture_path_of(name))};
        }
        if (!list_request_) list_request_ = cause_;
    }

    void handle(const TakeCheckpoint& request) {
        if (request.keep < 1)
            fail("tick {}: TakeCheckpoint::keep is {}; it must be at least 1", universe_.tick - 1, request.keep);
        Checkpoints& list = save_store_.checkpoints[request.list];
        list.worlds.set(list.end++, capture_world());
        while (list.size() > static_cast<std::uint64_t>(request.keep)) list.worlds.erase(list.first++);
    }

    void handle(const RestoreCheckpoint& request) {
        const auto found = save_store_.checkpoints.find(request.list);
        if (found == save_store_.checkpoints.end()) return;
        Checkpoints& list = found->second;
        for (int i = 0; i < request.drop && list.size() > 1; ++i) list.worlds.erase(--list.end);
        restore_world(**list.worlds.find(list.end - 1));
        reply(CheckpointRestored{request.list});
    }

    void handle(const ClearCheckpoints& request) { save_store_.checkpoints.erase(request.list); }

    static Shared<StateTree> without_store(StateTree tree) {
        tree.save_store = {};
        return Shared{std::move(tree)};
    }

    Shared<StateTree> capture_world() const { return without_store(capture(universe_, CaptureMode::kept)); }

    /// Restores the world, but not the run's tick, event ids, held input, kept state or save store.
    void restore_world(StateTree tree) {
        if (tree.unchecked.value) validate_checkpoint(tree);
        tree.tick = universe_.tick;
        tree.run_seed = universe_.run_seed;
        tree.last_event = std::max(tree.last_event, universe_.router.bus.last_id);
        tree.save_store = universe_.save_store;
        universe_.input.capture(tree.input);
        take_kept_state(universe_, tree);
        restore(universe_, tree);
        results_.world_restored = true;
    }

    /// Checkpoints from a file are validated only here: doing all at the load would take as long as if they shared
    /// nothing.
    void validate_checkpoint(const StateTree& tree) const {
        try {
            validate_tree(tree);
        } catch (const Error& error) {
            fail("tick {}: cannot go back to a world from the save that was loaded: {}", universe_.tick - 1,
                 error.what());
        }
    }

    Universe& universe_;
    SaveStore save_store_;
    EventId cause_ = 0;
    std::map<std::string, EventId> unanswered_;
    std::set<std::string> just_read_;
    std::optional<EventId> list_request_; ///< the cause of the `SlotsListed` that is due
    SaveRequestQueue next_;
    std::vector<std::function<void()>> replies_;
    SaveResults results_;
};

} // namespace

SaveResults handle_save_requests(Universe& universe, std::span<const SlotFile> files) {
    World& world = universe.scenes.game_wide().world;
    const SaveRequestQueue& queue = world.get<const SaveRequestQueue>();
    if (!queue.notices.empty()) world.get<SaveRequestQueue>().notices.clear();
    if (files.empty() && queue.requests.empty() && queue.awaited.empty() && !queue.list_request) return {};
    return SaveRequestHandler{universe}.run(files);
}

bool take_checkpoints_in_skip(Universe& universe) {
    const SaveRequestQueue& queue = universe.scenes.game_wide().world.get<const SaveRequestQueue>();
    const auto stays_in_memory = [](const SaveRequest& request) {
        return std::holds_alternative<TakeCheckpoint>(request.what) ||
               std::holds_alternative<ClearCheckpoints>(request.what);
    };
    if (!queue.awaited.empty() || queue.list_request || !std::ranges::all_of(queue.requests, stays_in_memory))
        return false;
    if (!queue.requests.empty()) handle_save_requests(universe, {});
    return true;
}

void list_saves(Universe& universe) {
    Saves& saves = universe.scenes.game_wide().world.get<Saves>();
    saves.lists.clear();
    for (const auto& [name, list] : universe.save_store->checkpoints) saves.lists[name] = static_cast<int>(list.size());
    for (const auto& [slot, world] : universe.save_store->slots) saves.slots.insert(slot);
}

void add_save_rules(Rulebook& book) {
    book.kept<Saves>().kept<SaveRequestQueue>();
    book.on(&enqueue<SaveGame>).on(&enqueue<LoadGame>);
    book.on(&enqueue<TakeCheckpoint>).on(&enqueue<RestoreCheckpoint>).on(&enqueue<ClearCheckpoints>);
    book.on(&enqueue<DeleteSlot>).on(&enqueue<ListSlots>);
    book.on(&enqueue<SlotsRead>).on(&enqueue<SlotsOutdated>);
    book.on(&announce_save).on(&cancel_notice).on(&stop_waiting);
}

bool is_slot_name(std::string_view name) {
    constexpr std::string_view characters = "abcdefghijklmnopqrstuvwxyz0123456789_-";
    return !name.empty() && name.size() <= 64 && name.find_first_not_of(characters) == std::string_view::npos;
}

std::optional<std::string> slot_of_backup(std::string_view name) {
    const std::size_t mark = name.find(backup_mark);
    if (mark == std::string_view::npos || !is_slot_name(name.substr(0, mark))) return std::nullopt;
    const std::string_view number = name.substr(mark + backup_mark.size());
    if (number.empty() || number.size() > 9 || number.find_first_not_of("0123456789") != std::string_view::npos)
        return std::nullopt;
    return std::string{name.substr(0, mark)};
}

std::string backup_name(const std::string& slot, int number) {
    return slot + std::string{backup_mark} + std::to_string(number);
}

} // namespace reprise::detail
