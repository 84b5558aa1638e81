// A bot for every game of Card Arena. It looks one move ahead.
// Standard output is for answers alone: print anything else to std::cerr.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "json.h"

using std::string;

// A card is a text such as "TD", the ten of diamonds.
int Rank(const string& card) { return string("A23456789TJQK").find(card[0]) + 1; }
bool IsRed(const string& card) { return card[1] == 'D' || card[1] == 'H'; }

std::vector<string> CardsIn(const string& move) {
  std::vector<string> cards;
  for (size_t at = 1; at < move.size(); ++at) {
    if (string("CDHS").find(move[at]) != string::npos) cards.push_back(move.substr(at - 1, 2));
  }
  return cards;
}

bool IsTake(const string& move) { return move.rfind("take", 0) == 0; }

// Take as many cards as possible. A move reads like "take 8S: 8H, 6D+2C".
int CassinoMerit(const string& move) { return IsTake(move) ? CardsIn(move).size() - 1 : 0; }

// Get near to a toad, which is ten in red and ten in black, and claim only the truth.
// A move reads like "take 8S", "take stock" or "discard 8S, claim".
int CrapaudMerit(const Json& view, const string& move) {
  int red = 0, black = 0;
  auto count = [&](const string& card, int times) {
    (IsRed(card) ? red : black) += times * (Rank(card) > 10 ? 2 : Rank(card));
  };
  for (const Json& card : view["hand"].items) count(card.text, 1);
  for (const string& card : CardsIn(move)) count(card, IsTake(move) ? 1 : -1);
  const int distance = std::abs(red - 10) + std::abs(black - 10);
  if (move.find("claim") != string::npos) return distance == 0 ? 1 : -1000;
  return -distance;
}

// Returns the index of one of the decision's moves.
int Decide(const Json& decision) {
  const bool is_crapaud = decision["game"].text == "crapaud";
  std::vector<int> merits;
  for (const Json& move : decision["moves"].items) {
    merits.push_back(is_crapaud ? CrapaudMerit(decision["view"], move.text)
                                : CassinoMerit(move.text));
  }
  return std::max_element(merits.begin(), merits.end()) - merits.begin();
}

int main() {
  std::ios::sync_with_stdio(false);
  // std::endl flushes. With "\n" alone, the answer would never leave the program.
  for (string line; std::getline(std::cin, line);) {
    std::cout << Decide(Json::Parse(line)) << std::endl;
  }
}
