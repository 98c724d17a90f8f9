if(NOT MOONROOM_CLIENT)
  return()
endif()
moonroom_module(app USES controller dial render_loader ui discovery)
moonroom_program(moonroom-client app client)
set_target_properties(moonroom-client PROPERTIES WIN32_EXECUTABLE ON) # it opens no console
