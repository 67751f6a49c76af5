#include "save/file_kind.hpp"

#include "core/internal.hpp"
#include "os/internal.hpp"

namespace reprise::detail {

std::string read_stored_file(const std::string& file) { return read_file(file, max_stored_file_size, "REPRISE-"); }

void begin_file(const FileKind& kind, Bytes& out) {
    append_bytes(out, bytes_of(kind.magic));
    append_number(out, kind.version);
}

std::uint32_t expect_file(const FileKind& kind, ByteReader& in) {
    const std::string_view text = text_of(in.rest());
    if (text.empty()) fail("it is empty");
    if (!kind.magic.starts_with(text.substr(0, kind.magic.size()))) {
        for (const FileKind& other : {save_kind, recording_kind}) {
            if (text.starts_with(other.magic))
                fail("it is a {}, not a {}; {} opens it", other.noun, kind.noun, other.flag);
        }
        fail("it is not a Reprise {}: it does not begin with {}", kind.noun, kind.magic);
    }
    if (text.size() < kind.magic.size() + sizeof kind.version) fail("it is cut short, after {} bytes", text.size());
    in.take(kind.magic.size());
    const auto version = in.number<std::uint32_t>();
    if (version == 0) fail("it is damaged: its format version is 0");
    if (version > kind.version) {
        fail("it has the format version {}, and this program reads up to {}; it takes a newer one", version,
             kind.version);
    }
    return version;
}

std::string engine_version() { return REPRISE_VERSION; }

} // namespace reprise::detail
