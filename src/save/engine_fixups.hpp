#pragma once

#include "save/deserializer.hpp"
#include "save/save_file.hpp"

// Adjusts the engine's own state where it holds a name, an index or a number of ticks whose meaning a patch has
// changed.
namespace reprise::detail {

/// Call it for each value that `Deserializer::after_read` is given.
void fix_up_value(const Universe& universe, const SaveFile& save, Deserializer& deserializer, const TypeInfo& type,
                  void* value);

/// Keeps the length in seconds of a scene's hold and of its pending events' delays, if the tick rate has changed.
void rescale_delays(const Universe& universe, const SaveFile& save, SceneNode& scene);

/// Finds the sprites and animations on a page whose frames or tags their assets lack, which would throw in play. Calls
/// `accept` with what is wrong with each; if that returns true, it is repaired. The problem is empty if the repair
/// loses nothing. The page has this program's types.
void repair_sprites(const Assets& assets, std::span<const NamedType> types, PageNode& page,
                    FunctionRef<bool(const std::string& problem)> accept);

} // namespace reprise::detail
