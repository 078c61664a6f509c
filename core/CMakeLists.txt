file(GLOB sources CONFIGURE_DEPENDS */*.cpp */*.h)
if(WIN32)
    file(GLOB system_sources CONFIGURE_DEPENDS system/windows/*.cpp)
    set(system_libraries bcrypt ole32 setupapi uuid winhttp)
else()
    file(GLOB system_sources CONFIGURE_DEPENDS system/linux/*.cpp)
    find_package(OpenSSL REQUIRED COMPONENTS Crypto)
    set(system_libraries OpenSSL::Crypto)
endif()

# It links no widgets, so the linker keeps both faces on one core.
add_library(core STATIC ${sources} ${system_sources})
target_include_directories(core PUBLIC .)
target_link_libraries(core
    PUBLIC resources Qt6::Core Threads::Threads nlohmann_json::nlohmann_json tl::expected
    PRIVATE CURL::libcurl ${system_libraries})
compile_by_folder(core)
