#include "save/requests.hpp"

namespace reprise::detail {
namespace {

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

} // namespace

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
