moonroom_module(bobing USES model)
