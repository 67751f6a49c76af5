add_library(reprise_events INTERFACE)
add_library(reprise::events ALIAS reprise_events)
target_include_directories(reprise_events INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(reprise_events INTERFACE cxx_std_20)
