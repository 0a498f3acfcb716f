# What `cmake --install` and CPack give. All of it can be moved to another prefix afterwards.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(here ${CMAKE_CURRENT_LIST_DIR})
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cine)

function(cine_install_target target export)
  if(TARGET ${target})
    string(REGEX REPLACE "^cine_" "" name ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS ${target} EXPORT ${export} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endfunction()

function(cine_install_pkg_config package about libraries)
  file(RELATIVE_PATH way_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
  configure_file(${here}/cine.pc.in ${package}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${package}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

function(cine_install_generated what path)
  set(file ${PROJECT_BINARY_DIR}/generated/${path})
  cmake_path(GET path PARENT_PATH folder)
  add_custom_command(
    OUTPUT ${file}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/generated/${folder}
    COMMAND cine generate ${what} > ${file}
    DEPENDS cine)
  add_custom_target(cine_generate_${what} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
endfunction()

cine_install_target(cine_runtime cine-targets)
cine_install_target(cine_runtime_shared cine-targets)
cine_install_target(cine cine-targets)
install(EXPORT cine-targets NAMESPACE cine:: DESTINATION ${package_folder})
install(DIRECTORY runtime/include/cine TYPE INCLUDE)
cine_install_pkg_config(cine "Plays baked game cutscenes and dialogue" "-lcine_runtime -lm")

if(TARGET cine_lua AND NOT CINE_LUA_TARGET)
  cine_install_target(cine_lua cine-lua-targets)
  install(EXPORT cine-lua-targets NAMESPACE cine:: DESTINATION ${package_folder})
  cine_install_pkg_config(cine-lua "cine's script API; add the game's own Lua 5.4" "-lcine_lua -lcine_runtime -lm")
endif()

configure_package_config_file(${here}/cine-config.cmake.in cine-config.cmake INSTALL_DESTINATION ${package_folder})
# Every later release serves a project that was written against an earlier one.
write_basic_package_version_file(cine-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/cine-config.cmake ${PROJECT_BINARY_DIR}/cine-config-version.cmake
              ${here}/cine_bake.cmake ${here}/find_lua.cmake DESTINATION ${package_folder})

install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/cine)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md TYPE DOC)
if(TARGET cine AND NOT CMAKE_CROSSCOMPILING)
  cine_install_generated(man man/man1/cine.1)
  cine_install_generated(bash bash-completion/completions/cine)
  cine_install_generated(zsh zsh/vendor-completions/_cine)
  cine_install_generated(fish fish/vendor_completions.d/cine.fish)
endif()

set(CPACK_PACKAGE_CONTACT "The cine project")
set(CPACK_PACKAGE_FILE_NAME cine-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS liblua5.4-dev)
include(CPack)
