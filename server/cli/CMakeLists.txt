moonroom_module(cli USES key_file room ops courtyard bake translation)
moonroom_program(moonroom-server cli server)
