// A bot for every game of Card Arena. It looks one move ahead.

#include "bot.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

using namespace arena::v1;

namespace {

int Rank(int card) { return card / 4; }
bool IsRed(int card) { return card % 4 == 1 || card % 4 == 2; }

// Take as many cards as possible.
int CassinoMerit(const CassinoMove& move) {
  if (move.verb() != CASSINO_VERB_TAKE) return 0;
  int taken = 0;
  for (const Cards& group : move.groups()) taken += group.cards_size();
  for (const CassinoNamedBuild& build : move.builds()) {
    for (const Cards& group : build.groups()) taken += group.cards_size();
  }
  return taken;
}

// Get near to a toad, which is ten in red and ten in black, and claim only the truth.
int CrapaudMerit(const CrapaudView& view, const CrapaudMove& move) {
  int red = 0, black = 0;
  auto count = [&](int card) { (IsRed(card) ? red : black) += Rank(card) > 10 ? 2 : Rank(card); };
  for (int card : view.hand()) {
    if (card != move.card()) count(card);
  }
  if (move.verb() == CRAPAUD_VERB_TAKE_FACE_UP) count(move.card());
  const int distance = std::abs(red - 10) + std::abs(black - 10);
  if (move.claim()) return distance == 0 ? 1 : -1000;
  return -distance;
}

}  // namespace

int Decide(const Decision& decision) {
  std::vector<int> merits;
  for (const Move& move : decision.moves()) {
    merits.push_back(move.has_crapaud() ? CrapaudMerit(decision.view().crapaud(), move.crapaud())
                                        : CassinoMerit(move.cassino()));
  }
  return std::max_element(merits.begin(), merits.end()) - merits.begin();
}
