// Self-describing values: a schema, followed by one value of a type in it.
#include "core/internal.hpp"
#include "save/deserializer.hpp"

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
    Deserializer deserializer{none, 0};
    Schema of_schema;
    const TypeNumber list = of_schema.add(type_of<std::vector<SavedType>>());
    ValueReader head{of_schema, bytes};
    std::vector<SavedType> types;
    deserializer.read(head, list, type_of<std::vector<SavedType>>(), &types);
    Schema schema{std::move(types)};
    schema.pieces = std::move(pieces);

    ValueReader in{schema, head.rest()};
    const auto root = in.number<TypeNumber>();
    if (root >= schema.types().size()) fail("it is damaged: its content has no type");
    deserializer.read(in, root, type, value);
    in.expect_end();
    if (!deserializer.losses().empty()) fail("it is damaged, or of a newer version: {}", deserializer.losses().front());
    return schema;
}

} // namespace reprise::detail
