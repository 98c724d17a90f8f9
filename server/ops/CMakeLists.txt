moonroom_module(ops USES room PACKAGES libmicrohttpd libcurl)
