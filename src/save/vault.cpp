#include "save/vault.hpp"

#include "save/byte_reader.hpp"

namespace reprise::detail {

std::uint64_t Vault::hash() const {
    Bytes bytes;
    for (const auto& [list, worlds] : checkpoints) {
        append_bytes(bytes, bytes_of(list.view()));
        append_number(bytes, std::uint64_t{worlds.size()});
        for (const Kept& world : worlds) append_number(bytes, world->hash);
    }
    for (const auto& [slot, world] : slots) {
        append_bytes(bytes, bytes_of(slot));
        append_number(bytes, world->hash);
    }
    return bytes.empty() ? 0 : hash_bytes(bytes);
}

Kept keep_world(StateImage image) {
    image.vault = {};
    image.vault_hash = 0;
    Bytes scratch;
    const std::uint64_t hash = hash_of(image, scratch);
    return std::make_shared<const KeptWorld>(KeptWorld{std::move(image), hash});
}

} // namespace reprise::detail
