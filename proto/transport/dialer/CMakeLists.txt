moonroom_module(dialer USES secure enet websocket PACKAGES libcurl)
