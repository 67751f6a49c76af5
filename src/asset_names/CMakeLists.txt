# The program that writes a game's assets.hpp.
add_executable(reprise_asset_names main.cpp)
set_target_properties(reprise_asset_names PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
target_include_directories(reprise_asset_names PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(reprise_asset_names PRIVATE reprise_assets reprise::lib::fmt reprise::lib::json)
reprise_warnings(reprise_asset_names)
