moonroom_module(qr USES base PACKAGES libqrencode)
