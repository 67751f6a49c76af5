#include "save/clerk.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "save/adoption.hpp"
#include "save/desk.hpp"
#include "save/placeholders.hpp"
#include "save/soundness.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

constexpr std::size_t max_summary_size = 65536;

bool is_from_folder(const SaveRequest& request) {
    return std::holds_alternative<SlotRead>(request.what) || std::holds_alternative<SlotsRead>(request.what) ||
           std::holds_alternative<SlotsOutdated>(request.what);
}

class Clerk {
public:
    explicit Clerk(Universe& universe) : universe_(universe), save_store_(*universe.save_store) {}

    ClerkReport serve() {
        SaveDesk desk = std::exchange(game_wide().get<SaveDesk>(), {});
        next_.lists = desk.lists;
        unanswered_ = std::move(desk.awaited);
        listing_ = desk.listing;
        // They answer what was asked on an earlier tick.
        std::ranges::stable_partition(desk.requests, is_from_folder);
        for (const SaveRequest& request : desk.requests) {
            cause_ = request.cause;
            std::visit([this](const auto& what) { carry_out(what); }, request.what);
        }
        for (const auto& [slot, cause] : unanswered_) {
            cause_ = cause;
            const LoadFailed failure{slot, fmt::format("nothing is saved in the slot \"{}\"", slot)};
            is_heard(type_of<LoadFailed>()) ? answer(failure) : refuse(failure);
        }
        if (listing_) {
            cause_ = *listing_;
            answer(SlotsListed{});
        }
        universe_.save_store = Shared{std::move(save_store_)};
        list_saves(universe_);
        // Only now, so that no world that was kept holds them and none that was put back wipes them out.
        game_wide().get<SaveDesk>() = std::move(next_);
        for (const auto& send : answers_) send();
        return std::move(report_);
    }

private:
    World& game_wide() { return universe_.scenes.game_wide().world; }

    template <class Event>
    void answer(const Event& event, SourceLine source = SourceLine::here()) {
        answers_.emplace_back(
            [this, event, source, cause = cause_] { game_wide().send(event, {.cause = cause}, source); });
    }

    /// A listener may be there for another slot, so a failure is always a warning too.
    template <class Failure>
    void refuse(const Failure& failure, SourceLine source = SourceLine::here()) {
        warn(failure.reason);
        answer(failure, source);
    }

    void warn(const std::string& message) const { internals(universe_.assets).warn(message); }

