#pragma once

#include "core/non_copyable.hpp"

#include <reprise/core/json.hpp>
#include <reprise/core/math.hpp>

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace reprise::detail {

/// How deep the JSON of a game's own values may nest.
inline constexpr std::size_t max_value_json_depth = 1000;

/// Sets values from parsed JSON. It throws causes alone; `path()` then says where.
class JsonReader : NonCopyable {
public:
    using Json = nlohmann::json;

    explicit JsonReader(const AssetNames* assets) : assets_(assets) {}
    virtual ~JsonReader() = default;

    virtual void read(const Json& json, const TypeInfo& type, void* value);
    const std::string& path() const { return path_; }

protected:
    // A reader of old files overrides these.

    /// Runs `step`, which reads a field of `owner` or one of its entries, and returns whether that was read.
    virtual bool attempt(const TypeInfo& owner, std::string_view field, FunctionRef<void()> step);
    /// Today's name of the field, enumerator, choice or asset of `type` that is called `name` in `json`.
    virtual std::string renamed(const TypeInfo& type, const std::string& name, const Json& json);

    std::string path_;

private:
    void inside(std::string_view step, const Json& json, const TypeInfo& type, void* value);
    void element(const Json& list, std::size_t i, const TypeInfo& type, void* value);
    void enumerator(const Json& json, const TypeInfo& type, void* value);
    AssetId asset(const Json& json, const TypeInfo& type);
    void structure(const Json& json, const TypeInfo& type, void* value);
    void array(const Json& json, const TypeInfo& type, void* value);
    void entries(const Json& json, const TypeInfo& type, void* value);
    void optional(const Json& json, const TypeInfo& type, void* value);
    void variant(const Json& json, const TypeInfo& type, void* value);

    const AssetNames* assets_;
};

} // namespace reprise::detail
