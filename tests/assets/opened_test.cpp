#include "assets/assets_internals.hpp"
#include "note.hpp"
#include "os/user_paths.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace reprise::test::opening {

using detail::internals;
using testing::HasSubstr;
using testing::Not;

/// The user is "ada" for as long as a test runs.
class OpenedFiles : public testing::Test {
protected:
    OpenedFiles() { setenv("HOME", (dir / "people/ada").c_str(), 1); }
    ~OpenedFiles() override { setenv("HOME", earlier_home.c_str(), 1); }

    /// What a run that opens these files leaves in a save.
    static std::vector<detail::OpenedFile> saved_after(const std::vector<std::string>& files) {
        const Assets assets;
        for (const std::string& file : files) assets.open<Note>(file);
        return internals(assets).opened_files();
    }

    TempDir dir;
    std::string earlier_home = std::getenv("HOME") ? std::getenv("HOME") : "";
};

TEST_F(OpenedFiles, APrivatePathNamesNoUserAndLeadsBackToItsFile) {
    for (const char* name : {"people/ada/maps/cave.tmx", "people/ada/Ada's maps/ada.tmx", "media/ada/stick/cave.tmx",
                             "ada-1/cave.tmx", "ada-2/cave.tmx", "c/Users/Lovelace/cave.tmx", "people/adam/cave.tmx",
                             "home/lovelace/cave.tmx", "odd/<123>/cave.tmx", "~/cave.tmx"}) {
        const std::string file = dir.write(name, ""), sent = private_path(file);
        // The temporary folder's own name is random.
        const std::string rest = sent.starts_with('~') ? sent : sent.substr(private_path(dir.path().string()).size());
        EXPECT_THAT(rest, Not(testing::ContainsRegex("(^|[^<])[Aa]da|ovelace"))) << name;
        EXPECT_EQ(private_path(sent), sent);
        EXPECT_EQ(local_path(sent), file);
    }
    EXPECT_EQ(private_path((dir / "people/ada/maps/cave.tmx").string()), "~/maps/cave.tmx");
    EXPECT_EQ(private_path("/usr/share/games/cave.tmx"), "/usr/share/games/cave.tmx");
    EXPECT_THAT(private_path("/run/media/grace/stick/cave.tmx"),
                testing::MatchesRegex("/run/media/<...>/stick/cave.tmx"));
    EXPECT_EQ(local_path(private_path("../ada-2/cave.tmx"), dir / "media"), "../ada-2/cave.tmx");
}

TEST_F(OpenedFiles, ReopenedInOrderTheyKeepEveryId) {
    const auto saved =
        saved_after({dir.write("a/cave", "say a"), dir.write("b/cave", "say b"), dir.write("a/pit", "")});
    const Assets assets;
    int count = 0;
    for (const detail::OpenedFile& file : saved) {
        for (const auto& [old, now] : internals(assets).reopen(file)) count += now == old;
    }
    EXPECT_EQ(count, 5);
    EXPECT_EQ(assets.get(Asset<Note>{asset_id(":2/cave")}).text, "b");
    EXPECT_EQ(detail::with_own_asset_paths(internals(assets).opened())[2].assets, std::vector<std::string>{":1/pit"});
}

TEST_F(OpenedFiles, EachHandleFollowsItsFileWhateverElseIsOpen) {
    dir.write("ada-art/tiles.png", png_of_width(3));
    dir.write("a/painted", "paint 7");
    const std::string file = dir.write("a/cave", "say a\nshow ../ada-art/tiles.png");
    const Assets first;
    const Asset<Note> cave = first.open<Note>(file), painted = first.open<Note>(dir / "a/painted");
    const detail::OpenedFile saved = internals(first).opened_files().front();
    EXPECT_THAT(saved.assets, testing::Each(Not(HasSubstr("ada-art"))));

    const Assets assets;
    ASSERT_EQ(assets.open<Note>(dir.write("b/cave", "say b")).id, cave.id);
    const auto now = internals(assets).reopen(saved);
    EXPECT_EQ(assets.get(Asset<Note>{now.at(cave.id)}).text, "a");
    EXPECT_EQ(assets.get(Image{now.at(first.get(cave).image.id)}).width, 3);
    EXPECT_EQ(assets.get(Asset<Note>{now.at(painted.id)}).image.id, now.at(first.get(painted).image.id));
    EXPECT_EQ(assets.get(cave).text, "b");
}

TEST_F(OpenedFiles, OnlyAFileFromTheCommandLineStandsInForOneThatIsMissing) {
    const std::string gone = dir.write("people/ada/cave", "say a"), other = dir.write("b/cave", "say b");
    const detail::OpenedFile saved = saved_after({gone}).front();
    const Assets offered, plain;
    internals(offered).offer(other);
    EXPECT_EQ(offered.get(Asset<Note>{internals(offered).reopen(saved).begin()->second}).text, "a");

    std::filesystem::remove(gone);
    EXPECT_EQ(offered.get(Asset<Note>{internals(offered).reopen(saved).begin()->second}).text, "b");
    EXPECT_EQ(offered.get(offered.open<Note>("~/cave")).text, "b");
    plain.open<Note>(other);
    EXPECT_EQ(error_of([&] { internals(plain).reopen(saved); }), "~/cave: no such file");
    EXPECT_EQ(error_of([&] { internals(plain).reopen(gone); }), "~/cave: no such file");
}

} // namespace reprise::test::opening
