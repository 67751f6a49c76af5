compile(common/*.cpp sounddsp/*.cpp soundlib/*.cpp soundlib/plugins/*.cpp soundlib/plugins/dmo/*.cpp
        libopenmpt/libopenmpt_c.cpp libopenmpt/libopenmpt_cxx.cpp libopenmpt/libopenmpt_impl.cpp
        libopenmpt/libopenmpt_ext_impl.cpp
        INCLUDES . src common build/svn_version OPTIONS -O1
        DEFINES LIBOPENMPT_BUILD MPT_WITH_OGG MPT_WITH_VORBIS MPT_WITH_VORBISFILE)
# Most of its time goes into the headers that its 140 files share.
set_target_properties(openmpt PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 36)
# These clash with others in a batch: by headers without guards, by names, or by a macro of Windows.
source_files(alone soundlib/Load_xm.cpp soundlib/plugins/PluginManager.cpp libopenmpt/libopenmpt_c.cpp)
set_source_files_properties(${alone} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
headers(libopenmpt libopenmpt/libopenmpt.h libopenmpt/libopenmpt_config.h libopenmpt/libopenmpt_version.h)
