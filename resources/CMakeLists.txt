# Looked for by name, because a cross build's Qt has no Linguist tools of its own.
find_program(LRELEASE lrelease HINTS "${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS}" /usr/lib/qt6/bin REQUIRED)
set(translation "${CMAKE_CURRENT_BINARY_DIR}/zh_CN.qm")
add_custom_command(OUTPUT "${translation}" DEPENDS translations/zh_CN.ts
    COMMAND "${LRELEASE}" -silent "${CMAKE_CURRENT_SOURCE_DIR}/translations/zh_CN.ts" -qm "${translation}")
set_source_files_properties("${translation}" PROPERTIES QT_RESOURCE_ALIAS translations/zh_CN.qm)
find_file(QT_TRANSLATION qtbase_zh_CN.qm NO_CMAKE_FIND_ROOT_PATH REQUIRED
    HINTS "${QT6_INSTALL_PREFIX}/${QT6_INSTALL_TRANSLATIONS}" /usr/share/qt6/translations)
set_source_files_properties("${QT_TRANSLATION}" PROPERTIES QT_RESOURCE_ALIAS translations/qtbase_zh_CN.qm)

file(GLOB data CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" catalog/* libtorch/* names/* python/*.py scripts/* icons/*.png)
add_library(resource_objects OBJECT)
target_link_libraries(resource_objects PRIVATE Qt6::Core)
# Not zstd, which the host's rcc has and the Qt that we ship does not.
qt_add_resources(resource_objects data PREFIX / FILES ${data} "${translation}" "${QT_TRANSLATION}" OPTIONS --no-zstd)

# As objects, because a linker drops from a static library what nothing calls.
add_library(resources INTERFACE)
target_link_libraries(resources INTERFACE $<TARGET_OBJECTS:resource_objects>)
add_dependencies(resources resource_objects)
