# TrueType and OpenType outlines, hinted and antialiased.
file(WRITE "${generated}/modules.h" [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
file(READ "${SOURCE}/include/freetype/config/ftoption.h" options)
string(REGEX REPLACE "\n#define FT_CONFIG_OPTION_(USE_ZLIB|USE_LZW|MAC_FONTS|SVG)" "\n" options "${options}")
file(WRITE "${generated}/options.h" "${options}")
compile(src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c src/base/ftsystem.c
        src/autofit/autofit.c src/truetype/truetype.c src/cff/cff.c src/psaux/psaux.c src/psnames/psnames.c
        src/pshinter/pshinter.c src/sfnt/sfnt.c src/smooth/smooth.c
        INCLUDES include OPTIONS -O1
        DEFINES FT2_BUILD_LIBRARY [[FT_CONFIG_MODULES_H="modules.h"]] [[FT_CONFIG_OPTIONS_H="options.h"]])
install(DIRECTORY "${SOURCE}/include/" DESTINATION include)
