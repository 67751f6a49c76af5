#include "player.hpp"

namespace reprise::test::replaying {
namespace {

using testing::ElementsAre;

constexpr const char *kind_word = "I'll get you home. I promise.",
                     *harsh_word = "My mother is out there. You will shine, like it or not.",
                     *apology = "You owe it an apology, Grandfather.", *excuse = "He did it to save people.",
                     *plea = "I'll leave the door open. Will you stay, just for tonight?";

struct LanternStory : testing::Test, Player {
    void bring_star_up(const char* to_star, const char* to_grandfather) {
        enter_kitchen();
        visit("Matches");
        use("Matches", "Dark lantern");
        visit("Tower stairs");
        visit("Cellar key");
        visit("Ladder");
        use("Cellar key", "Cellar door");
        visit("Oil can");
        visit("Something bright", to_star);
        use("Lit lantern", "Something bright");
        visit("Stairs to the kitchen");
        visit("Grandfather", to_grandfather);
        visit("Tower stairs");
    }

    /// Moves the focus to a control, with the directions alone.
    void focus(std::string_view widget) {
        Random wander{1};
        const Action ways[] = {actions::left, actions::right, actions::up, actions::down};
        for (int move = 0; move < 300 && focused_widget(world()) != widget; ++move) tap(ways[wander.between(0, 3)]);
        ASSERT_EQ(focused_widget(world()), widget);
    }

    const std::set<Ending>& endings() { return world().get<const Profile>().endings; }
};

TEST_F(LanternStory, KindnessAndAnApologyMakeTheStarStay) {
    bring_star_up(kind_word, apology);
    use("Star in a lantern", "Great lamp", plea);
    EXPECT_THAT(endings(), ElementsAre(Ending::befriended));

    click("Back to the title");
    click("New story");
    EXPECT_THAT(story().bag, ElementsAre(Item::lantern));
    EXPECT_EQ(endings().size(), 1U);
}

TEST_F(LanternStory, AStarThatWasOrderedAboutWillNotStayButCanBeLockedIn) {
    bring_star_up(harsh_word, apology);
    use("Star in a lantern", "Great lamp", plea);
    EXPECT_TRUE(endings().empty());
    use("Star in a lantern", "Great lamp", "I'm sorry. I have to lock it.");
    EXPECT_THAT(endings(), ElementsAre(Ending::caged));
}

TEST_F(LanternStory, TheStarGoesFreeOnceTheLampHasAWick) {
    bring_star_up(kind_word, excuse);
    use("Star in a lantern", "Great lamp", plea);
    use("Star in a lantern", "Window");
    EXPECT_TRUE(endings().empty());
    use("Oil can", "Scarf");
    use("Oily wick", "Great lamp");
    use("Star in a lantern", "Window");
    EXPECT_THAT(endings(), ElementsAre(Ending::freed));
}

TEST_F(LanternStory, TheStairsNeedALightAndTheDoorAKey) {
    enter_kitchen();
    visit("Tower stairs");
    visit("Cellar door");
    use("Dark lantern", "Cellar door");
    EXPECT_EQ(world().get<Room>().plan, assets::plans::kitchen);
    EXPECT_THAT(story().bag, ElementsAre(Item::lantern));
}

TEST_F(LanternStory, TheDirectionsAndConfirmAreEnoughToCombineAndUseItems) {
    enter_kitchen();
    visit("Matches");
    for (const char* control : {"Matches", "Dark lantern"}) {
        focus(control);
        tap(actions::confirm);
    }
    EXPECT_THAT(story().bag, ElementsAre(Item::lit_lantern));

    for (const char* control : {"Lit lantern", "Cellar door"}) {
        focus(control);
        tap(actions::confirm);
    }
    ASSERT_EQ(world().count<Deed>(), 1U);
    EXPECT_EQ(world().get(world().single<Deed>()).item, Item::lit_lantern);
}

} // namespace
} // namespace reprise::test::replaying
