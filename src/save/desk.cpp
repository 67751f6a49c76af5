#include "save/desk.hpp"

namespace reprise::detail {
namespace {

SaveDesk& desk_of(World& world) { return world.game_wide().get<SaveDesk>(); }

template <class Request>
void take_request(World& world, const Request& request) {
    desk_of(world).requests.push_back({request, world.event().id});
}

void announce_save(World& world, const SlotKept& kept) {
    desk_of(world).notices[kept.slot] = world.send(GameSaved{kept.slot});
}

void withdraw_notice(World& world, const SaveFailed& failed) { world.cancel(desk_of(world).notices[failed.slot]); }

void stop_waiting(World& world, const LoadFailed& failed) { desk_of(world).awaited.erase(failed.slot); }

} // namespace

void add_save_rules(Rulebook& book) {
    book.kept<Saves>().kept<SaveDesk>();
    book.on(&take_request<SaveGame>).on(&take_request<LoadGame>).on(&take_request<SlotRead>);
    book.on(&take_request<TakeCheckpoint>).on(&take_request<RestoreCheckpoint>).on(&take_request<ClearCheckpoints>);
    book.on(&announce_save).on(&withdraw_notice).on(&stop_waiting);
}

bool is_slot_name(std::string_view name) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789_-";
    return !name.empty() && name.size() <= 64 && name.find_first_not_of(letters) == std::string_view::npos;
}

} // namespace reprise::detail
