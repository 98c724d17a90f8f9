moonroom_module(cli USES key_file room ops courtyard bake)
moonroom_program(moonroom-server cli server)
