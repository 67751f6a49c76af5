#pragma once

#include <string_view>

// The drawings of the built-in button pictures, side by side with a space between them. `#` is the outline, `w` white,
// `o` grey, `-` dark, and `*` the colour of the picture's mark.
namespace reprise::detail::button_art {

/// A key, a round button, a shoulder button, a trigger and a stick. The middle column repeats behind a label.
inline constexpr std::string_view bodies = R"(
.#########. ....ooooo.... ........... ooooooooooo ....wwwww....
#wwwwwwwww# ..oo-----oo.. ...ooooo... o---------o ..wwoooooww..
#wwwwwwwww# .o---------o. .oo-----oo. o---------o .woo-----oow.
#wwwwwwwww# .o---------o. o---------o o---------o .wo-------ow.
#wwwwwwwww# o-----------o o---------o o---------o wo---------ow
#wwwwwwwww# o-----------o o---------o o---------o wo---------ow
#wwwwwwwww# o-----------o o---------o o---------o wo---------ow
#wwwwwwwww# o-----------o o---------o o---------o wo---------ow
#wwwwwwwww# o-----------o o---------o o---------o wo---------ow
#wwwwwwwww# .o---------o. o---------o o---------o .wo-------ow.
#wwwwwwwww# .o---------o. o---------o .o-------o. .woo-----oow.
#ooooooooo# ..oo-----oo.. ooooooooooo ..oo---oo.. ..wwoooooww..
.#########. ....ooooo.... ........... ....ooo.... ....wwwww....
)";

/// Cross, circle, square, triangle, menu, view and home.
inline constexpr std::string_view symbols = R"(
....ooooo.... ....ooooo.... ....ooooo.... ....ooooo.... ....ooooo.... ....ooooo.... ....ooooo....
..oo-----oo.. ..oo-----oo.. ..oo-----oo.. ..oo-----oo.. ..oo-----oo.. ..oo-----oo.. ..oo-----oo..
.o---------o. .o---------o. .o---------o. .o---------o. .o---------o. .o---------o. .o---------o.
.o---------o. .o---***---o. .o---------o. .o----*----o. .o---------o. .o-*****---o. .o----*----o.
o---*---*---o o---*---*---o o---*****---o o----*-*----o o--*******--o o--*---*----o o----***----o
o----*-*----o o--*-----*--o o---*---*---o o----*-*----o o-----------o o--*-*****--o o---*****---o
o-----*-----o o--*-----*--o o---*---*---o o---*---*---o o--*******--o o--*-*---*--o o--*******--o
o----*-*----o o--*-----*--o o---*---*---o o---*---*---o o-----------o o--***---*--o o---*****---o
o---*---*---o o---*---*---o o---*****---o o--*******--o o--*******--o o----*---*--o o---**-**---o
.o---------o. .o---***---o. .o---------o. .o---------o. .o---------o. .o---*****-o. .o--**-**--o.
.o---------o. .o---------o. .o---------o. .o---------o. .o---------o. .o---------o. .o---------o.
..oo-----oo.. ..oo-----oo.. ..oo-----oo.. ..oo-----oo.. ..oo-----oo.. ..oo-----oo.. ..oo-----oo..
....ooooo.... ....ooooo.... ....ooooo.... ....ooooo.... ....ooooo.... ....ooooo.... ....ooooo....
)";

/// Left, right, up and down.
inline constexpr std::string_view direction_pads = R"(
....ooooo.... ....ooooo.... ....*****.... ....ooooo....
....o---o.... ....o---o.... ....*****.... ....o---o....
....o---o.... ....o---o.... ....*****.... ....o---o....
....o---o.... ....o---o.... ....*****.... ....o---o....
****o---ooooo ooooo---o**** ooooo---ooooo ooooo---ooooo
****--------o o--------**** o-----------o o-----------o
****--------o o--------**** o-----------o o-----------o
****--------o o--------**** o-----------o o-----------o
****o---ooooo ooooo---o**** ooooo---ooooo ooooo---ooooo
....o---o.... ....o---o.... ....o---o.... ....*****....
....o---o.... ....o---o.... ....o---o.... ....*****....
....o---o.... ....o---o.... ....o---o.... ....*****....
....ooooo.... ....ooooo.... ....ooooo.... ....*****....
)";

/// The mouse's left, middle, right, back and forward buttons, and a finger.
inline constexpr std::string_view pointers = R"(
...#######... ...#######... ...#######... ...#######... ...#######... ..*.....*....
..#***#www#.. ..#www#www#.. ..#www#***#.. ..#www#www#.. ..#www#www#.. .*..###..*...
.#***#o#www#. .#www***www#. .#www#o#***#. .#www#o#www#. .#www#o#www#. .*.#www#.*...
.#***#o#www#. .#www***www#. .#www#o#***#. .#www#o#www#. .#www#o#www#. ...#www#.....
.#***#o#www#. .#www***www#. .#www#o#***#. .#www#o#www#. .#www#o#www#. ...#www####..
.#****#wwww#. .#wwww#wwww#. .#wwww#****#. .#wwww#wwww#. .#wwww#wwww#. ...#wwwowow#.
.###########. .###########. .###########. .###########. .###########. .###wwwowow#.
.#wwwwwwwww#. .#wwwwwwwww#. .#wwwwwwwww#. .#wwwwwwwww#. **wwwwwwwww#. #ww#wwwwwww#.
.#wwwwwwwww#. .#wwwwwwwww#. .#wwwwwwwww#. .#wwwwwwwww#. **wwwwwwwww#. #wwwwwwwwww#.
.#wwwwwwwww#. .#wwwwwwwww#. .#wwwwwwwww#. **wwwwwwwww#. .#wwwwwwwww#. .#wwwwwwwww#.
.#wwwwwwwww#. .#wwwwwwwww#. .#wwwwwwwww#. **wwwwwwwww#. .#wwwwwwwww#. ..#wwwwwww#..
..#ooooooo#.. ..#ooooooo#.. ..#ooooooo#.. ..#ooooooo#.. ..#ooooooo#.. ...#oooooo#..
...#######... ...#######... ...#######... ...#######... ...#######... ...########..
)";

} // namespace reprise::detail::button_art
