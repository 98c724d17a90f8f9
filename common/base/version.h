#pragma once

#define MOONROOM_VERSION "0.1.0"