    /// Whether the game listens to a game-wide event, beside the engine's own listener.
    bool is_heard(const TypeInfo& event) const {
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

    /// Lets a request wait for the file that an earlier one is to load, so that it is not replaced unread.
    template <class Request>
    bool waits_for_load(const Request& request) {
        if (!next_.awaited.contains(request.slot)) return false;
        next_.requests.push_back({request, cause_});
        return true;
    }

    /// Has the player's folder follow the save store. Of several changes to a slot in one tick, only the last is
    /// answered.
    void change_slot(const std::string& slot) {
        if (std::ranges::count(report_.slots_changed, slot) > 0) return;
        report_.slots_changed.push_back(slot);
        answers_.emplace_back([this, slot, cause = cause_] {
            game_wide().send(SlotKept{slot, !universe_.save_store->slots.contains(slot)}, {.cause = cause});
        });
    }

    void carry_out(const SaveGame& request) {
        if (!is_slot_name(request.slot)) return refuse(SaveFailed{request.slot, bad_name(request.slot)});
        if (waits_for_load(request)) return;
        try {
            if (request.summary.size() > max_summary_size)
                fail("its summary has {} bytes; the limit is {}", request.summary.size(), max_summary_size);
            save_store_.slots[request.slot] = keep_present();
        } catch (const Error& error) {
            return refuse(SaveFailed{request.slot, fmt::format("cannot save \"{}\": {}", request.slot, error.what())});
        }
        SlotInfo& info = game_wide().get<Saves>().details[request.slot];
        info.slot = request.slot;
        info.summary = request.summary;
        change_slot(request.slot);
    }

    void carry_out(const DeleteSlot& request) {
        if (!is_slot_name(request.slot) && !slot_of_backup(request.slot))
            return refuse(SaveFailed{request.slot, bad_name(request.slot)});
        if (waits_for_load(request)) return;
        save_store_.slots.erase(request.slot);
        Saves& saves = game_wide().get<Saves>();
        saves.slots.erase(request.slot);
        saves.details.erase(request.slot);
        saves.backups.erase(request.slot);
        change_slot(request.slot);
    }

    void carry_out(const LoadGame& request) {
        if (!is_slot_name(request.slot) && !slot_of_backup(request.slot))
            return refuse(LoadFailed{request.slot, bad_name(request.slot)});
        if (const auto found = save_store_.slots.find(request.slot); found != save_store_.slots.end()) {
            put_back(*found->second);
            answer(GameLoaded{request.slot});
        } else if (!unanswered_.contains(request.slot) && !just_read_.contains(request.slot)) {
            next_.awaited.emplace(request.slot, cause_);
        }
    }

    void carry_out(const SlotRead& read) {
        if (const auto request = unanswered_.extract(read.slot)) cause_ = request.mapped();
        just_read_.insert(read.slot);
        const std::string origin = fmt::format("the slot \"{}\"", read.slot);
        AdoptedState state;
        try {
            const SaveFile file = unpack_save(bytes_of(from_hex(read.hex).value_or("")), origin);
            state = adopt_save(universe_, file, LoadAs::slot, origin);
        } catch (const Error& error) {
            return refuse(LoadFailed{read.slot, error.what()});
        }
        for (const std::string& loss : state.losses) warn(fmt::format("{}: {}", origin, loss));
        save_store_.source_files.value.push_back(state.tree.save_store->source_files.value.front());
        const Shared<StateTree> world = keep(std::move(state.tree));
        if (is_slot_name(read.slot)) save_store_.slots[read.slot] = world;
        put_back(*world);
        answer(GameLoaded{read.slot, std::move(state.losses), read.fell_back});
    }

    void carry_out(const SlotsOutdated& outdated) {
        for (const std::string& slot : outdated.slots) save_store_.slots.erase(slot);
    }

    void carry_out(const ListSlots&) {
        next_.listing = cause_;
        next_.lists = true;
    }

    void carry_out(const SlotsRead& read) {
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
        if (!listing_) listing_ = cause_;
    }

    void carry_out(const TakeCheckpoint& request) {
        if (request.keep < 1)
            fail("tick {}: TakeCheckpoint::keep is {}; it must be at least 1", universe_.tick - 1, request.keep);
        Checkpoints& list = save_store_.checkpoints[request.list];
        list.worlds.set(list.end++, keep_present());
        while (list.size() > static_cast<std::uint64_t>(request.keep)) list.worlds.erase(list.first++);
    }

    void carry_out(const RestoreCheckpoint& request) {
        const auto found = save_store_.checkpoints.find(request.list);
        if (found == save_store_.checkpoints.end()) return;
        Checkpoints& list = found->second;
        for (int i = 0; i < request.drop && list.size() > 1; ++i) list.worlds.erase(--list.end);
        put_back(**list.worlds.find(list.end - 1));
        answer(CheckpointRestored{request.list});
    }

    void carry_out(const ClearCheckpoints& request) { save_store_.checkpoints.erase(request.list); }

    static Shared<StateTree> keep(StateTree tree) {
        tree.save_store = {};
        return Shared{std::move(tree)};
    }

    Shared<StateTree> keep_present() const { return keep(capture(universe_, Use::kept)); }

    /// Moves the world alone.
    void put_back(StateTree tree) {
        if (tree.unchecked.value) check_kept(tree);
        tree.tick = universe_.tick;
        tree.run_seed = universe_.run_seed;
        tree.last_event = std::max(tree.last_event, universe_.router.bus.last_id);
        tree.save_store = universe_.save_store;
        universe_.input.capture(tree.input);
        take_kept_state(universe_, tree);
        restore(universe_, tree);
        report_.world_jumped = true;
    }

    /// Checking each of a long list when it is loaded would take as long as if they shared nothing.
    void check_kept(const StateTree& tree) const {
        try {
            check_tree(tree);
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
    std::optional<EventId> listing_; ///< the cause of the `SlotsListed` that is due
    SaveDesk next_;
    std::vector<std::function<void()>> answers_;
    ClerkReport report_;
};

} // namespace

ClerkReport serve_save_requests(Universe& universe) {
    World& world = universe.scenes.game_wide().world;
    const SaveDesk& desk = world.get<const SaveDesk>();
    if (!desk.notices.empty()) world.get<SaveDesk>().notices.clear();
    if (desk.requests.empty() && desk.awaited.empty() && !desk.listing) return {};
    return Clerk{universe}.serve();
}

void list_saves(Universe& universe) {
    Saves& saves = universe.scenes.game_wide().world.get<Saves>();
    saves.lists.clear();
    for (const auto& [name, list] : universe.save_store->checkpoints) saves.lists[name] = static_cast<int>(list.size());
    for (const auto& [slot, world] : universe.save_store->slots) saves.slots.insert(slot);
}

} // namespace reprise::detail
