// A value together with the description of its type.
#include "core/internal.hpp"
#include "save/placer.hpp"

namespace reprise::detail {

void write_described(Schema schema, const TypeInfo& type, const void* value, Bytes& out) {
    const TypeNumber root = schema.add(type);
    encode(type_of<std::vector<SavedType>>(), &schema.types(), 1, out);
    append_number(out, root);
    Encoded encoded;
    encode(type, value, 1, encoded);
    append_bytes(out, encoded.bytes);
}

Schema read_described(ByteView bytes, const TypeInfo& type, void* value, Shared<Schema::Pieces> pieces) {
    const Migrations none;
    Placer placer{none, 0};
    Schema of_schema;
    const TypeNumber list = of_schema.add(type_of<std::vector<SavedType>>());
    ValueReader head{of_schema, bytes};
    std::vector<SavedType> types;
    placer.place(head, list, type_of<std::vector<SavedType>>(), &types);
    Schema schema{std::move(types)};
    schema.pieces = std::move(pieces);

    ValueReader in{schema, head.rest()};
    const auto root = in.number<TypeNumber>();
    if (root >= schema.types().size()) fail("it is damaged: its content has no type");
    placer.place(in, root, type, value);
    in.expect_end();
    if (!placer.notes().empty()) fail("it is damaged, or of a newer version: {}", placer.notes().front());
    return schema;
}

} // namespace reprise::detail
