#pragma once

#include "save/placer.hpp"
#include "save/save_file.hpp"

#include <reprise/sprite/tween.hpp>

namespace reprise::detail {

/// Keeps the meaning of the engine's own values that refer to something by name, index or ticks, when a patch has
/// changed that.
class EngineValues {
public:
    /// All three must outlive it.
    EngineValues(const Universe& universe, const SaveFile& save, Placer& placer);

    /// Call it for each value that `Placer::after_placing` is given.
    void adjust(const TypeInfo& type, void* value);

    /// A span of the saved run's ticks in this run's. It counts from the tick that saved, so that nothing comes early.
    Tick rescaled(Tick ticks) const;
    bool rate_changed() const { return saved_rate_ != rate_; }

private:
    void follow_map(TileMap& map);
    void follow_renames(Tween& tween);
    /// The path to a field of `type`, from the path to one of `saved`; nothing if that is gone.
    std::optional<std::string> path_now(const SavedType* saved, const TypeInfo* type, std::string_view path);

    const Universe& universe_;
    const SaveFile& save_;
    Placer& placer_;
    std::uint64_t saved_rate_, rate_;
};

} // namespace reprise::detail
