#pragma once

#include "save/deserializer.hpp"
#include "save/save_file.hpp"

#include <reprise/sprite/tween.hpp>

namespace reprise::detail {

/// Adjusts the engine's components that hold a name, an index or a number of ticks whose meaning a patch has changed.
class EngineFixups {
public:
    /// All three must outlive it.
    EngineFixups(const Universe& universe, const SaveFile& save, Deserializer& deserializer);

    /// Call it for each value that `Deserializer::after_read` is given.
    void adjust(const TypeInfo& type, void* value);

    /// A duration at the saved tick rate, in this run's ticks. It counts from the tick that saved, so that nothing
    /// comes early.
    Tick rescaled(Tick ticks) const;
    bool rate_changed() const { return saved_rate_ != rate_; }

private:
    void follow_map(TileMap& map);
    void follow_renames(Tween& tween);
    /// The path to a field of `type`, from the path to one of `saved`; nothing if that is gone.
    std::optional<std::string> path_now(const SavedType* saved, const TypeInfo* type, std::string_view path);

    const Universe& universe_;
    const SaveFile& save_;
    Deserializer& deserializer_;
    std::uint64_t saved_rate_, rate_;
};

} // namespace reprise::detail
