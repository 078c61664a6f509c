# Each folder may include only itself and those before it, which tests/check-layers enforces.
set(layers base system packaging catalog machine request resolve project download repository sources environment packages solve nvidia diagnosis launch models doctor bundle fleet remote plan steps operations)

list(TRANSFORM layers APPEND "/*" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
list(FILTER sources EXCLUDE REGEX "/system/(windows|linux)/[^/]+$")
if(WIN32)
    file(GLOB system_sources CONFIGURE_DEPENDS system/windows/*.cpp)
    set(system_libraries advapi32 bcrypt cfgmgr32 crypt32 ole32 setupapi shell32 uuid winhttp wintrust)
else()
    file(GLOB system_sources CONFIGURE_DEPENDS system/linux/*.cpp)
    find_package(OpenSSL REQUIRED COMPONENTS Crypto)
    find_package(ZLIB REQUIRED)
    set(system_libraries OpenSSL::Crypto ZLIB::ZLIB util)
endif()

# It links no widgets, so the linker keeps both faces on one core.
add_library(core STATIC ${sources} ${system_sources})
target_include_directories(core PUBLIC .)
target_link_libraries(core
    PUBLIC resources Qt6::Core Threads::Threads nlohmann_json::nlohmann_json tl::expected
    PRIVATE CURL::libcurl LibArchive::LibArchive yaml-cpp::yaml-cpp ${system_libraries})
target_include_directories(core SYSTEM PRIVATE "${TOML_INCLUDE_DIR}")
if(CMAKE_CROSSCOMPILING)
    # Our cross-built libarchive is static, and does not name its decompressors.
    foreach(name z bz2 zstd)
        find_library(${name}_library ${name} REQUIRED)
        target_link_libraries(core PRIVATE "${${name}_library}")
    endforeach()
    target_compile_definitions(core PRIVATE LIBARCHIVE_STATIC)
endif()
compile_by_folder(core)
if(NOT MSVC)
    # Every start parses the catalog, also in the builds that are hardly optimised.
    set_source_files_properties(base/json.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()

# The source "pypi" is wherever pip itself goes by default.
if(NOT DEFAULT_INDEX)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    execute_process(COMMAND "${Python3_EXECUTABLE}" -c "from pip._internal.models.index import PyPI; print(PyPI.simple_url)"
        OUTPUT_VARIABLE pip_index OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(DEFAULT_INDEX "${pip_index}" CACHE STRING "The address of pip's default index" FORCE)
endif()
target_compile_definitions(core PRIVATE DEFAULT_INDEX="${DEFAULT_INDEX}")
