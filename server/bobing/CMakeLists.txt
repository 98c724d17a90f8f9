moonroom_module(bobing USES proto)
