/* The physical `dice.` settings. */
#pragma once

#include "common/base/json.h"

typedef struct {
    float size_m; /* the edge */
    float mass_kg;
    float friction, restitution; /* at the contact */
    float gravity_mps2;
} dice_config;

dice_config dice_config_default(void);
bool dice_config_valid(const dice_config *config);
/* Applies the keys of `object`, which may be NULL. It allows `model`, which is the host's. */
void dice_config_read(json_file *file, const cJSON *object, dice_config *config);
/* What dice_config_read turns back into the same bits. The caller owns it. */
cJSON *dice_config_write(const dice_config *config);
