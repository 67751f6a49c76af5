#include "save/desk.hpp"

namespace reprise::detail {
namespace {

constexpr std::string_view backup_mark = ".backup-";

SaveDesk& desk_of(World& world) { return world.game_wide().get<SaveDesk>(); }

template <class Request>
void take_request(World& world, const Request& request) {
    desk_of(world).requests.push_back({request, world.event().id});
}

void announce_save(World& world, const SlotKept& kept) {
    desk_of(world).notices[kept.slot] =
        kept.deleted ? world.send(SlotDeleted{kept.slot}) : world.send(GameSaved{kept.slot});
}

void withdraw_notice(World& world, const SaveFailed& failed) { world.cancel(desk_of(world).notices[failed.slot]); }

void stop_waiting(World& world, const LoadFailed& failed) { desk_of(world).awaited.erase(failed.slot); }

} // namespace

void add_save_rules(Rulebook& book) {
    book.kept<Saves>().kept<SaveDesk>();
    book.on(&take_request<SaveGame>).on(&take_request<LoadGame>).on(&take_request<SlotRead>);
    book.on(&take_request<TakeCheckpoint>).on(&take_request<RestoreCheckpoint>).on(&take_request<ClearCheckpoints>);
    book.on(&take_request<DeleteSlot>).on(&take_request<ListSlots>);
    book.on(&take_request<SlotsRead>).on(&take_request<SlotsOutdated>);
    book.on(&announce_save).on(&withdraw_notice).on(&stop_waiting);
}

bool is_slot_name(std::string_view name) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789_-";
    return !name.empty() && name.size() <= 64 && name.find_first_not_of(letters) == std::string_view::npos;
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
