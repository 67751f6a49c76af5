reprise_bench(compile LINKS reprise_platform PEERS entt)
add_dependencies(bench_compile hello_asset_names)
target_compile_definitions(bench_compile PRIVATE "COMPILER=\"${CMAKE_CXX_COMPILER}\"" "SOURCE=\"${PROJECT_SOURCE_DIR}\""
                           "HELLO_ASSETS=\"$<TARGET_PROPERTY:hello,BINARY_DIR>/hello_generated\"")
if(TARGET EnTT::EnTT)
  target_compile_definitions(bench_compile PRIVATE
      "ENTT=\"$<JOIN:$<REMOVE_DUPLICATES:$<TARGET_PROPERTY:EnTT::EnTT,INTERFACE_INCLUDE_DIRECTORIES>>,>\"")
endif()
