moonroom_module(cli USES room ops courtyard)
moonroom_program(moonroom-server cli server)
