#include "save/clerk.hpp"

#include "assets/inside.hpp"
#include "core/fail.hpp"
#include "save/adoption.hpp"
#include "save/desk.hpp"
#include "save/vault.hpp"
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
    explicit Clerk(Universe& universe) : universe_(universe), vault_(universe.vault ? *universe.vault : Vault{}) {}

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
        universe_.vault_hash = vault_.hash();
        universe_.vault = std::make_shared<const Vault>(std::move(vault_));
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
            put_back(found->second->image);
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
            vault_.source_files.push_back(state.image.vault.value->source_files.front());
            vault_.slots[read.slot] = keep_world(std::move(state.image));
        } catch (const Error& error) {
            return answer(LoadFailed{read.slot, error.what()});
        }
        carry_out(LoadGame{read.slot});
    }

    void carry_out(const TakeCheckpoint& request) {
        if (request.keep < 1)
            fail("tick {}: TakeCheckpoint::keep is {}; it must be at least 1", universe_.tick - 1, request.keep);
        std::vector<Kept>& list = vault_.checkpoints[request.list];
        list.push_back(keep_present());
        list.erase(list.begin(), list.end() - std::min<std::ptrdiff_t>(request.keep, std::ssize(list)));
    }

    void carry_out(const RestoreCheckpoint& request) {
        const auto found = vault_.checkpoints.find(request.list);
        if (found == vault_.checkpoints.end()) return;
        std::vector<Kept>& list = found->second;
        list.erase(list.end() - std::clamp<std::ptrdiff_t>(request.drop, 0, std::ssize(list) - 1), list.end());
        put_back(list.back()->image);
        answer(CheckpointRestored{request.list});
    }

    void carry_out(const ClearCheckpoints& request) { vault_.checkpoints.erase(request.list); }

    Kept keep_present() const {
        StateImage image;
        capture(universe_, image);
        return keep_world(std::move(image));
    }

    /// Moves the world alone.
    void put_back(StateImage image) {
        image.tick = universe_.tick;
        image.run_seed = universe_.run_seed;
        image.last_event = std::max(image.last_event, universe_.router.bus.last_id);
        universe_.input.capture(image.input);
        const Scope& present = universe_.scenes.game_wide();
        std::vector<Values>& state = image.scenes.front().state;
        for (std::size_t i = 0; i < present.state.size(); ++i) {
            if (!present.rules.state[i]->kept) continue;
            std::erase_if(state, [&](const Values& old) { return old.info.value == &present.state[i].type(); });
            state.emplace_back().store(present.state[i]);
        }
        restore(universe_, image);
        report_.world_jumped = true;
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
    SaveDesk& desk = universe.scenes.game_wide().world.get<SaveDesk>();
    desk.notices.clear();
    if (desk.requests.empty() && desk.awaited.empty()) return {};
    return Clerk{universe}.serve();
}

void list_saves(Universe& universe) {
    Saves& saves = universe.scenes.game_wide().world.get<Saves>();
    saves.lists.clear();
    if (!universe.vault) return;
    for (const auto& [list, worlds] : universe.vault->checkpoints) saves.lists[list] = static_cast<int>(worlds.size());
    for (const auto& [slot, world] : universe.vault->slots) saves.slots.insert(slot);
}

Bytes pack_slot(const Universe& universe, const std::string& slot, std::string game) {
    return pack_save(make_save(universe, universe.vault->slots.at(slot)->image, std::move(game)));
}

} // namespace reprise::detail
