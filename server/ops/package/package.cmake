# What `cmake --install` adds beside the programs, and the two Debian packages.
set(here ${CMAKE_CURRENT_LIST_DIR})
set(share ${CMAKE_INSTALL_DATADIR})

install(FILES ${here}/moonroom.service DESTINATION lib/systemd/system COMPONENT server)
install(FILES README.md README.zh.md
        DESTINATION ${share}/doc/moonroom-server COMPONENT server)
install(DIRECTORY docs DESTINATION ${share}/doc/moonroom-server COMPONENT server)
install(FILES LICENSE RENAME copyright DESTINATION ${share}/doc/moonroom-server COMPONENT server)
set(CPACK_COMPONENTS_ALL server)

if(MOONROOM_CLIENT)
  install(FILES ${here}/moonroom.desktop DESTINATION ${share}/applications COMPONENT client)
  install(FILES ${here}/moonroom.xml DESTINATION ${share}/mime/packages COMPONENT client)
  install(FILES ${here}/moonroom.svg DESTINATION ${share}/icons/hicolor/scalable/apps
          COMPONENT client)
  install(FILES docs/playing.md DESTINATION ${share}/doc/moonroom-client COMPONENT client)
  install(FILES LICENSE RENAME copyright DESTINATION ${share}/doc/moonroom-client COMPONENT client)
  list(APPEND CPACK_COMPONENTS_ALL client)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Moonroom authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_SERVER_DESCRIPTION
    "The room server, the level importer and the administration tool. It needs no display.")
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The window in which to join a room or watch a recording.")
# OpenGL and fonts are found at run time, so the library scan cannot see them.
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS "libgl1, libegl1")
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS
    "moonroom-server (= ${PROJECT_VERSION}), fonts-wqy-microhei | fonts-noto-cjk")
include(CPack)
