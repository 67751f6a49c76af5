#include "save/clerk.hpp"

#include "assets/inside.hpp"
#include "core/fail.hpp"
#include "save/adoption.hpp"
#include "save/desk.hpp"
#include "save/soundness.hpp"
#include "world/snapshots.hpp"
#include "world/universe.hpp"

#include <reprise/assets/assets.hpp>

#include <algorithm>
#include <charconv>

namespace reprise::detail {
namespace {

Bytes from_hex(std::string_view hex) {
    Bytes bytes(hex.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) std::from_chars(&hex[2 * i], &hex[2 * i] + 2, bytes[i], 16);
    return bytes;
}

class Clerk {
public:
    explicit Clerk(Universe& universe) : universe_(universe), vault_(*universe.vault) {}

    ClerkReport serve() {
        SaveDesk desk = std::exchange(game_wide().get<SaveDesk>(), {});
        unanswered_ = std::move(desk.awaited);
        for (const SaveRequest& request : desk.requests) {
            cause_ = request.cause;
            std::visit([this](const auto& what) { carry_out(what); }, request.what);
        }
        for (const auto& [slot, cause] : unanswered_) {
            cause_ = cause;
            answer(LoadFailed{slot, fmt::format("nothing is saved in the slot \"{}\"", slot)});
        }
        universe_.vault = Shared{std::move(vault_)};
        list_saves(universe_);
        // Only now, so that no world that was kept holds them and none that was put back wipes them out.
        game_wide().get<SaveDesk>().awaited = std::move(awaited_);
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

    static std::string bad_name(const std::string& slot) {
        return fmt::format("\"{}\" cannot name a slot: use from 1 to 64 of a-z, 0-9, _ and -", slot);
    }

    void carry_out(const SaveGame& request) {
        if (!is_slot_name(request.slot)) return answer(SaveFailed{request.slot, bad_name(request.slot)});
        vault_.slots[request.slot] = keep_present();
        if (std::ranges::count(report_.slots_saved, request.slot) > 0) return;
        report_.slots_saved.push_back(request.slot);
        answer(SlotKept{request.slot});
    }

    void carry_out(const LoadGame& request) {
        if (!is_slot_name(request.slot)) return answer(LoadFailed{request.slot, bad_name(request.slot)});
        if (const auto found = vault_.slots.find(request.slot); found != vault_.slots.end()) {
            put_back(*found->second);
            answer(GameLoaded{request.slot});
        } else if (!unanswered_.contains(request.slot)) {
            awaited_.emplace(request.slot, cause_);
        }
    }

    void carry_out(const SlotRead& read) {
        if (const auto request = unanswered_.extract(read.slot)) cause_ = request.mapped();
        const std::string origin = fmt::format("the slot \"{}\"", read.slot);
        try {
            AdoptedState state = adopt_save(universe_, unpack_save(from_hex(read.hex), origin), origin);
            if (state.image.scenes.size() < 2) fail("{}: it holds no scene", origin);
            for (const std::string& warning : state.warnings) detail::inside(universe_.assets).warn(warning);
            vault_.source_files.value.push_back(state.image.vault->source_files.value.front());
            vault_.slots[read.slot] = keep(std::move(state.image));
        } catch (const Error& error) {
            return answer(LoadFailed{read.slot, error.what()});
        }
        carry_out(LoadGame{read.slot});
    }

    void carry_out(const TakeCheckpoint& request) {
        if (request.keep < 1)
            fail("tick {}: TakeCheckpoint::keep is {}; it must be at least 1", universe_.tick - 1, request.keep);
        Checkpoints& list = vault_.checkpoints[request.list];
        list.worlds.set(list.end++, keep_present());
        while (list.size() > static_cast<std::uint64_t>(request.keep)) list.worlds.erase(list.first++);
    }

    void carry_out(const RestoreCheckpoint& request) {
        const auto found = vault_.checkpoints.find(request.list);
        if (found == vault_.checkpoints.end()) return;
        Checkpoints& list = found->second;
        for (int i = 0; i < request.drop && list.size() > 1; ++i) list.worlds.erase(--list.end);
        put_back(**list.worlds.find(list.end - 1));
        answer(CheckpointRestored{request.list});
    }

    void carry_out(const ClearCheckpoints& request) { vault_.checkpoints.erase(request.list); }

    static Shared<StateImage> keep(StateImage image) {
        image.vault = {};
        return Shared{std::move(image)};
    }

    Shared<StateImage> keep_present() const { return keep(capture(universe_, Use::kept)); }

    /// Moves the world alone.
    void put_back(StateImage image) {
        if (image.unchecked.value) check_kept(image);
        image.tick = universe_.tick;
        image.run_seed = universe_.run_seed;
        image.last_event = std::max(image.last_event, universe_.router.bus.last_id);
        image.vault = universe_.vault;
        universe_.input.capture(image.input);
        const Scope& present = universe_.scenes.game_wide();
        std::vector<Shared<ValueImage>>& state = image.scenes.front().state;
        for (std::size_t i = 0; i < present.state.size(); ++i) {
            if (!present.rules.state[i]->kept) continue;
            const TypeInfo& type = present.state[i].type();
            const auto old = std::ranges::find(state, &type, [](const auto& one) { return one->type.info.value; });
            (old != state.end() ? *old : state.emplace_back()).overwrite().store(type, present.state[i].get());
        }
        restore(universe_, image);
        report_.world_jumped = true;
    }

    /// Checking each of a long list when it is loaded would take as long as if they shared nothing.
    void check_kept(const StateImage& image) const {
        try {
            check_image(image);
        } catch (const Error& error) {
            fail("tick {}: cannot go back to a world from the save that was loaded: {}", universe_.tick - 1,
                 error.what());
        }
    }

    Universe& universe_;
    Vault vault_;
    EventId cause_ = 0;
    std::map<std::string, EventId> unanswered_, awaited_;
    std::vector<std::function<void()>> answers_;
    ClerkReport report_;
};

} // namespace

ClerkReport serve_save_requests(Universe& universe) {
    World& world = universe.scenes.game_wide().world;
    const SaveDesk& desk = world.get<const SaveDesk>();
    if (!desk.notices.empty()) world.get<SaveDesk>().notices.clear();
    if (desk.requests.empty() && desk.awaited.empty()) return {};
    return Clerk{universe}.serve();
}

void list_saves(Universe& universe) {
    Saves& saves = universe.scenes.game_wide().world.get<Saves>();
    saves.lists.clear();
    for (const auto& [name, list] : universe.vault->checkpoints) saves.lists[name] = static_cast<int>(list.size());
    for (const auto& [slot, world] : universe.vault->slots) saves.slots.insert(slot);
}

Bytes pack_slot(const Universe& universe, const std::string& slot, std::string game) {
    return pack_save(make_save(universe, *universe.vault->slots.at(slot), std::move(game)));
}

} // namespace reprise::detail
