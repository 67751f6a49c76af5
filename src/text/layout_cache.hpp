#pragma once

#include <reprise/assets/source.hpp>

#include "text/typesetter.hpp"

namespace reprise::detail {

/// The texts that were lately laid out with one `Assets`. They fill memory that is reserved once, and are all dropped
/// when it is full, so that even text that changes in every frame allocates nothing.
class LayoutCache final : public AnyContent {
public:
    /// Where one text lies in `placed` and in `keys`.
    struct Entry {
        std::size_t first_line = 0, end_line = 0;
        std::size_t first_key_byte = 0, first_text_byte = 0, end_byte = 0;
    };

    static LayoutCache& of(const Assets& assets);

    LayoutCache();
    std::size_t memory() const override { return 0; }

    /// Lays the text out, unless it already is.
    Entry find(const Assets& assets, std::string_view text, bool is_markup, const TextStyle& style,
               std::string_view language);
    /// The markup of a text, valid until the next call.
    std::string_view markup_of(const Assets& assets, const RichText& text, std::string_view language);
    /// A text's characters and spans, valid until the next call of this or of `find`.
    const StyledText& read(const Assets& assets, const RichText& text, std::string_view language);

    PlacedTexts placed;
    /// Of each text: all else that its layout depends on, and then the text itself.
    std::string keys;
    int readers = 0; ///< Nothing is dropped while there are any.

private:
    /// Forgets all that was found before an asset changed, or came to be.
    void follow(const Assets& assets);
    bool is_full() const;
    void forget_all();
    Entry& slot_for_key();

    std::vector<Entry> slots_; ///< Open addressing; one with no lines is free.
    std::size_t used_slots_ = 0;
    std::pair<std::uint32_t, std::size_t> assets_seen_{}; ///< Their revision, and how many paths they knew.
    std::string key_, markup_;
    StyledText styled_;
    TypesetterBuffers buffers_;
};

} // namespace reprise::detail
