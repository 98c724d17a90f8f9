moonroom_module(cli USES room ops courtyard bake enet discovery)
moonroom_program(moonroom-server cli server)
