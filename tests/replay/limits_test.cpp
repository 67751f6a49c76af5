#include "replay/playing.hpp"
#include "save/file_kind.hpp"
#include "save/save_file.hpp"

namespace reprise::test::replaying {

class PastALimit : public testing::Test {
protected:
    /// What a program says of input that it must refuse with 1 GB of memory.
    static std::string refusal(Words command) {
#ifndef REPRISE_SANITIZED
        command.insert(command.begin(), {"prlimit", "--as=1000000000"});
#endif
        const Outcome outcome = run(std::move(command));
        EXPECT_EQ(outcome.status, 2) << outcome;
        return outcome.err;
    }
    static std::string refusal_of_game(const std::string& flag, const std::string& file) {
        return refusal({game_file("workshop"), "--headless", "--ticks", "1", flag, file});
    }

    /// A file that takes no room: `start`, and then zeros.
    std::string hollow(std::string_view start, std::uintmax_t megabytes) const {
        const std::filesystem::path file = folder.write("hollow", start);
        resize_file(file, (megabytes << 20) + 1);
        return file;
    }

    TempDir folder;
};

TEST_F(PastALimit, AFileIsRefusedByItsSizeOrItsFirstBytes) {
    const auto too_large = HasSubstr("hollow: it is larger than the limit of 512 MB");
    EXPECT_THAT(refusal_of_game("--load", hollow("REPRISE-SAVE", 512)), too_large);
    EXPECT_THAT(refusal_of_game("--replay", hollow("REPRISE-PLAY", 4000)), too_large);
    EXPECT_THAT(refusal({program("reprise"), "info", folder / "hollow"}), too_large);
    EXPECT_THAT(refusal_of_game("--script", hollow("1 wait", 64)), HasSubstr("larger than the limit of 64 MB"));
    EXPECT_THAT(refusal_of_game("--load", "/dev/zero"), HasSubstr("it is not a Reprise save"));
    EXPECT_THAT(refusal_of_game("--replay", "/dev/zero"), HasSubstr("it is not a Reprise recording"));
}

TEST_F(PastALimit, ASaveIsRefusedByTheSizeThatItWouldUnpackTo) {
    // Format 1 has it in the head of a Zstandard frame, and format 2 after its label.
    const detail::Bytes empty = detail::pack_content({});
    detail::ByteReader in{detail::ByteView{empty}.subspan(24)};
    const detail::ByteView start = in.rest();
    in.take(in.number<std::uint32_t>());
    const detail::Bytes label{in.since(start).begin(), in.since(start).end()};
    for (auto [version, packed] : {std::pair{1U, detail::Bytes{0x28, 0xb5, 0x2f, 0xfd, 0xe0}}, {2U, label}}) {
        detail::append_number(packed, std::uint64_t{513} << 20);
        detail::Bytes file;
        detail::begin_file({detail::save_kind.magic, version, {}, {}}, file);
        detail::append_number(file, std::uint64_t{packed.size()});
        detail::append_bytes(file, packed);
        detail::append_number(file, detail::hash_bytes(file));
        EXPECT_THAT(refusal_of_game("--load", folder.write("save", detail::text_of(file))),
                    HasSubstr("it unpacks to 513 MB; the limit is 512"));
    }
}

TEST_F(PastALimit, ATraceIsRefusedAtItsLine) {
    const auto line = [](const std::string& id, int type) {
        return R"({"tick":0,"id":)" + id + R"(,"type":"T)" + std::to_string(type) + "\"}\n";
    };
    const auto refusal_of = [&](const std::string& command, const std::string& file) {
        return refusal({program("reprise"), "trace", command, file});
    };
    std::string types;
    for (int id = 1; id <= 10'001; ++id) types += line(std::to_string(id), id);
    EXPECT_THAT(refusal_of("stats", folder.write("trace", types)),
                HasSubstr("trace:10001: a trace may hold 10000 types"));
    EXPECT_THAT(refusal_of("graph", folder.write("trace", line("1", 1) + line("1000000000000", 1))),
                HasSubstr("trace:2: \"id\" must be a whole number from 0 to 999999999999"));
    EXPECT_THAT(refusal_of("list", hollow(line("1", 1), 4000)), HasSubstr("hollow:2: the line is longer than 16 MB"));
}

} // namespace reprise::test::replaying
