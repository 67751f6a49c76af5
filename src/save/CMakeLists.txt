reprise_module(save USES world sprite physics level grid
               LINKS reprise::lib::json)
target_compile_definitions(reprise_save PRIVATE REPRISE_VERSION="${PROJECT_VERSION}")
