/* A client's storage in a browser: records in localStorage, and levels in IndexedDB. */
#pragma once

#include "client/storage/storage.h"

storage *browser_storage(void); /* it has no state of its own */
