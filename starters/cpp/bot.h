#pragma once

#include "arena/v1/bot.pb.h"

inline constexpr char kName[] = "my-bot";

// Returns the index of one of `decision.moves()`. An exception forfeits that game alone.
int Decide(const arena::v1::Decision& decision);
