/* A model_baker that runs moonroom-import, and waits for it on another thread. */
#pragma once

#include "client/session/model_baker.h"

model_baker *local_baker_create(void);
