compile(imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp
        backends/imgui_impl_opengl3.cpp INCLUDES . OPTIONS -O1 DEFINES $<$<PLATFORM_ID:Emscripten>:IMGUI_IMPL_OPENGL_ES3>)
headers(. im*.h misc/cpp/imgui_stdlib.h)
headers(backends backends/imgui_impl_opengl3.h)
if(WIN32)
  set(system_links imm32)
endif()
