moonroom_module(dial USES session disk_storage dialer bake)
