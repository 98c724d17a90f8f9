/* The `game.` settings: a table's house rules. */
#pragma once

#include "common/base/json.h"
#include "common/model/game_state.h"

game_rules rules_default(void);
/* Applies the keys of `object`, which may be NULL. */
void rules_read(json_file *file, const cJSON *object, game_rules *rules);
/* What rules_read turns back into the same rules. The caller owns it. */
cJSON *rules_write(const game_rules *rules);
